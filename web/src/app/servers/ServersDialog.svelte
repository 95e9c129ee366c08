<script lang="ts">
  import type { ServerDirectory } from "../server-directory.svelte";
  import AddServer from "./AddServer.svelte";
  import ServerSection from "./ServerSection.svelte";

  const { directory }: { directory: ServerDirectory } = $props();

  let dialog: HTMLDialogElement;

  $effect(() => {
    dialog.showModal();
    // The command line may have changed them.
    void directory.refresh();
  });
</script>

<!-- Escape and Ctrl+Enter must not stop or start a run behind it. -->
<dialog
  bind:this={dialog}
  aria-label="Servers"
  onclose={() => (directory.showsDialog = false)}
  onkeydown={(event) => event.stopPropagation()}
>
  <div class="title">
    <h2>Servers</h2>
    <button class="icon" aria-label="Close" title="Escape" onclick={() => dialog.close()}>×</button>
  </div>
  <p class="help">Use the models of vLLM, SGLang, llama-server, Ollama or any OpenAI-compatible service.</p>
  {#each directory.entries as server (server.name)}<ServerSection {server} {directory} />{/each}
  <AddServer {directory} />
</dialog>

<style>
  dialog {
    width: 640px;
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
  p {
    margin-bottom: 14px;
  }
</style>
