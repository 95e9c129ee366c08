<!-- @component A row's text on one line, with its region in bold. -->
<script lang="ts">
  import { Offsets } from "../../../parts/layout/offsets";
  import type { Row } from "../../layout/table/rows";

  const { row }: { row: Row } = $props();

  /** More than any screen has room for. */
  const mostShown = 600;
  const text = $derived(row.text.slice(0, mostShown));
  const { from, to } = $derived(new Offsets(text).span(row.conditions[0]?.region ?? { start: 0, end: 0 }));
</script>

{text.slice(0, from)}<b>{text.slice(from, to)}</b>{text.slice(to)}

<style>
  b {
    font-weight: 650;
  }
</style>
