<script lang="ts">
  import type { ScoreDocument } from "../api/types";
  import { tableOf } from "../layout/text/table/rows";
  import { readDisplay } from "../views/text/table/display";
  import TableView from "../views/text/table/TableView.svelte";

  const { document, view }: { document: ScoreDocument; view: unknown } = $props();

  const table = $derived(tableOf(document));
  let display = $derived(readDisplay(view, table, document.request));
</script>

<TableView request={document.request} {table} {display} onchange={(change) => (display = { ...display, ...change })} />
