<!-- @component Which forms of a candidate count. An exact one takes no article, so each switch turns the other off. -->
<script lang="ts">
  import { answersFields } from "../request";
  import type { AnswersRequest } from "../../api/types";

  let { form = $bindable() }: { form: Pick<AnswersRequest, "articles" | "exact"> } = $props();

  const switches = [
    { name: "articles", other: "exact", label: "Also after a and an" },
    { name: "exact", other: "articles", label: "Exactly as typed" },
  ] as const;
</script>

{#each switches as { name, other, label } (name)}
  <label title={answersFields[name].description}>
    <input type="checkbox" bind:checked={form[name]} onchange={() => (form[other] = false)} />{label}
  </label>
{/each}

<style>
  label {
    display: flex;
    align-items: center;
    gap: 5px;
    height: 26px;
    margin-left: 8px;
    font-size: 13px;
  }
  input {
    margin: 0;
  }
</style>
