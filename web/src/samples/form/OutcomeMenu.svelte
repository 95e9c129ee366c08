<!-- @component What counts as an output's outcome and as right, and what else a study measures. -->
<script lang="ts">
  import { listName } from "../../api/word-lists";
  import ListPicker from "../../parts/form/ListPicker.svelte";
  import SettingRow from "../../study/form/SettingRow.svelte";
  import SettingsPill from "../../study/form/SettingsPill.svelte";
  import type { OutcomeOptions } from "../study-options";

  /** Only an import has `outcome`. */
  type Options = OutcomeOptions & { outcome?: string };

  interface Props {
    options: Options;
    onchange: (change: Partial<Options>) => void;
    columns: string[];
    onapply: () => void;
  }
  const { options, onchange, columns, onapply }: Props = $props();

  const measures = $derived([
    ...(options.check === "json" ? ["valid JSON"] : []),
    ...options.phrase,
    ...options.pattern,
    ...options.list.map(listName),
    ...(options.diversity ? ["diversity"] : []),
  ]);
  const settings = $derived({
    Outcome: options.extract || (options.outcome ?? ""),
    Expected: options.expect,
    Measures: measures.join(", "),
  });
</script>

{#snippet text(
  label: string,
  help: string,
  value: string,
  onchange: (text: string) => void,
  suggestions: string[] = [],
)}
  <SettingRow {label} {help}>
    {#snippet children(id)}
      <input
        {id}
        class="box small"
        list={suggestions.length ? `${id}-list` : undefined}
        dir="auto"
        spellcheck="false"
        bind:value={() => value, onchange}
      />
      <datalist id="{id}-list"
        >{#each suggestions as value (value)}<option {value}></option>{/each}</datalist
      >
    {/snippet}
  </SettingRow>
{/snippet}

{#snippet tick(label: string, help: string, checked: boolean, onchange: (checked: boolean) => void)}
  <SettingRow {label} {help}>
    {#snippet children(id)}<input {id} type="checkbox" bind:checked={() => checked, onchange} />{/snippet}
  </SettingRow>
{/snippet}

<SettingsPill label="Outcome" {settings} {onapply}>
  {#if options.outcome !== undefined && columns.length}
    <SettingRow label="Outcome column" help="A column that has each output’s outcome or verdict.">
      {#snippet children(id)}
        <select {id} class="box small" bind:value={() => options.outcome, (outcome) => onchange({ outcome })}>
          <option value="">none</option>
          {#each columns as column (column)}<option>{column}</option>{/each}
        </select>
      {/snippet}
    </SettingRow>
  {/if}
  {@render text(
    "Pattern",
    "A regular expression. What it captures is the outcome, as (\\d+) takes the first number.",
    options.extract,
    (extract) => onchange({ extract }),
  )}
  {#if options.extract}
    {@render tick("Last match", "In place of the first.", options.extract_last, (extract_last) =>
      onchange({ extract_last }),
    )}
  {/if}
  {@render text(
    "Expected answer",
    "An outcome that matches it is right. <NAME> takes each row’s own from that column.",
    options.expect,
    (expect) => onchange({ expect }),
    columns.map((column) => `<${column}>`),
  )}
  {@render tick("Valid JSON", "The share of outputs that are.", options.check === "json", (isOn) =>
    onchange({ check: isOn ? "json" : "none" }),
  )}
  {@render text(
    "Phrase",
    "The share of outputs that have it. Put | between alternatives.",
    options.phrase[0] ?? "",
    (text) => onchange({ phrase: options.phrase.toSpliced(0, 1, text).filter(Boolean) }),
  )}
  {@render tick("Diversity", "How unlike each other an item’s outputs are.", options.diversity, (diversity) =>
    onchange({ diversity }),
  )}
  <div><ListPicker bind:lists={() => options.list, (list) => onchange({ list })} /></div>
</SettingsPill>
