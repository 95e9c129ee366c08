<!-- @component What an empty view shows. -->
<script
  lang="ts"
  generics="Request extends Partial<Pick<TreeRequest, 'prompt' | 'vary' | 'model' | 'chat' | 'prefill'>>"
>
  import type { Snippet } from "svelte";
  import type { TreeRequest } from "../api/types";
  import { shortModelName } from "../views/conditions";
  import type { ModelCatalog } from "./model-catalog.svelte";
  import ModelSize from "./ModelSize.svelte";

  interface Props {
    title: string;
    examples: { question: string; request: Request }[];
    catalog: ModelCatalog;
    onchoose: (example: Request) => void;
    /** The introduction. */
    children: Snippet;
    below?: Snippet;
  }
  const { title, examples, catalog, onchoose, children, below }: Props = $props();
</script>

<section aria-labelledby="examples-title">
  <div>
    <h2 id="examples-title">{title}</h2>
    <p class="muted">{@render children()}</p>
    <ul>
      {#each examples as { question, request } (question)}
        {@const model = request.model?.[0]}
        <li class={{ wide: model }}>
          <button class="example" onclick={() => onchoose(request)}>
            <span class="help">
              {question}
              {#if model}
                {@const entry = catalog.find(model)}
                <span
                  >{shortModelName(model)}{#if entry}&ensp;<ModelSize {entry} />{/if}</span
                >
              {/if}
            </span>
            {#if request.chat}<span class="role muted">user</span>{/if}
            {#each (request.prompt?.[0] ?? "").split(/(<PH>)/) as part, index (index)}
              {#if part === "<PH>"}<span class="placeholder">{request.vary?.PH?.join(" / ")}</span>{:else}{part}{/if}
            {/each}
            {#if request.prefill}<span class="role reply muted">assistant</span> {request.prefill}{/if}
            {#if !request.chat || request.prefill}…{/if}
          </button>
        </li>
      {/each}
    </ul>
    {@render below?.()}
  </div>
</section>

<style>
  section {
    overflow-y: auto;
  }
  div {
    width: 700px;
    margin: 9vh auto 32px;
  }
  h2 {
    margin-bottom: 8px;
    font-size: 22px;
    font-weight: 600;
    letter-spacing: -0.01em;
  }
  p {
    line-height: 1.55;
  }
  ul {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px;
    margin-top: 24px;
  }
  .wide {
    grid-column: span 2;
  }
  .role {
    margin-right: 4px;
    font-size: 12px;
  }
  .reply {
    margin-left: 16px;
  }
  .help {
    display: flex;
    justify-content: space-between;
    margin-bottom: 6px;
  }
</style>
