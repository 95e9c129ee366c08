<script lang="ts">
  import { scoreFields } from "../request";
  import { counted } from "../../parts/layout/numbers";
  import ChatSummary from "../../parts/form/ChatSummary.svelte";
  import ModelPicker from "../../parts/form/ModelPicker.svelte";
  import RequestForm from "../../parts/form/RequestForm.svelte";
  import type { TextState } from "../state.svelte";
  import TextOptions from "./TextOptions.svelte";
  import ColumnMenu from "./ColumnMenu.svelte";
  import type { TableState } from "../table-state.svelte";
  import RowsMenu from "./RowsMenu.svelte";
  import { asPairs, likelyPair } from "../table-run";
  import StudyMenu from "../../study/form/StudyMenu.svelte";
  import { comparedIn } from "../../study/options";

  const { tab, table }: { tab: TextState; table: TableState } = $props();

  const { columns, runner, roles } = $derived(table);
  const pair = $derived(roles.pairs ? null : likelyPair(columns));
  const labelColumns = $derived(columns.filter((column) => ![roles.column, ...roles.also].includes(column)));
  let options = $state<TextOptions>();
</script>

<RequestForm label="Table" busy={runner.busy} onrun={() => table.run()} onstop={() => runner.stop()}>
  {#snippet request()}
    {#if columns.length}
      {#if roles.pairs}
        <ColumnMenu
          label="Good"
          help={scoreFields.good.description}
          {columns}
          required
          bind:value={table.roles.column}
        />
        <ColumnMenu
          label="Bad"
          help={scoreFields.bad.description}
          {columns}
          required
          bind:value={() => roles.also[0] ?? "", (bad) => (table.roles.also = [bad])}
        />
      {:else}
        <ColumnMenu label="Text" help="The column to score." {columns} required bind:value={table.roles.column} />
      {/if}
      <ColumnMenu
        label="Context"
        help={scoreFields.context_column.description}
        {columns}
        bind:value={table.roles.context_column}
      />
      {#if !roles.pairs}<ColumnMenu
          label="Region"
          help={scoreFields.region_column.description}
          {columns}
          bind:value={table.roles.region_column}
        />{/if}
      <RowsMenu {columns} bind:roles={() => table.roles, (roles) => table.changeRoles(roles)} />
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
    </p>
    {#if pair}
      <button
        type="button"
        class="pill"
        title="Count how often the good text is the likelier"
        onclick={() => table.changeRoles(asPairs(roles, pair))}>Score as minimal pairs</button
      >
    {/if}
    {#if labelColumns.length}
      <StudyMenu
        options={table.study}
        onchange={(change) => (table.study = { ...table.study, ...change })}
        columns={labelColumns}
        compared={comparedIn([table.options])}
        study={table.result?.document.study}
        onapply={() => table.applyStudy()}
      />
    {/if}
    <ChatSummary form={table.options} onedit={() => options?.open()} />
    {#if table.isChanged && !runner.busy}<p class="source">
        The scores are from before your change. Run to update them.
      </p>{/if}
  {/snippet}
  {#snippet end()}
    {#if table.source.table}
      <button type="button" class="pill" onclick={() => tab.readAsText()}>Read as plain text</button>
    {/if}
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
    margin-right: 4px;
    white-space: nowrap;
  }
  bdi {
    max-width: 22vw;
    overflow: hidden;
    font-weight: 600;
    text-overflow: ellipsis;
  }
</style>
