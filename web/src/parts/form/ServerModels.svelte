<!-- @component The first of a server's models that match a search, and on request the rest. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { ServerEntry, ServerModel } from "../../api/servers";
  import { firstModels, matchesModel } from "../state/model-catalog.svelte";

  interface Props {
    server: ServerEntry;
    search: string;
    /** Shown wherever they are in the list. */
    chosen?: string[];
    row: Snippet<[model: ServerModel, name: string]>;
  }
  const { server, search, chosen = [], row }: Props = $props();

  let showsAll = $state(false);
  const found = $derived(server.models.filter(({ id }) => matchesModel(id, search)));
  // Those that were probed are the ones in use.
  const shown = $derived(
    found.filter((model, index) => showsAll || index < firstModels || model.server || chosen.includes(model.id)),
  );
</script>

{#if shown.length}
  <ul aria-label="Models of {server.name}">
    {#each shown as model (model.id)}{@render row(model, model.id.slice(server.name.length + 1))}{/each}
  </ul>
{:else}
  <p class="help">{server.models.length ? "No model matches." : "It has listed no models."}</p>
{/if}
{#if shown.length < found.length}
  <button type="button" class="help" onclick={() => (showsAll = true)}>
    Show all {found.length.toLocaleString("en")}
  </button>
{/if}

<style>
  .help {
    margin: 4px 0;
  }
  button {
    text-decoration: underline;
  }
</style>
