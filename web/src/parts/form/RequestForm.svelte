<!-- @component A bar with a Run button, which Ctrl+Enter presses from anywhere. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import RequestBar from "./RequestBar.svelte";
  import { whileShown } from "../view/shown";

  interface Props {
    label: string;
    busy: boolean;
    onrun: () => void;
    onstop: () => void;
    request: Snippet;
    conditions: Snippet;
    end: Snippet;
  }
  const { label, busy, onrun, onstop, request, conditions, end }: Props = $props();

  let element: HTMLFormElement;

  const onkeydown = whileShown((event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    element.requestSubmit();
  });

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    element.querySelector<HTMLElement>(":popover-open")?.hidePopover();
    onrun();
  }
</script>

<svelte:window {onkeydown} />

<form bind:this={element} {onsubmit} aria-label={label}>
  <RequestBar {conditions} {end}>
    {@render request()}
    <!-- One button for both, so that it keeps the focus. -->
    <button class="run" title={busy ? "Escape" : "Ctrl+Enter"} type={busy ? "button" : "submit"} onclick={onstop}
      >{busy ? "Stop" : "Run"}</button
    >
  </RequestBar>
</form>

<style>
  .run {
    flex: none;
    width: 60px;
    height: 36px;
    border-radius: 6px;
    background: var(--ink);
    color: var(--paper);
    font-weight: 600;
    text-align: center;
  }
</style>
