<!-- @component The ways from a selection into the other views. An exported page has none. -->
<script lang="ts">
  import { views } from "../kinds";
  import { useWorkspace } from "./workspace-context";
  import { modelName, requestedModels } from "./places";
  import type { Offer, Offers } from "./offers";

  interface Props {
    offers: Offers | null;
    /** The models as the request names them. Without them, the view's document is asked. */
    requested?: readonly string[];
  }
  const { offers, requested }: Props = $props();

  const workspace = useWorkspace();
  const groups = $derived(offers?.groups.filter((group) => group.offers.length) ?? []);
  const obstacles = $derived(new Set(groups.flatMap((group) => group.offers.map(({ obstacle }) => obstacle))));
  const remark = $derived([offers?.note, ...obstacles].filter(Boolean).join(" "));

  async function follow(offer: Offer) {
    if (offer.obstacle) return;
    const [link, model] = [offer.link(), offers?.model];
    if (model?.revision) {
      const document = requested ? null : await workspace?.currentDocument();
      link.after.model = modelName(model, requested ?? (document ? requestedModels(document) : []));
    }
    workspace?.follow(link);
  }
</script>

{#if workspace && groups.length}
  <div class="links" role="group" aria-label="Other views">
    {#each groups as { label, offers } (label)}
      <div role="group" aria-label={label}>
        <span
          class={["muted", { aligned: label !== "Open in" && label !== "Ask" && groups.length > 1 }]}
          aria-hidden="true">{label}</span
        >
        {#each offers as offer (offer.to)}
          {@const name = offer.name ?? views[offer.to]}
          <!-- Not `disabled`, so that a keyboard reaches the reason too. -->
          <button aria-disabled={!!offer.obstacle} title={offer.obstacle ?? name.hint} onclick={() => follow(offer)}
            >{name.label}</button
          >
        {/each}
      </div>
    {/each}
    {#if remark}<p class="help">{remark}</p>{/if}
  </div>
{/if}

<style>
  .links {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 10px;
    margin: 10px 0 6px;
    font-size: 12px;
    font-weight: 400;
  }
  .links > div {
    display: flex;
    align-items: center;
    gap: 3px;
    white-space: nowrap;
  }
  span {
    margin-right: 2px;
  }
  .aligned {
    min-width: 61px;
  }
  button {
    height: 24px;
    padding: 0 6px;
    border-radius: 5px;
    background: var(--tint);
    color: var(--ink);
  }
  button[aria-disabled="false"]:hover {
    background: var(--border);
  }
  button[aria-disabled="true"] {
    opacity: 0.45;
    cursor: default;
  }
  p {
    width: 100%;
    overflow-wrap: anywhere;
  }
</style>
