<!-- @component The masked model and the dictionary. Each takes effect when it is left, not at every key. -->
<script lang="ts">
  import { keepChange } from "../own-words";
  import { scoreFields, type ScoreOptions } from "../request";

  /** `onnamed` hears of a model that the user typed. */
  let { options = $bindable(), onnamed }: { options: ScoreOptions; onnamed?: (model: string) => void } = $props();

  const id = $props.id();

  function nameModel(model: string) {
    if (model) onnamed?.(model);
    options.masked_model = model;
  }

  function changeDictionary(dictionary: string) {
    keepChange(options.dictionary, dictionary);
    options.dictionary = dictionary;
  }
</script>

<div>
  <label for="{id}-words">My dictionary</label>
  <p class="help" id="{id}-words-help">
    Words that are never corrected and may be offered, one on each line. This browser keeps them.
  </p>
  <textarea
    id="{id}-words"
    class="box"
    dir="auto"
    rows="4"
    spellcheck="false"
    aria-describedby="{id}-words-help"
    value={options.dictionary}
    onchange={({ currentTarget }) => changeDictionary(currentTarget.value)}
  ></textarea>
</div>
<div>
  <label for="{id}-model">Masked model</label>
  <p class="help" id="{id}-model-help">
    It judges each correction from both sides: a Hub id or a folder. The default is {scoreFields.masked_model.default}.
  </p>
  <input
    id="{id}-model"
    class="box small"
    spellcheck="false"
    placeholder="None"
    aria-describedby="{id}-model-help"
    value={options.masked_model}
    onchange={({ currentTarget }) => nameModel(currentTarget.value.trim())}
  />
</div>

<style>
  label {
    font-weight: 500;
  }
  .box {
    width: 100%;
    margin-top: 6px;
  }
</style>
