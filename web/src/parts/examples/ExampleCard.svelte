<script lang="ts">
  import { shortModelName } from "../view/conditions";
  import type { Example } from "./catalog";

  const { example, onclick }: { example: Example; onclick: () => void } = $props();

  const { question, preview, request } = $derived(example);
  const prompt = $derived((request.prompt ?? request.text)?.[0] ?? preview ?? "");
  /** Values that are empty or only spaces would not show. */
  const values = $derived(
    request.vary?.PH.map((value) => value.trim() || value.replaceAll(" ", "␣") || "nothing").join(" / "),
  );
</script>

<button class="example" {onclick}>
  <span class="question">{question}</span>
  <span class="prompt muted">
    {#each prompt.split(/(<PH>)/) as part, index (index)}
      {#if part === "<PH>"}<span class="placeholder">{values}</span>{:else}{part}{/if}
    {/each}
  </span>
  <span class="model help">{request.model?.map(shortModelName).join(", ")}</span>
</button>

<style>
  button {
    display: flex;
    flex-direction: column;
    gap: 4px;
    padding: 12px 14px 10px;
  }
  .question {
    font-size: 14px;
    font-weight: 550;
  }
  .prompt {
    display: -webkit-box;
    overflow: hidden;
    font-size: 13px;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .placeholder {
    padding: 0 2px;
    box-shadow: none;
    color: var(--ink);
  }
  .model {
    align-self: end;
    margin-top: auto;
  }
</style>
