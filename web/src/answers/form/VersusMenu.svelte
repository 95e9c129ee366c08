<script lang="ts">
  import type { AnswersRequest } from "../../api/types";
  import SettingRow from "../../study/form/SettingRow.svelte";
  import SettingsPill from "../../study/form/SettingsPill.svelte";

  interface Props {
    form: Pick<AnswersRequest, "answer" | "versus">;
    onchange: (versus: string) => void;
    onapply: () => void;
  }
  const { form, onchange, onapply }: Props = $props();

  const candidates = $derived(new Set(form.answer.filter((line) => line.trim()).slice(0, 100)));
</script>

<SettingsPill label="Versus" settings={{ Versus: form.versus }} {onapply}>
  <SettingRow
    label="Versus"
    help="A study, or Why, measures each other candidate’s odds against this one, as in she against he."
  >
    {#snippet children(id)}
      <!-- svelte-ignore a11y_autofocus (it is the only field of a menu that the user has just opened) -->
      <input
        autofocus
        {id}
        class="box small"
        list="{id}-candidates"
        dir="auto"
        spellcheck="false"
        bind:value={() => form.versus, onchange}
      />
      <datalist id="{id}-candidates"
        >{#each candidates as value (value)}<option {value}></option>{/each}</datalist
      >
    {/snippet}
  </SettingRow>
</SettingsPill>
