<!-- @component What is marked in the trees: word lists, keywords and sentiment. Each applies without a new run. -->
<script lang="ts">
  import { treeFields } from "../request";
  import Popover from "../../parts/view/Popover.svelte";
  import ListPicker from "../../parts/form/ListPicker.svelte";
  import OptionRow from "../../parts/form/OptionRow.svelte";
  import type { TreeState } from "../state.svelte";

  const { tab }: { tab: TreeState } = $props();

  const form = $derived(tab.form);
  const id = $props.id();

  function changeModel({ currentTarget }: { currentTarget: HTMLInputElement }) {
    currentTarget.value = currentTarget.value.trim() || treeFields.sentiment_model.default;
    if (currentTarget.value !== form.sentiment_model) tab.amend({ sentiment_model: currentTarget.value });
  }

  /** Enter would otherwise run the search again. */
  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    changeModel(event);
  }

  function changeBand(band: unknown) {
    const { minimum, maximum } = treeFields.neutral_band;
    if (typeof band === "number" && band >= minimum && band <= maximum) tab.amend({ neutral_band: band });
  }
</script>

<ListPicker bind:lists={() => form.list, (list) => tab.amend({ list })} refusal={tab.reviser.run?.problem?.message} />
<label class="pill" title="Colour the content words by their meaning">
  <input type="checkbox" bind:checked={() => form.keywords, (keywords) => tab.amend({ keywords })} />Keywords
</label>
<span class="pill">
  <label title="Colour the lines by a classifier’s verdict on the text up to each word">
    <input type="checkbox" bind:checked={() => form.sentiment, (sentiment) => tab.amend({ sentiment })} />Sentiment
  </label>
  <Popover kind="menu" label="Sentiment settings" width={440}>
    {#snippet face()}{/snippet}
    <div class="model">
      <label for={id}>Classifier</label>
      <input
        {id}
        class="box small"
        spellcheck="false"
        value={form.sentiment_model}
        onchange={changeModel}
        {onkeydown}
      />
      <p class="help">A Hub id or folder. It is downloaded when first needed.</p>
    </div>
    <OptionRow
      label="Read the prompt"
      field={treeFields.sentiment_prompt}
      bind:value={() => form.sentiment_prompt, (on) => tab.amend({ sentiment_prompt: on === true })}
    />
    <OptionRow label="Neutral band" field={treeFields.neutral_band} bind:value={() => form.neutral_band, changeBand} />
  </Popover>
</span>

<style>
  label.pill,
  .pill > label {
    display: flex;
    align-items: center;
    gap: 6px;
    cursor: pointer;
  }
  span.pill {
    gap: 0;
    padding-right: 2px;
  }
  .pill > :global(button) {
    padding: 0 8px;
  }
  .pill > :global([popover]) {
    white-space: normal;
  }
  [type="checkbox"] {
    margin: 0;
  }
  .model {
    display: grid;
    gap: 4px;
  }
  .model label {
    font-weight: 500;
  }
</style>
