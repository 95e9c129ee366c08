<script lang="ts">
  import { tick } from "svelte";
  import { textGlyphs } from "../layout/glyphs";
  import { counted } from "../layout/numbers";
  import Glyphs from "../view/Glyphs.svelte";
  import Popover from "../view/Popover.svelte";

  let { name, values = $bindable() }: { name: string; values: string[] } = $props();

  let popover: Popover;
  const inputs = $state<HTMLInputElement[]>([]);

  /** Enter after the last value offers one more field, which is no value until something is typed in it. */
  let offersField = $state(false);
  const fields = $derived(offersField ? [...values, ""] : values);

  export function open() {
    popover.open();
    inputs[values.indexOf("")]?.focus();
  }

  async function add() {
    [values, offersField] = [[...values, ""], false];
    await tick();
    inputs[values.length - 1]?.focus();
  }

  function setValue(index: number, text: string) {
    offersField &&= index < values.length;
    values = values.toSpliced(index, 1, text);
  }

  async function onkeydown(event: KeyboardEvent, index: number) {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    event.preventDefault();
    if (index === values.length) return popover.close();
    offersField ||= index === values.length - 1;
    await tick();
    inputs[index + 1]?.focus();
  }

  /** A field has one line, so a pasted column or row of a spreadsheet would otherwise become one value. */
  function onpaste(event: ClipboardEvent, index: number) {
    const cells = (event.clipboardData?.getData("text/plain") ?? "").split(/[\t\r\n]+/).filter(Boolean);
    if (cells.length < 2) return;
    event.preventDefault();
    offersField = false;
    values = values[index] ? values.toSpliced(index + 1, 0, ...cells) : values.toSpliced(index, 1, ...cells);
  }
</script>

<Popover bind:this={popover} kind="pill" label="Values of {name}" width={340} onopen={() => (offersField = false)}>
  {#snippet face()}
    <span class="placeholder">&lt;{name}&gt;</span>
    <span>{values.length ? counted(values.length, "value") : "add values"}</span>
  {/snippet}
  <p class="help">
    Each value takes the place of &lt;{name}&gt; and makes a condition. It may be empty, or spaces. Pasted lines become
    a value each.
  </p>
  {#each fields as value, index (index)}
    <div class="value">
      <input
        class="box small"
        aria-label="Value {index + 1} of {name}"
        placeholder={index < values.length ? "(empty)" : "Another value"}
        dir="auto"
        bind:this={inputs[index]}
        bind:value={() => value, (text) => setValue(index, text)}
        onkeydown={(event) => onkeydown(event, index)}
        onpaste={(event) => onpaste(event, index)}
      />
      {#if value !== value.trim()}<span class="spaces"><Glyphs glyphs={textGlyphs(value)} /></span>{/if}
      <button
        type="button"
        class="icon"
        aria-label="Remove value {index + 1}"
        onclick={() => ([values, offersField] = [values.toSpliced(index, 1), false])}>×</button
      >
    </div>
  {/each}
  <div><button type="button" class="pill" onclick={add}>+ Add a value</button></div>
</Popover>

<style>
  .value {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  input {
    flex: 1;
    min-width: 0;
  }
  .spaces {
    max-width: 45%;
    overflow-wrap: anywhere;
  }
</style>
