<script lang="ts">
  import { copyText } from "./clipboard";

  const { label, text }: { label: string; text: () => string } = $props();

  let outcome = $state("");

  async function copy() {
    outcome = (await copyText(text())) ? "Copied" : "Not allowed";
  }

  $effect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => (outcome = ""), 2000);
    return () => clearTimeout(timer);
  });
</script>

<!-- The label keeps its room, so that the buttons beside it stay still. -->
<button class="pill" onclick={copy}>
  <span style:opacity={outcome ? 0 : 1}>{label}</span>
  <span aria-live="polite">{outcome}</span>
</button>

<style>
  button {
    display: inline-grid;
    justify-items: center;
    font-size: 12px;
  }
  span {
    grid-area: 1 / 1;
  }
</style>
