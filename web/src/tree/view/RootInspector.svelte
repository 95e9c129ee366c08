<script lang="ts">
  import { rootOffers } from "../links";
  import LinkRow from "../../parts/links/LinkRow.svelte";
  import { conditionColour } from "../../parts/view/conditions";
  import ConditionLabel from "../../parts/view/ConditionLabel.svelte";
  import type { Explorer } from "./explorer.svelte";
  import NodeActions from "./NodeActions.svelte";
  import type { Subject } from "./subjects";

  const { subject, explorer, onclose }: { subject: Subject; explorer: Explorer; onclose: () => void } = $props();
</script>

<div style:--colour={conditionColour(subject.index)}>
  <div class="title">
    <h2>End of the prompt</h2>
    <button class="icon" aria-label="Clear the selection" title="Escape" onclick={onclose}>×</button>
  </div>
  <div class="help"><ConditionLabel label={subject.tree.label} index={subject.index} /></div>
  <LinkRow offers={rootOffers(subject.source.tree)} requested={[explorer.modelOf(subject.source.tree)]} />
  {#if explorer.editable}<NodeActions {subject} id={0} {explorer} />{/if}
</div>

<style>
  .title {
    display: flex;
    justify-content: space-between;
  }
</style>
