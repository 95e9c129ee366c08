<script lang="ts">
  import { untrack } from "svelte";
  import type { RunSummary } from "../../api/history";
  import Dialog from "../Dialog.svelte";
  import type { Router } from "../router.svelte";
  import { RunList } from "./run-list.svelte";
  import RunRow from "./RunRow.svelte";

  const { router, onclose }: { router: Router; onclose: () => void } = $props();

  const list = new RunList((id, deleted) => router.noteDeletion(id, deleted));
  const entry = $derived(router.current?.journal.entry);
  const isSaved = $derived(entry?.saving.state === "saved");
  let dialog: Dialog;
  let field: HTMLInputElement;
  let rows: HTMLElement;
  let search = $state("");

  $effect(() => field.focus());
  $effect(() => {
    const words = search;
    untrack(() => void list.search(words).then(() => rows?.scrollTo({ top: 0 })));
  });
  // The run on the screen may have been on its way when the panel opened.
  $effect(() => {
    if (!isSaved) return () => void (isSaved && list.search(search));
  });

  function open(event: MouseEvent, run: RunSummary, version?: number) {
    // With a modifier, the browser opens the link elsewhere.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    dialog.close();
    void router.openRun(run, version);
  }

  function onscroll() {
    if (rows.scrollTop + 2 * rows.clientHeight > rows.scrollHeight) void list.fetchMore();
  }

  function walk(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    const stops = [field, ...rows.querySelectorAll<HTMLElement>("li > a, li > .pill")];
    const here = stops.findIndex((stop) => (stop.closest("li") ?? stop).contains(document.activeElement));
    stops[here + step]?.focus();
  }
</script>

<Dialog bind:this={dialog} title="History" width={440} drawer {onclose}>
  <div class="panel" role="presentation" onkeydown={walk}>
    <input
      bind:this={field}
      bind:value={search}
      class="box"
      type="search"
      aria-label="Search the history"
      placeholder="Search names, prompts and models"
      dir="auto"
      spellcheck="false"
    />
    {#if list.problem}
      <p class="problem" role="alert">
        {list.problem} <button class="pill" onclick={() => list.search(search)}>Try again</button>
      </p>
    {/if}
    <div class="rows" bind:this={rows} aria-busy={list.busy} {onscroll}>
      <ul aria-label="Runs">
        {#each list.runs as run (run.id)}
          <RunRow
            {run}
            isCurrent={run.id === entry?.id}
            isDeleted={list.deleted.includes(run.id)}
            onopen={(event, version) => open(event, run, version)}
            onchange={(change) => list.change(run.id, change)}
          />
        {/each}
      </ul>
      {#if list.more}
        <button class="choice muted" onclick={() => list.fetchMore()}>Show older runs</button>
      {:else if !list.runs.length && !list.busy && !list.problem}
        <p class="muted">
          {search.trim() ? "No run has all of these words." : "Every run is saved here as it happens."}
        </p>
      {/if}
    </div>
  </div>
</Dialog>

<style>
  .panel {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 8px;
    min-height: 0;
    margin-top: 10px;
  }
  input {
    flex: none;
  }
  .rows {
    margin: 0 -20px;
    padding: 0 12px 12px;
    overflow-y: auto;
  }
  p {
    padding: 8px;
  }
</style>
