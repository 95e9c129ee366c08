<script lang="ts">
  import { untrack } from "svelte";
  import { isEscapeForView, whileShown } from "../parts/view/shown";
  import TableResult from "./view/table/TableResult.svelte";
  import Notice from "../parts/notices/Notice.svelte";
  import ProblemNotice from "../parts/notices/ProblemNotice.svelte";
  import Waiting from "../parts/notices/Waiting.svelte";
  import Warnings from "../parts/notices/Warnings.svelte";
  import OriginNotice from "../parts/notices/OriginNotice.svelte";
  import FileProblem from "./form/FileProblem.svelte";
  import type { TextState } from "./state.svelte";
  import type { TableState } from "./table-state.svelte";
  import TableBar from "./form/TableBar.svelte";
  import TablePreview from "./form/TablePreview.svelte";
  import Readings from "../parts/notices/Readings.svelte";
  import { warningsBesideNotes } from "../study/display";

  const { tab, table }: { tab: TextState; table: TableState } = $props();

  const { runner, result, display, outline } = $derived(table);
  const run = $derived(runner.run);
  const done = $derived(run?.scored ? run.scored / table.workload : undefined);

  // Until there is a run to save, a reload finds the form in the browser's history.
  $effect(() => {
    void $state.snapshot([table.options, table.roles, table.study]);
    table.saveSoon();
    untrack(() => void table.check());
  });

  $effect(() => {
    if (tab.journal.entry.saving.state === "saved") table.nameRun();
  });

  function runWithChat(chat: "on" | "off") {
    table.options = { ...table.options, chat };
    void table.run();
  }

  const onkeydown = whileShown((event: KeyboardEvent) => isEscapeForView(event) && runner.stop());
</script>

<svelte:window {onkeydown} />

<main aria-busy={runner.busy}>
  <TableBar {tab} {table} />
  <OriginNotice {tab} />
  <FileProblem {tab} />
  {#if table.readingProblem}
    <Notice kind="error">
      <p><b>Not read as a table</b> {table.readingProblem}</p>
      <button class="pill" onclick={() => tab.readAsText()}>Show it as text</button>
    </Notice>
  {/if}
  {#if run?.problem?.code === "cancelled"}
    <Notice><p>Stopped before any row was scored.</p></Notice>
  {:else if run?.problem && !(run.problem.choices && run.problem.choices.field in table.roles)}
    <ProblemNotice problem={run.problem} onallow={(allowance) => table.send(allowance)} onchat={runWithChat} />
  {/if}
  <Warnings warnings={result ? warningsBesideNotes(result.document) : (outline?.warnings ?? [])} />
  {#if run && runner.busy}
    <Waiting
      progress={run.progress}
      runsAhead={run.runsAhead}
      activity={run.activity ?? (done === undefined ? null : `Scoring, ${Math.floor(100 * done)}%`)}
      {done}
      stopping={runner.stopping}
      onstop={() => runner.stop()}
      compact
    />
  {/if}
  {#if table.question?.choices}
    {@const { cause, choices } = table.question}
    <section aria-labelledby="table-question">
      <h2 id="table-question">How should this table be read?</h2>
      <p class="muted"><bdi>{cause}</bdi></p>
      <Readings {choices} onchoose={(option) => table.answer(choices.field, option)} />
    </section>
  {/if}
  {#if result && display}
    <TableResult
      document={result.document}
      table={result.table}
      {display}
      onchange={(change) => table.changeDisplay(change)}
      onedit={(row) => tab.editRow(row)}
    />
  {:else if outline}
    <TablePreview {outline} roles={table.roles} isSettled={!table.question} />
  {/if}
</main>

<style>
  section {
    flex: none;
    padding: 24px max(var(--gutter), (100% - 1100px) / 2) 0;
  }
  h2 {
    font-size: 22px;
    font-weight: 600;
    letter-spacing: -0.01em;
  }
  p {
    margin: 8px 0 12px;
  }
</style>
