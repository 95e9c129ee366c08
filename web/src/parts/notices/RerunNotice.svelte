<!-- @component Whether a reopened run came out the same. -->
<script lang="ts">
  import type { RerunVerdict } from "../../api/rerun";
  import { counted } from "../layout/numbers";
  import Notice from "./Notice.svelte";

  const { differing, rounded, revised, corrected }: RerunVerdict = $props();

  const named = $derived(
    differing.slice(0, 3).map((label) => `“${label.length > 40 ? `${label.slice(0, 40)}…` : label}”`),
  );
  const others = $derived(differing.length > named.length ? [counted(differing.length - named.length, "other")] : []);
</script>

<Notice kind={differing.length ? "warning" : undefined} dismissible>
  <p>
    {#if differing.length}
      <b>Not the same as before</b>
      <bdi>{new Intl.ListFormat("en").format([...named, ...others])}</bdi> came out differently. Back returns to the earlier
      result.
    {:else}
      <b>The same as before.</b>
      {rounded ? "Every token is equal, and every number to within 0.001." : "Every token and number is equal."}
    {/if}
    {#if revised.length}The revision of {revised.join(" and ")} has changed.{/if}
    {corrected.join(" ")}
  </p>
</Notice>
