<!-- @component Says whether a prompt that came as token ids is still sent as those. -->
<script lang="ts">
  import { counted } from "../layout/numbers";

  interface Props {
    /** How many ids are sent. Null once none are. */
    tokens: number | null;
    what?: string;
    ondrop: () => void;
  }
  const { tokens, what = "Prompt", ondrop }: Props = $props();
</script>

<span
  class={["pill", { exact: tokens !== null }]}
  title={tokens === null
    ? "The text is tokenized afresh, so probabilities may differ from those of the view that it came from."
    : "The model reads the very tokens of the view or document that this came from, so probabilities agree."}
>
  {#if tokens === null}
    <b>Edited</b> <span class="muted">now read as ordinary text</span>
  {:else}
    <b>{what} of {counted(tokens, "exact token")}</b> <span class="muted">from another view</span>
  {/if}
  <button type="button" class="icon" aria-label={tokens === null ? "Dismiss" : "Read it as text"} onclick={ondrop}
    >×</button
  >
</span>

<style>
  .pill {
    padding-right: 2px;
  }
  .exact {
    border-color: var(--ink);
  }
  b {
    font-weight: 600;
  }
  .icon {
    width: 20px;
    height: 20px;
    border-radius: 50%;
  }
</style>
