<script lang="ts">
  import type { TreeRequest } from "../api/types";

  const { onchoose }: { onchoose: (example: Partial<TreeRequest>) => void } = $props();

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
        <li>
          <button onclick={() => onchoose(request)}>
            <span class="help">{question}</span>
            {#each (request.prompt?.[0] ?? "").split(/(<PH>)/) as part, index (index)}
              {#if part === "<PH>"}<span class="placeholder">{request.vary?.PH?.join(" / ")}</span>{:else}{part}{/if}
            {/each} …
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
  button {
    width: 100%;
    height: 100%;
    padding: 14px 16px;
    border: 1px solid var(--rule);
    border-radius: 8px;
    font-size: 15px;
  }
  button:hover {
    border-color: var(--border);
    background: var(--panel);
  }
  .help {
    margin-bottom: 6px;
  }
</style>
