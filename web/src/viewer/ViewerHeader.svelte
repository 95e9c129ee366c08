<!-- @component Where the document came from, and the ways to take it elsewhere. One row, since a notebook's frame is low. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import CommandText from "../export/CommandText.svelte";
  import MenuItem from "../export/MenuItem.svelte";
  import type { AnyDocument } from "../api/types";
  import { modelsOf, provenanceOf, seedOf } from "../export/provenance";
  import { fileName, saveFile } from "../export/save-file";
  import SaveMenu from "../export/SaveMenu.svelte";
  import { Task } from "../export/task.svelte";
  import { shortModelName } from "../parts/view/conditions";
  import CopyButton from "../parts/view/CopyButton.svelte";
  import Popover from "../parts/view/Popover.svelte";
  import { labelOfKind } from "../parts/kinds";

  const { document, command, children }: { document: AnyDocument; command: string; children: Snippet } = $props();

  const task = new Task();
  const seed = $derived(seedOf(document));
  const summary = $derived([
    labelOfKind(document.kind),
    ...modelsOf(document).map(({ id }) => shortModelName(id)),
    ...(seed === null ? [] : [`seed ${seed}`]),
  ]);

  async function saveJson() {
    const name = fileName(document, "json");
    saveFile(new Blob([JSON.stringify(document), "\n"], { type: "application/json" }), name);
    return `Saved ${name}.`;
  }
</script>

<header>
  <h1>otherwords</h1>
  <p class="summary muted">{summary.join(" · ")}</p>
  {@render children()}
  <Popover kind="pill" label="How this was made" width={520}>
    {#snippet face()}How this was made{/snippet}
    <dl>
      {#each provenanceOf(document) as [name, value], index (index)}
        <dt class="muted">{name}</dt>
        <dd>{value}</dd>
      {/each}
    </dl>
    <CommandText {command} />
    <div><CopyButton label="Copy the command" text={() => command} /></div>
  </Popover>
  <SaveMenu {task} findSource={async () => ({ document, command })}>
    <MenuItem name="JSON" help="Everything, to open or replay" {task} onclick={() => task.run("Saving", saveJson)} />
  </SaveMenu>
</header>

<style>
  header {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
    min-height: 40px;
    padding: 6px var(--gutter);
    border-bottom: 1px solid var(--rule);
    font-size: 13px;
  }
  h1 {
    font-size: 15px;
  }
  .summary {
    flex: 1;
    margin-left: 10px;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 2px 14px;
    overflow-wrap: anywhere;
  }
</style>
