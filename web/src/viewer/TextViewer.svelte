<script lang="ts">
  import type { ScoreDocument } from "../api/types";
  import { hasRows } from "../layout/text/table/rows";
  import TextProseViewer from "./TextProseViewer.svelte";
  import TextTableViewer from "./TextTableViewer.svelte";

  const { document, view }: { document: ScoreDocument; view: unknown } = $props();
</script>

{#if hasRows(document)}<TextTableViewer {document} {view} />{:else}<TextProseViewer {document} {view} />{/if}
