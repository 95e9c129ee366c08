<!-- @component An exported document, with no program behind it. -->
<script lang="ts">
  import type { Component } from "svelte";
  import type { components } from "../api/generated/schema";
  import Notice from "../parts/notices/Notice.svelte";
  import PromptTokensButton from "../parts/form/PromptTokensButton.svelte";
  import Warnings from "../parts/notices/Warnings.svelte";
  import { titleOf } from "../export/provenance";
  import { isEscapeForView } from "../parts/view/shown";
  import { providePictureSettings } from "../parts/view/picture-settings.svelte";
  import ViewerHeader from "./ViewerHeader.svelte";
  import { viewOfKind } from "../parts/kinds";
  import { warningsBesideNotes } from "../study/display";

  const { document, command, view, graphs }: components["schemas"]["ViewerData"] = $props();

  providePictureSettings({ start: () => view.picture ?? {} });

  interface Shown {
    clearSelection?: () => boolean;
  }
  const viewers = import.meta.glob<Component<Record<string, unknown>, Shown, "showsPrompts">>("../*/Viewer.svelte", {
    eager: true,
    import: "default",
  });
  const name = $derived(viewOfKind(document.kind));
  const Viewer = $derived(viewers[`../${name}/Viewer.svelte`]);

  let shown = $state<Shown>();
  let showsPrompts = $state(false);
  const hasPrompts = $derived(
    document.kind !== "score" && !("study" in document) && document.conditions.some((each) => each.prompt_tokens),
  );

  let problems = $state<string[]>([]);
  export const warn = (text: string) => (problems = [text]);

  function togglePrompts() {
    // A selection hides the prompts, so they are brought back rather than closed.
    showsPrompts = shown?.clearSelection?.() || !showsPrompts;
  }

  function onkeydown(event: KeyboardEvent) {
    if (isEscapeForView(event) && !shown?.clearSelection?.()) showsPrompts = false;
  }
</script>

<svelte:window {onkeydown} />
<svelte:head><title>{titleOf(document)} · otherwords</title></svelte:head>

<div class="shell">
  <ViewerHeader {document} {command}>
    {#if hasPrompts}<PromptTokensButton pressed={showsPrompts} onclick={togglePrompts} />{/if}
  </ViewerHeader>
  <main>
    <Warnings warnings={[...problems, ...warningsBesideNotes(document)]} />
    <svelte:boundary>
      {#if !document.conditions.length}
        <Notice><p>The run ended before it had any result.</p></Notice>
      {:else}
        <Viewer bind:this={shown} bind:showsPrompts {document} {graphs} view={view[name]} />
      {/if}
      {#snippet failed(error)}
        <Notice kind="error"><p><b>Not drawn</b> {String(error)} Export still saves the data as JSON.</p></Notice>
      {/snippet}
    </svelte:boundary>
  </main>
</div>

<style>
  .shell {
    display: flex;
    flex-direction: column;
    height: 100dvh;
    min-height: 440px;
  }
  @media (width < 680px) {
    .shell {
      height: auto;
    }
  }
</style>
