<script lang="ts">
  import type { ScoreDocument } from "../api/types";
  import { hasRows } from "./layout/table/rows";
  import TextProseViewer from "./ProseViewer.svelte";
  import TextTableViewer from "./TableViewer.svelte";

  const { document, view }: { document: ScoreDocument; view: unknown } = $props();
</script>

{#if hasRows(document)}<TextTableViewer {document} {view} />{:else}<TextProseViewer {document} {view} />{/if}
