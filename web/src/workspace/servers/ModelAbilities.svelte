<!-- @component What a probe found. -->
<script lang="ts">
  import type { ServerFacts, ServerModel } from "../../api/servers";
  import { counted } from "../../parts/layout/numbers";
  import { describeValues } from "../../parts/view/server-notes";

  const { facts, obstacles }: { facts: ServerFacts; obstacles: NonNullable<ServerModel["obstacles"]> } = $props();

  const labels = { text: "Text", tree: "Tree", samples: "Samples", answers: "Answers" };
  const views = $derived(
    Object.entries(labels).map(([name, label]) => ({ label, obstacle: obstacles[name as keyof typeof labels] })),
  );
  const reasons = $derived([...new Set(views.flatMap(({ obstacle }) => obstacle ?? []))]);

  function describeForm({ accepted, token_ids, top_k }: ServerFacts["text"]): string {
    if (!accepted) return "not taken";
    const alternatives = top_k ? `up to ${counted(top_k, "alternative")}` : "no probabilities";
    return `sent as ${token_ids ? "token ids" : "text"}, with ${alternatives}`;
  }
</script>

<ul aria-label="Views">
  {#each views as { label, obstacle } (label)}
    <li class={{ muted: obstacle }}>
      <svg viewBox="0 0 12 12" role="img" aria-label={obstacle ? "cannot work:" : "works:"}>
        <path d={obstacle ? "M3 3l6 6M9 3l-6 6" : "M2 6.5l3 3 5-7"} />
      </svg>{label}
    </li>
  {/each}
</ul>
<dl>
  {#each reasons as reason (reason)}
    <dt>No {views.flatMap(({ label, obstacle }) => (obstacle === reason ? label : [])).join(", ")}</dt>
    <dd>{reason}</dd>
  {/each}
  <dt>Plain prompts</dt>
  <dd>{describeForm(facts.text)}</dd>
  <dt>Chat</dt>
  <dd>{describeForm(facts.chat)}</dd>
  {#if facts.text.top_k || facts.chat.top_k}
    <dt>Values</dt>
    <dd>{describeValues[facts.values]}</dd>
  {/if}
  {#if facts.provider}
    <dt>Provider</dt>
    <dd>{facts.provider}</dd>
  {/if}
  {#if facts.refused_fields.length}
    <dt>Does not take</dt>
    <dd>{facts.refused_fields.join(", ")}</dd>
  {/if}
</dl>

<style>
  ul,
  li {
    display: flex;
    align-items: center;
    gap: 4px;
  }
  ul {
    gap: 14px;
    margin: 2px 0 4px;
    font-size: 13px;
  }
  svg {
    width: 12px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  dl {
    display: grid;
    grid-template-columns: 112px 1fr;
    gap: 1px 12px;
    font-size: 12px;
  }
  dt {
    color: var(--muted);
  }
</style>
