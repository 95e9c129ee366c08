<!-- @component A mistake and its correction. An insertion or a deletion is shown with a word beside it. -->
<script lang="ts">
  import type { Text } from "@codemirror/state";
  import type { Mistake } from "../../layout/proof/mistakes";
  import { beforeAndAfter } from "../../layout/proof/wording";

  const { text, mistake }: { text: Text; mistake: Mistake } = $props();

  const [before, after] = $derived(beforeAndAfter(text, mistake));
</script>

<bdi>{before}</bdi> <span class="muted">→</span> <bdi class="after">{after}</bdi>

<style>
  .after {
    color: var(--remedy);
    font-weight: 550;
  }
</style>
