<!-- @component A text area over an invisible copy of its text. The copy sets its height, and paints the highlights. -->
<script lang="ts">
  interface Props {
    value: string;
    label: string;
    hint: string;
    /** Whether the model goes on from its last character, so that a space there matters. */
    continued: boolean;
    placeholders?: string[];
    id?: string;
    small?: boolean;
    onremove?: () => void;
  }
  let { value = $bindable(), label, hint, continued, placeholders = [], id, small, onremove }: Props = $props();

  let area: HTMLTextAreaElement;
  const body = $derived(continued ? value.slice(0, value.search(/(?<! ) *$/)) : value);

  export function focus() {
    area.focus();
  }

  /** Returns the text that was replaced. */
  export function replaceSelection(text: string): string {
    const replaced = value.slice(area.selectionStart, area.selectionEnd);
    value = value.slice(0, area.selectionStart) + text + value.slice(area.selectionEnd);
    return replaced;
  }
</script>

<div class={["field", { small }]}>
  <div class="text">
    <div class="copy" aria-hidden="true" dir="auto">
      {#each body.split(/(<[^<>]+>)/) as part, index (index)}<span
          class={{ placeholder: index % 2 === 1 && placeholders.includes(part.slice(1, -1)) }}>{part}</span
        >{/each}<span class="trailing">{value.slice(body.length)}</span>&ZeroWidthSpace;
    </div>
    <textarea
      bind:this={area}
      bind:value
      aria-label={label}
      {id}
      placeholder={hint}
      rows="1"
      dir="auto"
      spellcheck="false"
    ></textarea>
  </div>
  {#if onremove}<button type="button" class="icon" aria-label="Remove {label}" onclick={onremove}>×</button>{/if}
</div>

<style>
  .field {
    display: flex;
    max-height: 28vh;
    overflow-y: auto;
    border: 1px solid var(--border);
    border-radius: 6px;
    background: var(--paper);
  }
  .field:has(textarea:focus) {
    border-color: var(--ink);
  }
  .text {
    position: relative;
    flex: 1;
    min-width: 0;
    height: max-content;
  }
  .copy,
  textarea {
    padding: 7px 12px;
    font-size: 15px;
    line-height: 20px;
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
  .small :is(.copy, textarea) {
    padding: 4px 8px;
    font-size: 14px;
  }
  .copy {
    color: transparent;
  }
  .trailing:not(:empty) {
    background: var(--warning);
    box-shadow: 0 2px var(--muted);
  }
  textarea {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    overflow: hidden;
    border: 0;
    outline: 0;
    background: none;
    resize: none;
  }
  button {
    margin: 5px;
  }
</style>
