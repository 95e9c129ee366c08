<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    kind: "box" | "pill" | "choice";
    multiple?: boolean;
    accept?: string;
    onfiles: (files: File[]) => void;
    children: Snippet;
  }
  const { kind, multiple = false, accept, onfiles, children }: Props = $props();

  let chooser: HTMLInputElement;

  function onchange() {
    if (chooser.files?.length) onfiles([...chooser.files]);
    // So that choosing the same file again counts as a change.
    chooser.value = "";
  }
</script>

<button type="button" class={kind} onclick={() => chooser.click()}>{@render children()}</button>
<input bind:this={chooser} type="file" hidden {multiple} {accept} {onchange} />
