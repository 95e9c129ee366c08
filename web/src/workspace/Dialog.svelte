<!-- @component A modal panel, open for as long as it is mounted. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    title: string;
    width: number;
    /** Stands along the right edge, at full height. */
    drawer?: boolean;
    onclose: () => void;
    children: Snippet;
  }
  const { title, width, drawer = false, onclose, children }: Props = $props();

  let dialog: HTMLDialogElement;

  $effect(() => dialog.showModal());

  /** Unlike unmounting, it gives the focus back. */
  export function close() {
    dialog.close();
  }
</script>

<!-- Escape and Ctrl+Enter must not stop or start a run behind it. -->
<dialog
  bind:this={dialog}
  class={{ drawer }}
  aria-label={title}
  closedby={drawer ? "any" : undefined}
  style:width="{width}px"
  {onclose}
  onkeydown={(event) => event.stopPropagation()}
>
  <div class="title">
    <h2>{title}</h2>
    <button class="icon" aria-label="Close" title="Escape" onclick={close}>×</button>
  </div>
  {@render children()}
</dialog>

<style>
  dialog {
    max-height: calc(100dvh - 80px);
    /* From the top, so that it stays in place as it grows. */
    margin-top: 40px;
    padding: 16px 20px 20px;
    border: 1px solid var(--border);
    border-radius: 10px;
    background: var(--paper);
    box-shadow: 0 6px 24px #0002;
    color: var(--ink);
    overflow-wrap: anywhere;
  }
  .drawer {
    height: 100dvh;
    max-height: none;
    margin: 0 0 0 auto;
    padding-bottom: 0;
    border-width: 0 0 0 1px;
    border-radius: 0;
  }
  .drawer[open] {
    display: flex;
    flex-direction: column;
  }
  dialog::backdrop {
    background: #0006;
  }
  .title {
    display: flex;
    justify-content: space-between;
  }
  h2 {
    font-size: 17px;
    font-weight: 600;
  }
</style>
