<!-- @component Asks for what an import could not decide. -->
<script lang="ts">
  import type { Choices } from "../../api/types";
  import { counted } from "../../parts/layout/numbers";
  import ConditionChecklist from "./ConditionChecklist.svelte";
  import { mostReadableConditions } from "../drawing";
  import type { SamplesState } from "../state.svelte";
  import { forAllFiles, forFile } from "../import-files";
  import Readings from "../../parts/notices/Readings.svelte";

  const { tab, question }: { tab: SamplesState; question: Choices } = $props();

  const reason = $derived(tab.runner.run?.problem?.cause);
  let chosen = $state<string[]>([]);

  function toggle(label: string) {
    chosen = chosen.includes(label) ? chosen.filter((other) => other !== label) : [...chosen, label];
  }

  const titles: Record<string, string> = {
    column: "Which column has the outputs?",
    by: "Which column makes the conditions?",
    header: "Is the first line a header?",
    parted_by: "Where does an output end?",
  };

  function choose(value: string) {
    const request = tab.imported;
    if (!request) return;
    const field = question.field === "only" ? "by" : question.field;
    const change = { [field]: field === "by" ? [value] : value };
    const file = tab.runner.run?.problem?.file;
    // An answer about one file's lines says nothing of a file that is added later.
    const isOwn = file && (request.file.length > 1 || (field !== "column" && field !== "by"));
    tab.changeImport(isOwn ? forFile(request, file, change) : forAllFiles(request, change));
  }
</script>

<section aria-labelledby="import-question">
  {#if question.field === "only"}
    <h2 id="import-question">Which conditions do you want to compare?</h2>
    <p class="muted">
      {reason ?? `There are ${question.options.length} conditions.`} Up to {mostReadableConditions} read well together, and
      you can switch them later.
    </p>
    <ConditionChecklist options={question.options} {chosen} ontoggle={toggle} />
    <div class="actions">
      <button class="box draw" disabled={!chosen.length} onclick={() => tab.changeImport({ only: chosen })}>
        Draw {chosen.length ? counted(chosen.length, "condition") : "conditions"}
      </button>
      {#if tab.imported?.by[0] !== ""}<button class="box" onclick={() => choose("")}>Pool all outputs</button>{/if}
    </div>
  {:else}
    <h2 id="import-question">{titles[question.field]}</h2>
    <p class="muted">{reason}</p>
    <Readings choices={question} onchoose={({ value }) => choose(value)} />
    {#if question.field === "by"}
      <div class="actions"><button class="box" onclick={() => choose("")}>Pool all outputs</button></div>
    {/if}
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    gap: 12px;
    width: 700px;
    min-height: 0;
    margin: 5vh auto 24px;
    overflow-wrap: anywhere;
  }
  section > :global(input) {
    flex: none;
  }
  h2 {
    font-size: 22px;
    font-weight: 600;
    letter-spacing: -0.01em;
  }
  .actions {
    display: flex;
    gap: 8px;
  }
  .actions .draw,
  .actions .draw:enabled:hover {
    border-color: var(--ink);
    background: var(--ink);
    color: var(--paper);
    font-weight: 600;
  }
</style>
