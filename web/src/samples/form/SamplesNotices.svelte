<script lang="ts">
  import { chatFor } from "../../parts/form/prompts";
  import { defaultGraphOptions } from "../request";
  import { shortModelName } from "../../parts/view/conditions";
  import LinkNotice from "../../parts/notices/LinkNotice.svelte";
  import ModelSize from "../../parts/form/ModelSize.svelte";
  import Notice from "../../parts/notices/Notice.svelte";
  import RunNotices from "../../parts/notices/RunNotices.svelte";
  import type { SamplesState } from "../state.svelte";
  import { warningsBesideNotes } from "../../study/display";

  const { tab }: { tab: SamplesState } = $props();

  /** Small enough to offer in one click to someone who wants instructions followed. */
  const smallChatModel = "HuggingFaceTB/SmolLM2-135M-Instruct";

  const { form, drawing, graphOptions } = $derived(tab);
  const run = $derived(tab.runner.run);
  const problem = $derived(tab.question ? null : run?.problem);
  const warnings = $derived(drawing ? warningsBesideNotes(drawing.document) : (run?.warnings ?? []));
  const continued = $derived(tab.sampled ? (drawing?.document.conditions.filter(({ chat }) => !chat) ?? []) : []);
  const trimmable = $derived(
    form.rows.filter((row) => row.prompt.endsWith(" ") && continued.some(({ prompt }) => prompt.endsWith(" "))),
  );
  /** Not when chat is off or a chat model is being compared, since then the user knows. A server may only hide a template. */
  const baseModels = $derived(
    continued.length === drawing?.document.conditions.length &&
      tab.sampled?.rows.every(({ chat }) => chat === "auto") &&
      !tab.exact.length &&
      !tab.journal.entry.origin
      ? [...new Set(continued.flatMap(({ model }) => (model?.server ? [] : shortModelName(model?.id ?? ""))))]
      : [],
  );
  const chatEntry = $derived(tab.catalog.find(smallChatModel));
  const linkedModels = $derived([
    ...new Set(form.rows.flatMap((row) => row.model)),
    ...(graphOptions.embedder === defaultGraphOptions().embedder ? [] : [graphOptions.embedder]),
  ]);
  let dismissed = $state(false);

  function trimAndRun() {
    for (const row of trimmable) row.prompt = row.prompt.replace(/ +$/, "");
    tab.run();
  }

  function runWithChat(chat: "on" | "off") {
    const named = form.rows.filter((row) => row.model.some((model) => model === problem?.model));
    for (const row of named.length ? named : form.rows) row.chat = chatFor(row.model, chat);
    tab.run();
  }

  function runOnChatModel() {
    for (const row of form.rows) row.model = [smallChatModel];
    tab.run();
  }
</script>

{#if tab.fileProblem}<Notice kind="error"><p><b>Error</b> {tab.fileProblem}</p></Notice>{/if}

<RunNotices
  {problem}
  {warnings}
  whenStopped="Stopped before there was anything new to draw."
  onallow={(allowance) => tab.allow(allowance)}
  onchat={runWithChat}
>
  {#if trimmable.length}<button class="pill" onclick={trimAndRun}>Trim the space and run</button>{/if}
</RunNotices>

{#if tab.imported && problem && !drawing}
  <Notice>
    <p>The import is still open.</p>
    <button class="pill" onclick={() => tab.changeImport({})}>Try again</button>
    {#if problem.code !== "bad_request" && graphOptions.merge !== "exact"}
      <button class="pill" onclick={() => tab.changeGraph({ merge: "exact" })}>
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

{#if tab.lostFiles.length}
  <Notice><p>The address does not hold imported outputs. Open <b>{tab.lostFiles.join(", ")}</b> again.</p></Notice>
{/if}

{#if tab.linked}<LinkNotice models={linkedModels} onrun={() => tab.run()} />{/if}

<style>
  .icon {
    margin-left: auto;
  }
</style>
