<script lang="ts">
  import Dialog from "../Dialog.svelte";
  import type { ServerDirectory } from "../../parts/state/server-directory.svelte";
  import AddServer from "./AddServer.svelte";
  import ServerSection from "./ServerSection.svelte";

  const { directory }: { directory: ServerDirectory } = $props();

  // The command line may have changed them.
  $effect(() => void directory.refresh());
</script>

<Dialog title="Servers" width={640} onclose={() => (directory.showsDialog = false)}>
  <p class="help">Use the models of vLLM, SGLang, llama-server, Ollama or any OpenAI-compatible service.</p>
  {#each directory.entries as server (server.name)}<ServerSection {server} {directory} />{/each}
  <AddServer {directory} />
</Dialog>

<style>
  p {
    margin-bottom: 14px;
  }
</style>
