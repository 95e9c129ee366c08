<!-- @component What an empty view shows. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import ExampleGallery from "./ExampleGallery.svelte";
  import type { ViewName } from "../kinds";

  interface Props {
    view: ViewName;
    title: string;
    /** The introduction. */
    children: Snippet;
    below?: Snippet;
  }
  const { view, title, children, below }: Props = $props();
</script>

<section class={{ alone: view !== "text" }} aria-labelledby="examples-title">
  <div>
    <h2 id="examples-title">{title}</h2>
    <p class="muted">{@render children()}</p>
    <ExampleGallery {view} />
    {@render below?.()}
  </div>
</section>

<style>
  /* Text's examples stand under its editor, and scroll with it. */
  .alone {
    overflow-y: auto;
  }
  .alone div {
    width: 760px;
    margin: 5vh auto 32px;
  }
  h2 {
    margin-bottom: 8px;
    font-size: 22px;
    font-weight: 600;
    letter-spacing: -0.01em;
  }
  p {
    margin-bottom: 20px;
    line-height: 1.55;
  }
</style>
