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
  const colours = $derived((["keywords", "sentiment"] as const).filter((name) => form[name]));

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
<Popover kind="pill" label="Colour by meaning or sentiment" width={440}>
  {#snippet face()}
    <span class="muted">{colours.length ? "Colour" : "+ Colour"}</span>
    {colours.join(", ")}
  {/snippet}
  <OptionRow
    label="Keywords"
    field={treeFields.keywords}
    bind:value={() => form.keywords, (on) => tab.amend({ keywords: on === true })}
  />
  <OptionRow
    label="Sentiment"
    field={treeFields.sentiment}
    bind:value={() => form.sentiment, (on) => tab.amend({ sentiment: on === true })}
  />
  <div class="model">
    <label for={id}>Classifier</label>
    <input {id} class="box small" spellcheck="false" value={form.sentiment_model} onchange={changeModel} {onkeydown} />
    <p class="help">A Hub id or folder. It is downloaded when first needed.</p>
  </div>
  <OptionRow
    label="Read the prompt"
    field={treeFields.sentiment_prompt}
    bind:value={() => form.sentiment_prompt, (on) => tab.amend({ sentiment_prompt: on === true })}
  />
  <OptionRow label="Neutral band" field={treeFields.neutral_band} bind:value={() => form.neutral_band, changeBand} />
</Popover>

<style>
  .model {
    display: grid;
    gap: 4px;
  }
  .model label {
    font-weight: 500;
  }
</style>
