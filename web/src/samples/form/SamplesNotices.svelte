<script lang="ts">
  import { chatFor } from "../../parts/form/prompts";
  import { defaultGraphOptions } from "../request";
  import { shortModelName } from "../../parts/view/conditions";
  import LinkNotice from "../../parts/notices/LinkNotice.svelte";
  import ModelSize from "../../parts/form/ModelSize.svelte";
  import Notice from "../../parts/notices/Notice.svelte";
  import RunNotices from "../../parts/notices/RunNotices.svelte";
  import { smallChatModel } from "../chat-model";
  import { namingControls } from "../naming-controls";
  import type { SamplesBench } from "../state.svelte";

  const { bench }: { bench: SamplesBench } = $props();

  const { form, drawing, graphOptions } = $derived(bench);
  const run = $derived(bench.runner.run);
  const problem = $derived(
    run?.problem && !bench.question ? { ...run.problem, message: namingControls(run.problem.message) } : null,
  );
  const warnings = $derived((drawing?.document.warnings ?? run?.warnings ?? []).map(namingControls));
  const continued = $derived(bench.sampled ? (drawing?.document.conditions.filter(({ chat }) => !chat) ?? []) : []);
  const trimmable = $derived(
    form.rows.filter((row) => row.prompt.endsWith(" ") && continued.some(({ prompt }) => prompt.endsWith(" "))),
  );
  /** Not when chat is off or a chat model is being compared, since then the user knows. A server may only hide a template. */
  const baseModels = $derived(
    continued.length === drawing?.document.conditions.length &&
      bench.sampled?.rows.every(({ chat }) => chat === "auto") &&
      !bench.exact.length &&
      !bench.journal.entry.origin
      ? [...new Set(continued.flatMap(({ model }) => (model?.server ? [] : shortModelName(model?.id ?? ""))))]
      : [],
  );
  const chatEntry = $derived(bench.catalog.find(smallChatModel));
  const linkedModels = $derived([
    ...new Set(form.rows.flatMap((row) => row.model)),
    ...(graphOptions.embedder === defaultGraphOptions().embedder ? [] : [graphOptions.embedder]),
  ]);
  let dismissed = $state(false);

  function trimAndRun() {
    for (const row of trimmable) row.prompt = row.prompt.replace(/ +$/, "");
    bench.run();
  }

  function runWithChat(chat: "on" | "off") {
    // The message begins with the model's name.
    const named = form.rows.filter((row) => row.model.some((model) => problem?.message.startsWith(`${model} `)));
    for (const row of named.length ? named : form.rows) row.chat = chatFor(row.model, chat);
    bench.run();
  }

  function runOnChatModel() {
    for (const row of form.rows) row.model = [smallChatModel];
    bench.run();
  }
</script>

{#if bench.fileProblem}<Notice kind="error"><p><b>Error</b> {bench.fileProblem}</p></Notice>{/if}

<RunNotices
  {problem}
  {warnings}
  whenStopped="Stopped before there was anything new to draw."
  onallow={(allowance) => bench.allow(allowance)}
  onchat={runWithChat}
>
  {#if trimmable.length}<button class="pill" onclick={trimAndRun}>Trim the space and run</button>{/if}
</RunNotices>

{#if bench.imported && problem && !drawing}
  <Notice>
    <p>The import is still open.</p>
    <button class="pill" onclick={() => bench.changeImport({})}>Try again</button>
    {#if problem.code !== "bad_request" && graphOptions.merge !== "exact"}
      <button class="pill" onclick={() => bench.changeGraph({ merge: "exact" })}>
        Merge only equal words, which needs no model
      </button>
    {/if}
  </Notice>
{/if}

{#if baseModels.length && !dismissed}
  <Notice>
    <p>
      <b>{baseModels.join(", ")}</b>
      {baseModels.length > 1 ? "are base models. A base model" : "is a base model: it"} continues text, and follows no instructions.
    </p>
    <button class="pill" onclick={runOnChatModel}>
      Ask {shortModelName(smallChatModel)}
      {#if chatEntry}<ModelSize entry={chatEntry} />{/if}
    </button>
    <button class="icon" aria-label="Dismiss" onclick={() => (dismissed = true)}>×</button>
  </Notice>
{/if}

{#if bench.lostFiles.length}
  <Notice><p>The address does not hold imported outputs. Open <b>{bench.lostFiles.join(", ")}</b> again.</p></Notice>
{/if}

{#if bench.linked}<LinkNotice models={linkedModels} onrun={() => bench.run()} />{/if}

<style>
  .icon {
    margin-left: auto;
  }
</style>
