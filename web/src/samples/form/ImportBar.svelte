<!-- @component Takes the place of the form while the outputs come from files. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { counted } from "../../parts/layout/numbers";
  import FileButton from "../../parts/form/FileButton.svelte";
  import RequestBar from "../../parts/form/RequestBar.svelte";
  import ColumnMenus from "./ColumnMenus.svelte";
  import GroupChips from "./GroupChips.svelte";
  import ImportButtons from "./ImportButtons.svelte";
  import type { SamplesState } from "../state.svelte";
  import type { ImportRequest } from "../import-files";
  import { recorded } from "../../api/fields";
  import StudyMenu from "../../study/form/StudyMenu.svelte";
  import { defaultImportStudy, type ImportStudy } from "../study-options";
  import OutcomeMenu from "./OutcomeMenu.svelte";

  const { tab, request, end }: { tab: SamplesState; request: ImportRequest; end: Snippet } = $props();

  const names = $derived(request.file.map(({ name }) => name).join(", "));
  /** Only those that the chips do not spell out. */
  const prompts = $derived.by(() => {
    const conditions = tab.drawing?.document.conditions ?? [];
    const hasChips = (tab.summary?.groups.length ?? 0) > 1;
    const unseen = conditions.filter(
      ({ label, prompt }) => prompt && !(hasChips && label.startsWith(prompt.slice(0, 30))),
    );
    return [...new Set(unseen.map(({ prompt }) => prompt))];
  });
  const formats = $derived(
    [...new Set(tab.summary?.files?.map(({ format }) => format))].filter((each) => each !== "document"),
  );
  const study = $derived(tab.drawing?.document.study);
  const columns = $derived(tab.summary?.columns.filter((column) => !tab.summary?.text_columns.includes(column)) ?? []);
  /** As it is being edited. It is sent only when it is applied. */
  let draft = $derived(recorded(request, defaultImportStudy()));
  const changeDraft = (change: Partial<ImportStudy>) => (draft = { ...draft, ...change });
  const applyDraft = () => tab.changeImport(draft);
  const total = $derived(tab.summary?.groups.reduce((sum, { outputs }) => sum + outputs, 0));
</script>

<RequestBar {end}>
  <p class="files" title={names}>
    <bdi class="names">{names}</bdi>
    {#if total}<span class="muted">{counted(total, "output")}</span>{/if}
    {#if tab.summary?.items}<span class="muted" title="They are items within each condition"
        >to {counted(tab.summary.items, "prompt")}</span
      >{/if}
    {#if formats.length}<span class="muted">read as {formats.join(", ")}</span>{/if}
    {#if prompts.length}
      <bdi class="prompt muted" title={prompts.join("\n")}>
        “{prompts[0]?.slice(0, 300)}”{prompts.length > 1 ? ` and ${counted(prompts.length - 1, "other prompt")}` : ""}
      </bdi>
    {/if}
  </p>
  {#if tab.summary?.columns.length}
    <ColumnMenus {request} summary={tab.summary} onchange={(change) => tab.changeImport(change)} />
  {/if}
  <ImportButtons />
  <button class="box" title="Go back to sampling" onclick={() => tab.closeImport()}>Close</button>
  {#snippet conditions()}
    {#if tab.summary && tab.drawing}
      <GroupChips
        groups={tab.summary.groups}
        wanted={tab.runner.busy ? request.only : []}
        onchange={(only) => tab.changeImport({ only })}
      />
    {/if}
    {#if tab.summary}
      <OutcomeMenu options={draft} onchange={changeDraft} {columns} onapply={applyDraft} />
      {#if columns.length}
        <StudyMenu
          options={{ ...draft, by: [] }}
          onchange={changeDraft}
          {columns}
          compared={tab.summary.by}
          offersBy={false}
          {study}
          onapply={applyDraft}
        />
      {/if}
    {/if}
    <FileButton kind="pill" multiple onfiles={(files) => tab.openFiles(files, { adding: true })}>
      <span class="muted">+ Compare with a file</span>
    </FileButton>
  {/snippet}
</RequestBar>

<style>
  .files {
    display: flex;
    flex: 1;
    align-items: baseline;
    gap: 10px;
    min-width: 0;
    line-height: 36px;
    white-space: nowrap;
  }
  bdi {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .names {
    font-size: 15px;
    font-weight: 600;
  }
  .prompt {
    flex: 1;
    margin: 0 6px;
  }
</style>
