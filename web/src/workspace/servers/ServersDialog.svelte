<script lang="ts">
  import type { ServerEntry, ServerRequest } from "../../api/servers";
  import Dialog from "../Dialog.svelte";
  import type { ServerDirectory } from "../../parts/state/server-directory.svelte";
  import AddServer from "./AddServer.svelte";
  import ServerSection from "./ServerSection.svelte";

  const { directory }: { directory: ServerDirectory } = $props();

  let removed = $state.raw<ServerEntry | null>(null);
  let problem = $state<string | null>(null);

  async function restore({ name, url, key_env, parallel, timeout, hosted }: ServerEntry) {
    const settings = { name, url, key_env: key_env ?? "", parallel, timeout, hosted: hostedChoice(hosted) };
    problem = (await directory.change("add", settings)).error;
    if (!problem) removed = null;
  }

  const hostedChoice = (hosted: boolean | null): ServerRequest["hosted"] =>
    hosted === null ? "auto" : hosted ? "yes" : "no";

  // The command line may have changed them.
  $effect(() => void directory.refresh());
</script>

<Dialog title="Servers" width={640} onclose={() => (directory.showsDialog = false)}>
  <p class="help">Use the models of vLLM, SGLang, llama-server, Ollama or any OpenAI-compatible service.</p>
  {#each directory.entries as server (server.name)}<ServerSection
      {server}
      {directory}
      onremoved={(entry) => (removed = entry)}
    />{/each}
  {#if removed}
    {@const server = removed}
    <p class="removed" role="status">
      <span class="muted">Removed <bdi>{server.name}</bdi></span>
      <button class="pill" onclick={() => restore(server)}>Undo</button>
    </p>
  {/if}
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  <AddServer {directory} />
</Dialog>

<style>
  .removed {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }
  p {
    margin-bottom: 14px;
  }
</style>
