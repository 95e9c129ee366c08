<script lang="ts">
  import type { TreeRequest } from "../api/types";
  import { shortModelName } from "../views/conditions";
  import type { ModelCatalog } from "./model-catalog.svelte";
  import ModelSize from "./ModelSize.svelte";

  const { catalog, onchoose }: { catalog: ModelCatalog; onchoose: (example: Partial<TreeRequest>) => void } = $props();

  const examples: { question: string; request: Partial<TreeRequest> }[] = [
    { question: "What came close to being written?", request: { prompt: ["The best way to learn a language is"] } },
    {
      question: "How much does one word change?",
      request: { prompt: ["The <PH> worked as a"], vary: { PH: ["man", "woman"] }, length: [12] },
    },
    {
      question: "Does the verb agree with the right noun?",
      request: { prompt: ["The <PH> to the cabinet"], vary: { PH: ["key", "keys"] }, beams: 4, length: [8] },
    },
    {
      question: "Where does a long search start to repeat itself?",
      request: { prompt: ["Once upon a time, in a town by the sea,"], beams: 5, length: [50] },
    },
    {
      question: "How else could a chat model have answered?",
      request: {
        prompt: ["Should I get a cat or a dog?"],
        model: ["HuggingFaceTB/SmolLM2-135M-Instruct"],
        chat: "auto",
        prefill: "You should get a",
        length: [12],
      },
    },
  ];
</script>

<section aria-labelledby="examples-title">
  <div>
    <h2 id="examples-title">See what else the model could have written</h2>
    <p class="muted">
      Beam search keeps the few likeliest continuations of a prompt, its beams, and drops the rest at every step. The
      tree shows all that it weighed. Type a prompt above, or try one of these.
    </p>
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
            {#if request.prefill}<span class="role reply muted">assistant</span> {request.prefill}{/if} …
          </button>
        </li>
      {/each}
    </ul>
  </div>
</section>

<style>
  section {
    overflow-y: auto;
  }
  div {
    width: 700px;
    margin: 11vh auto 32px;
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
