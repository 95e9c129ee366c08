<!-- @component The Summary, and the kind's own views. Each draws these tabs anew, so they hand the focus on. -->
<script lang="ts" module>
  let wasUsed = false;
</script>

<script lang="ts" generics="View extends string">
  import Choice from "../../parts/view/Choice.svelte";

  interface Props {
    views: [View, string][];
    /** Null for the Summary. */
    current: View | null;
    onchoose: (view: View | null) => void;
  }
  const { views, current, onchoose }: Props = $props();

  function choose(view: View | null) {
    wasUsed = view !== current;
    onchoose(view);
    requestAnimationFrame(() => (wasUsed = false));
  }

  function takeFocus(tabs: HTMLElement) {
    if (wasUsed) tabs.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  }
</script>

<div {@attach takeFocus}>
  <Choice label="View" options={[[null, "Summary"], ...views]} bind:value={() => current, choose} />
</div>

<style>
  div {
    font-weight: 600;
  }
</style>
