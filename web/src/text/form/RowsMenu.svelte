<!-- @component How a table's rows make texts, where that is not one text in each row. -->
<script lang="ts">
  import Popover from "../../parts/view/Popover.svelte";
  import OptionRow from "../../parts/form/OptionRow.svelte";
  import { scoreFields } from "../request";
  import { asPairs, likelyPair, type TableRoles } from "../table-run";
  import ColumnTicks from "../../parts/form/ColumnTicks.svelte";

  let { roles = $bindable(), columns }: { roles: TableRoles; columns: string[] } = $props();

  const others = $derived(columns.filter((column) => column !== roles.column));
  const joined = $derived(roles.join_by.filter(Boolean));
  const summary = $derived(
    [
      joined.length && "joined",
      roles.region_mark && `parted at ${roles.region_mark}`,
      roles.pairs ? "pairs" : roles.also.length && `${roles.also.length + 1} texts each`,
    ]
      .filter(Boolean)
      .join(", "),
  );

  function setPairs(pairs: boolean) {
    const pair = likelyPair(columns) ?? { good: roles.column, bad: roles.also[0] ?? "" };
    roles = pairs ? asPairs(roles, pair) : { ...roles, also: roles.also.filter(Boolean), pairs };
  }

  function join(names: string[]) {
    roles.join_by = names.length ? names : [""];
    if (names.length) [roles.region_column, roles.region_mark] = ["", null];
  }
</script>

<Popover kind="box" label="Rows" width={440}>
  {#snippet face()}<span class="muted">Rows</span>{summary}{/snippet}
  <OptionRow
    label="Minimal pairs"
    field={{
      type: "boolean",
      description: "Each row has a good text and a bad one. A model is right if it finds the good one likelier.",
    }}
    bind:value={() => roles.pairs, (pairs) => setPairs(pairs === true)}
  />
  {#if !roles.pairs}
    <ColumnTicks
      label="Join by"
      help="Rows with equal values are one text, and each row gets its own scores."
      columns={[...others, "*"]}
      nameOf={(column) => (column === "*" ? "all rows" : column)}
      bind:ticked={() => joined, join}
    />
    <ColumnTicks label="Also score" help="Further columns of texts." columns={others} bind:ticked={roles.also} />
    <label class="mark">
      <p>Region mark <span class="help">It parts a text into regions, and the model does not read it.</span></p>
      <input
        class="box small"
        aria-label="Region mark"
        disabled={joined.length > 0}
        bind:value={() => roles.region_mark ?? "", (mark) => (roles.region_mark = mark)}
      />
    </label>
  {/if}
  <OptionRow label="Header" field={scoreFields.header} bind:value={roles.header} />
</Popover>

<style>
  p {
    font-weight: 500;
  }
  .mark {
    display: grid;
    grid-template-columns: 1fr 100px;
    gap: 16px;
  }
</style>
