<!-- @component Asks for a file's encoding or sheet, or whether a list has a header. -->
<script lang="ts">
  import type { Problem } from "../api/types";
  import Readings from "../parts/notices/Readings.svelte";
  import Dialog from "./Dialog.svelte";

  const { problem, answer }: { problem: Problem; answer: (value: string | null) => void } = $props();

  const hints: Record<string, string> = {
    encoding: "Choose the encoding in which it reads rightly. Excel’s plain CSV is usually in windows-1252.",
    sheet: "Choose one.",
  };
</script>

<Dialog title="How should this file be read?" width={700} onclose={() => answer(null)}>
  <p><bdi>{problem.cause}</bdi> {hints[problem.field ?? ""] ?? ""}</p>
  {#if problem.choices}<Readings choices={problem.choices} onchoose={({ value }) => answer(value)} />{/if}
</Dialog>

<style>
  p {
    margin: 8px 0 12px;
  }
</style>
