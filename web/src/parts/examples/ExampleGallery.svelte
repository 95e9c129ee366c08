<!-- @component The recorded runs of one view, or of all under their headings. -->
<script lang="ts">
  import { viewNames, views, type ViewName } from "../kinds";
  import { useWorkspace } from "../links/workspace-context";
  import { examples, loadExample } from "./catalog";
  import ExampleCard from "./ExampleCard.svelte";

  const { view, onopen }: { view?: ViewName; onopen?: () => void } = $props();

  const workspace = useWorkspace();
  let problem = $state("");
  /** Only the last click counts, and none once the user has gone elsewhere. */
  let wanted: string | null = null;
  $effect(() => () => (wanted = null));

  async function open(name: string) {
    [wanted, problem] = [name, ""];
    try {
      const document = await loadExample(name);
      if (wanted !== name) return;
      workspace?.open(document, { example: name });
      onopen?.();
    } catch (error) {
      problem = (error as Error).message;
    }
  }
</script>

<div class="gallery">
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  {#each view ? [view] : viewNames as shown (shown)}
    {#if !view}<h3>{views[shown].label}</h3>{/if}
    <ul aria-label="Examples for {views[shown].label}">
      {#each examples.filter((example) => example.view === shown) as example (example.name)}
        <li><ExampleCard {example} onclick={() => open(example.name)} /></li>
      {/each}
    </ul>
  {/each}
</div>

<style>
  p {
    margin-bottom: 12px;
  }
  h3 {
    margin-bottom: 8px;
    font-size: 13px;
    font-weight: 600;
  }
  ul + h3 {
    margin-top: 20px;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(260px, 100%), 1fr));
    gap: 10px;
  }
</style>
