<!-- @component Which columns are a study's items and factors. -->
<script lang="ts">
  import type { Study } from "../../api/types";
  import type { StudyOptions } from "../options";
  import ColumnTicks from "../../parts/form/ColumnTicks.svelte";
  import SettingRow from "./SettingRow.svelte";
  import SettingsPill from "./SettingsPill.svelte";

  interface Props {
    options: StudyOptions;
    onchange: (change: Partial<StudyOptions>) => void;
    columns: string[];
    /** What differs by itself, such as the model, and so can be averaged over. */
    compared: string[];
    /** The one on the screen. */
    study: Study | undefined;
    /** False where another control has the field `by`. */
    offersBy?: boolean;
    onapply: () => void;
  }
  const { options, onchange, columns, compared, study, offersBy = true, onapply }: Props = $props();

  const { item, by, pool, correlate } = $derived(options);
  const others = $derived(columns.filter((column) => column !== item));
  const factors = $derived([...compared, ...by, ...(study?.factors.map(({ name }) => name) ?? [])]);
  const settings = $derived({
    Study: options.study === "auto" ? "" : options.study,
    Items: item || (study?.item ?? ""),
    By: offersBy ? by.join(", ") : "",
    "Averaged over": pool.join(", "),
    "Correlated with": correlate.join(", "),
  });

  function chooseItem(item: string) {
    onchange({ item, ...(offersBy && { by: by.filter((column) => column !== item) }) });
  }
</script>

<SettingsPill label="Study" {settings} {onapply}>
  <SettingRow
    label="Study"
    help="It gives each condition’s mean over many items, and the differences, with their intervals."
  >
    {#snippet children(id)}
      <select {id} class="box small" bind:value={() => options.study, (study) => onchange({ study })}>
        <option value="auto">when there are items</option>
        <option>on</option>
        <option>off</option>
      </select>
    {/snippet}
  </SettingRow>
  <SettingRow label="Items" help="What the means are over. Differences are paired by it.">
    {#snippet children(id)}
      <select {id} class="box small" bind:value={() => item, chooseItem}>
        <option value="">automatic</option>
        {#each new Set([...columns, ...(item ? [item] : [])]) as column (column)}<option>{column}</option>{/each}
      </select>
    {/snippet}
  </SettingRow>
  {#if offersBy}
    <ColumnTicks
      label="By"
      help="Columns whose values are compared. Models, prompts and conversations that differ are compared anyway."
      columns={others}
      bind:ticked={() => by, (by) => onchange({ by })}
    />
  {/if}
  <ColumnTicks
    label="Average over"
    help="Each item gets its mean over these, such as paraphrases, which are then not compared."
    columns={factors}
    bind:ticked={() => pool, (pool) => onchange({ pool })}
  />
  <ColumnTicks
    label="Correlate with"
    help="Columns that have a number for each item."
    columns={others.filter((column) => !by.includes(column))}
    bind:ticked={() => correlate, (correlate) => onchange({ correlate })}
  />
</SettingsPill>
