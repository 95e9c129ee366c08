<!-- @component A registered server in the dialog, with its models. -->
<script lang="ts">
  import type { ServerEntry } from "../../api/servers";
  import { serverKinds } from "../../parts/view/server-notes";
  import type { Outcome, ServerDirectory } from "../../parts/state/server-directory.svelte";
  import { firstModels } from "../../parts/state/model-catalog.svelte";
  import ModelAbilities from "./ModelAbilities.svelte";
  import OutcomeLines from "./OutcomeLines.svelte";
  import ServerModels from "../../parts/form/ServerModels.svelte";

  interface Props {
    server: ServerEntry;
    directory: ServerDirectory;
    onremoved: (server: ServerEntry) => void;
  }
  const { server, directory, onremoved }: Props = $props();

  let search = $state("");
  /** The server's name or the model's id that is being asked. */
  let pending = $state<string | null>(null);
  let last = $state.raw<{ name: string; outcome: Outcome } | null>(null);
  const details = $derived([
    server.url,
    server.kind ? serverKinds[server.kind] : "has not answered yet",
    (server.hosted ?? server.models.some((model) => model.server?.hosted)) && "hosted",
    server.key_env && `key in ${server.key_env}${server.key_is_set ? "" : ", which is not set"}`,
  ]);

  async function change(verb: "probe" | "remove", name: string) {
    // The buttons are not disabled, since they would lose the focus.
    if (pending === name && verb === "probe") return;
    [pending, last] = [name, null];
    const entry = server;
    last = { name, outcome: await directory.change(verb, { name }) };
    if (verb === "remove" && !last.outcome.error) onremoved(entry);
    if (pending === name) pending = null;
  }
</script>

<section aria-label={server.name}>
  <div class="line">
    <h3>{server.name}</h3>
    <button class="pill" onclick={() => change("probe", server.name)}>
      {pending === server.name ? "Asking…" : "List models anew"}
    </button>
    <button class="pill" onclick={() => change("remove", server.name)}>Remove</button>
  </div>
  <p class="help">{details.filter(Boolean).join(" · ")}</p>
  {#if last?.name === server.name}<OutcomeLines outcome={last.outcome} />{/if}
  {#if server.models.length > firstModels}
    <input
      class="box small"
      type="search"
      aria-label="Search the models of {server.name}"
      placeholder="Search {server.models.length.toLocaleString('en')} models"
      bind:value={search}
    />
  {/if}
  <ServerModels {server} {search}>
    {#snippet row({ id, server: facts, obstacles }, name)}
      <li>
        <div class="line">
          <span>{name}</span>
          <button class="pill" title="Sends a few short requests" onclick={() => change("probe", id)}>
            {pending === id ? "Probing…" : facts ? "Probe again" : "Probe"}
          </button>
        </div>
        {#if facts && obstacles}<ModelAbilities {facts} {obstacles} />{/if}
        {#if last?.name === id}<OutcomeLines outcome={last.outcome} />{/if}
      </li>
    {/snippet}
  </ServerModels>
</section>

<style>
  section {
    padding: 14px 0;
    border-top: 1px solid var(--rule);
  }
  h3 {
    font-size: 15px;
    font-weight: 600;
  }
  .line {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .line > :first-child {
    flex: 1;
  }
  input {
    width: 100%;
    margin-top: 8px;
  }
  li {
    margin-top: 6px;
    padding: 6px 6px 6px 10px;
    border-radius: 6px;
    background: var(--panel);
  }
  li span {
    font-weight: 500;
  }
</style>
