<script lang="ts">
  import type { ScoreDocument } from "../api/types";
  import { tableOf } from "./layout/table/rows";
  import { readDisplay } from "./view/table/display";
  import TableResult from "./view/table/TableResult.svelte";

  const { document, view }: { document: ScoreDocument; view: unknown } = $props();

  const table = $derived(tableOf(document));
  let display = $derived(readDisplay(view, table, document.request));
</script>

<TableResult {document} {table} {display} onchange={(change) => (display = { ...display, ...change })} />
