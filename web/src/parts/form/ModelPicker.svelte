<script lang="ts">
  import { isOnServer, type ServerModel } from "../../api/servers";
  import { counted } from "../layout/numbers";
  import { shortModelName } from "../view/conditions";
  import Popover from "../view/Popover.svelte";
  import { firstModels, matchesModel, type ModelCatalog } from "../state/model-catalog.svelte";
  import ModelSize from "./ModelSize.svelte";
  import ServerModels from "./ServerModels.svelte";

  interface Props {
    models: string[];
    catalog: ModelCatalog;
    view: keyof NonNullable<ServerModel["obstacles"]>;
    /** Whether masked models will do as well. */
    masked?: boolean;
  }
  let { models = $bindable(), catalog, view, masked = view === "text" }: Props = $props();

  const servers = $derived(catalog.servers.entries);
  const served = $derived(new Set(servers.flatMap((server) => server.models.map(({ id }) => id))));
  let popover: Popover;
  let typed = $state("");
  let search = $state("");
  /** Models stay listed when they are unticked, so that they can be ticked again. */
  let added = $state<string[]>([]);
  const offered = $derived(
    catalog.entries.filter(({ task, problem }) => (task === "causal" || (masked && task === "masked")) && !problem),
  );
  const unusable = $derived(catalog.entries.filter(({ problem }) => problem));
  const listed = $derived(
    [...new Set([...offered.map(({ id }) => id), ...added, ...models])].filter(
      (id) => !served.has(id) && matchesModel(id, search),
    ),
  );

  export function open() {
    popover.open();
  }

  function choose(chosen: string[]) {
    added = [...new Set([...added, ...models])];
    models = chosen;
  }

  function use(model: string) {
    choose([model]);
    popover.close();
  }

  function takeTyped(action: (model: string) => void) {
    if (typed.trim()) {
      void catalog.describe(typed.trim());
      action(typed.trim());
    }
    typed = "";
  }

  function manageServers() {
    popover.close();
    catalog.servers.showsDialog = true;
  }

  function toggle(model: string) {
    choose(models.includes(model) ? models.filter((other) => other !== model) : [...models, model]);
  }
</script>

{#snippet row(model: string, name: string, remark: string | null | undefined)}
  {@const chosen = models.includes(model)}
  {@const entry = catalog.find(model)}
  <li class="model">
    <input
      type="checkbox"
      aria-label="Compare {model}"
      checked={chosen}
      disabled={chosen && models.length === 1}
      onchange={() => toggle(model)}
    />
    <button type="button" class={["choice", { chosen }]} onclick={() => use(model)}>
      <span
        >{name}{#if entry?.task === "masked"}<span class="task">masked</span>{/if}</span
      >
      {#if entry && !entry.problem}<ModelSize {entry} />{/if}
      {#if remark}<span class="help">{remark}</span>{/if}
      {#if entry && entry.engine !== "own"}
        <span class="help">Runs on {entry.engine}, so its last digits can vary from run to run.</span>
      {/if}
    </button>
  </li>
{/snippet}

{#snippet servedRow({ id, obstacles }: ServerModel, name: string)}
  {@render row(id, name, obstacles?.[view] && `Not for this view. ${obstacles[view]}`)}
{/snippet}

<Popover bind:this={popover} kind="box" label="Model" width={490}>
  {#snippet face()}
    <span class="name">{models.length > 1 ? `${models.length} models` : shortModelName(models[0] ?? "")}</span>
  {/snippet}
  <div class="top">
    <p class="help">Click a model to use it, or tick others to compare them.</p>
    <button type="button" class="pill" onclick={manageServers}>Servers…</button>
  </div>
  {#if served.size > firstModels || search}
    <input
      class="box small"
      type="search"
      aria-label="Search the models"
      placeholder="Search the models"
      spellcheck="false"
      bind:value={search}
      onkeydown={(event) => event.key === "Enter" && event.preventDefault()}
    />
  {/if}
  {#each servers as server (server.name)}
    <div>
      <p class="group">{server.name} <span class="task">{server.url}</span></p>
      <ServerModels {server} {search} chosen={models} row={servedRow} />
    </div>
  {/each}
  <div>
    {#if servers.length && listed.length}<p class="group">
        {listed.some(isOnServer) ? "Others" : "On this machine"}
      </p>{/if}
    <ul>
      {#each listed as model (model)}
        {@const entry = catalog.find(model)}
        {@render row(model, model, entry?.problem ?? entry?.note)}
      {/each}
    </ul>
  </div>
  {#if catalog.failed}
    <p class="help">
      The list of models could not be fetched.
      <button type="button" class="retry" onclick={() => catalog.refresh()}>Try again</button>
    </p>
  {/if}
  <div class="other">
    <input
      class="box small"
      aria-label="Hub id or folder, server:name or URL#name"
      placeholder="Hub id, folder, GGUF, server:name or URL#name"
      spellcheck="false"
      bind:value={typed}
      onkeydown={(event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        takeTyped(use);
      }}
    />
    <button type="button" class="box small" disabled={!typed.trim()} onclick={() => takeTyped(use)}>Use</button>
    <button type="button" class="box small" disabled={!typed.trim()} onclick={() => takeTyped(toggle)}>Add</button>
    <button
      type="button"
      class="box small"
      title="Say who would run it, and its size, and download no weights"
      disabled={!typed.trim()}
      onclick={() => takeTyped((model) => (added = [...added, model]))}>Check</button
    >
  </div>
  <p class="help">
    A Hub model that is not on this machine is downloaded when you run it. Our own engine repeats its results to the
    bit.
  </p>
  {#if unusable.length}
    <details>
      <summary>{counted(unusable.length, "cached model")} cannot run</summary>
      <dl>
        {#each unusable as { id, problem } (id)}
          <dt>{id}</dt>
          <dd class="help">{problem}</dd>
        {/each}
      </dl>
    </details>
  {/if}
</Popover>

<style>
  .name {
    max-width: 168px;
    overflow: hidden;
    font-weight: 500;
    text-overflow: ellipsis;
  }
  .top {
    justify-content: space-between;
  }
  .group {
    padding-top: 10px;
    border-top: 1px solid var(--rule);
    font-size: 12px;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .top,
  .model,
  .other {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .model input {
    align-self: start;
    margin-top: 9px;
  }
  .choice .help {
    grid-column: span 2;
  }
  .task {
    margin-left: 8px;
    color: var(--muted);
    font-size: 12px;
    font-weight: 400;
  }
  .retry {
    color: var(--ink);
    text-decoration: underline;
  }
  details {
    padding-top: 10px;
    border-top: 1px solid var(--rule);
    overflow-wrap: anywhere;
  }
  summary {
    color: var(--muted);
    font-size: 12px;
    cursor: pointer;
  }
  dt {
    margin-top: 8px;
    font-size: 13px;
  }
  .choice {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: baseline;
    column-gap: 12px;
    overflow-wrap: anywhere;
  }
  .chosen {
    font-weight: 600;
  }
  /* It stays in reach under a long list. The offsets cover the panel's padding. */
  .other {
    position: sticky;
    bottom: -12px;
    margin: -10px 0;
    padding: 10px 0;
    background: var(--paper);
  }
  .other input {
    flex: 1;
    min-width: 0;
  }
</style>
