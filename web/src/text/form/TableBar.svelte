<script lang="ts">
  import { scoreFields } from "../request";
  import { counted } from "../../parts/layout/numbers";
  import ChatSummary from "../../parts/form/ChatSummary.svelte";
  import FileButton from "../../parts/form/FileButton.svelte";
  import ModelPicker from "../../parts/form/ModelPicker.svelte";
  import RequestForm from "../../parts/form/RequestForm.svelte";
  import type { TextState } from "../state.svelte";
  import TextOptions from "./TextOptions.svelte";
  import ColumnMenu from "./ColumnMenu.svelte";
  import type { TableState } from "../table-state.svelte";
  import RowsMenu from "./RowsMenu.svelte";

  const { tab, table }: { tab: TextState; table: TableState } = $props();

  const { columns, runner } = $derived(table);
  let options = $state<TextOptions>();
</script>

<RequestForm label="Table" busy={runner.busy} onrun={() => table.run()} onstop={() => runner.stop()}>
  {#snippet request()}
    {#if columns.length}
      <ColumnMenu label="Text" help="The column to score." {columns} required bind:value={table.roles.column} />
      <ColumnMenu
        label="Context"
        help={scoreFields.context_column.description}
        {columns}
        bind:value={table.roles.context_column}
      />
      <ColumnMenu
        label="Region"
        help={scoreFields.region_column.description}
        {columns}
        bind:value={table.roles.region_column}
      />
      <RowsMenu {columns} bind:roles={() => table.roles, (roles) => (table.roles = roles)} />
    {/if}
    <span class="gap"></span>
    <ModelPicker
      view="text"
      catalog={table.catalog}
      bind:models={() => table.options.model, (model) => (table.options = { ...table.options, model })}
    />
    <TextOptions
      bind:this={options}
      bind:options={() => table.options, (changed) => (table.options = changed)}
      contextColumn={table.roles.context_column}
    />
  {/snippet}
  {#snippet conditions()}
    <p class="source">
      <bdi title={table.name}>{table.name || (table.source.table ? "Table" : "Texts")}</bdi>
      {#if table.rowCount}
        {@const isJoined = !table.outline && table.result?.document.request.join_by?.some(Boolean)}
        <span class="muted">{counted(table.rowCount, isJoined ? "joined text" : "row")}</span>
      {/if}
      {#if table.isChanged && !runner.busy}<span>The scores are from before your change. Run to update them.</span>{/if}
    </p>
    <ChatSummary form={table.options} onedit={() => options?.open()} />
  {/snippet}
  {#snippet end()}
    {#if table.source.table}
      <button type="button" class="pill" onclick={() => tab.readAsText()}>Read as plain text</button>
    {/if}
    <FileButton kind="pill" onfiles={(files) => tab.openFiles(files)}>Open a file</FileButton>
    <button type="button" class="pill" title="Go back to the editor" onclick={() => tab.closeTable()}>Close</button>
  {/snippet}
</RequestForm>

<style>
  .gap {
    flex: 1;
  }
  .source {
    display: flex;
    align-items: baseline;
    gap: 10px;
    font-size: 13px;
    line-height: 26px;
    white-space: nowrap;
  }
  bdi {
    max-width: 22vw;
    overflow: hidden;
    font-weight: 600;
    text-overflow: ellipsis;
  }
</style>
