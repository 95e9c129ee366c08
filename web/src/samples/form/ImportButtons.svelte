<script lang="ts">
  import Popover from "../../parts/view/Popover.svelte";
  import FileButton from "../../parts/form/FileButton.svelte";
  import { useWorkspace } from "../../parts/links/workspace-context";
  import { pastedFile } from "../import-files";

  const workspace = useWorkspace();
  const onfiles = (files: File[]) => void workspace?.openFiles(files);

  let popover: Popover;
  let text = $state("");

  function submit() {
    popover.close();
    onfiles([pastedFile(text)]);
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    // Elsewhere these keys run the prompt.
    event.stopPropagation();
    if (text.trim()) submit();
  }
</script>

<FileButton kind="box" multiple {onfiles}>Open files</FileButton>
<Popover bind:this={popover} kind="box" label="Paste outputs" width={480}>
  {#snippet face()}Paste{/snippet}
  <p class="help">One output on each line, or CSV, TSV, JSON or JSON Lines.</p>
  <textarea class="box" aria-label="Pasted outputs" rows="9" dir="auto" spellcheck="false" bind:value={text} {onkeydown}
  ></textarea>
  <div><button type="button" class="box small" disabled={!text.trim()} onclick={submit}>Import</button></div>
</Popover>
