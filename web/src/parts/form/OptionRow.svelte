<!-- @component One field of a request, with the range and the help that the API gives it. -->
<script lang="ts">
  interface Props {
    label: string;
    field: {
      type: string | readonly string[];
      description: string;
      enum?: readonly string[];
      minimum?: number;
      maximum?: number;
    };
    value: string | number | boolean | null;
    /** What an empty field means. Without this, a number is required. */
    whenEmpty?: string;
    /** The browser can only point at an invalid field that is showing. */
    oninvalid?: () => void;
  }
  let { label, field, value = $bindable(), whenEmpty, oninvalid }: Props = $props();

  const id = $props.id();
  const shared = { id, "aria-describedby": `${id}-help` };
</script>

<div class="option">
  <label for={id}>{label}</label>
  {#if field.enum}
    <select {...shared} class="box small" bind:value>
      {#each field.enum as choice (choice)}<option>{choice}</option>{/each}
    </select>
  {:else if typeof value === "boolean"}
    <input {...shared} type="checkbox" bind:checked={value} />
  {:else}
    <input
      {...shared}
      class="box small"
      type="number"
      required={!whenEmpty}
      placeholder={whenEmpty}
      step={field.type.includes("integer") ? 1 : "any"}
      min={field.minimum}
      max={field.maximum}
      bind:value
      {oninvalid}
    />
  {/if}
  <p class="help" id={shared["aria-describedby"]}>{field.description}</p>
</div>

<style>
  label {
    font-weight: 500;
  }
  .option {
    display: grid;
    grid-template-columns: 1fr 112px;
    align-items: start;
    column-gap: 16px;
  }
  .option > :is(input, select) {
    grid-area: 1 / 2 / 3;
    justify-self: end;
  }
  .box {
    width: 100%;
  }
</style>
