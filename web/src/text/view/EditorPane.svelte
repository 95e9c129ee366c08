<!-- @component The editor, under what the model reads before the text. -->
<script lang="ts">
  import { redo, undo } from "@codemirror/commands";
  import { untrack, type Snippet } from "svelte";
  import { isInTextField, useShown, whileShown } from "../../parts/view/shown";
  import type { Editor } from "./editor.svelte";
  import ReadFirst from "./ReadFirst.svelte";
  import "./editor.css";
  import "./proof/proof.css";

  const { editor, whenEmpty }: { editor: Editor; whenEmpty?: Snippet } = $props();

  const isEmpty = $derived(editor.text.length === 0);
  const isShown = useShown();

  /** A button that changed the text may have kept the focus. */
  const undoFromAnywhere = whileShown((event: KeyboardEvent) => {
    if (event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey) || isInTextField(event)) return;
    event.preventDefault();
    (event.shiftKey ? redo : undo)(editor.view);
  });

  /** Pressed again in the search box, the keys are left to the browser's own Find. */
  function onkeydown(event: KeyboardEvent) {
    undoFromAnywhere(event);
    if (event.key.toLowerCase() !== "f" || event.shiftKey || event.altKey || isEmpty || !isShown()) return;
    // On a Mac, Ctrl+F moves the caret, and the editor has then taken it.
    if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    if (document.querySelector("dialog:modal, :popover-open, .cm-panels:focus-within")) return;
    event.preventDefault();
    editor.find();
  }

  function hold(holder: HTMLElement) {
    holder.append(editor.view.dom);
    // In a frame, taking the focus would scroll the page around it.
    if (!editor.readOnly) untrack(() => editor.view.focus());
  }
</script>

<svelte:window {onkeydown} />

<div class={["text-pane", { isEmpty }]}>
  <p class="lead help">
    {#if !editor.proof.isShown}<ReadFirst {editor} />{/if}
  </p>
  <div class="holder" data-picture={editor.proof.isShown ? "" : undefined} {@attach hold}></div>
  {#if isEmpty}<div class="examples">{@render whenEmpty?.()}</div>{/if}
</div>

<style>
  .text-pane {
    /* Lines stay short enough to read on a wide screen. */
    --margin: max(40px, (100% - 760px) / 2);
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .isEmpty {
    overflow-y: auto;
  }
  .lead {
    flex: none;
    min-height: 42px;
    padding: 18px var(--margin) 6px;
  }
  .holder {
    flex: 1;
    min-height: 0;
  }
  .isEmpty .holder {
    flex: 0 0 130px;
  }
  .examples {
    padding: 0 var(--margin) 24px;
  }
</style>
