<script lang="ts">
  import Examples from "../../parts/examples/Examples.svelte";
  import ImportButtons from "./ImportButtons.svelte";
</script>

<Examples view="samples" title="See many outputs at once">
  A model can answer one prompt in many ways. Here its outputs merge where they share words, so that the usual and the
  rare both show. Type a prompt above, or open a recorded run.
  {#snippet below()}
    <div class="import">
      <p>
        Or bring outputs from any model
        <span class="help">Drop or paste text, a table, JSON or an evaluation’s log. It stays on this machine.</span>
      </p>
      <ImportButtons />
    </div>
  {/snippet}
</Examples>

<style>
  .import {
    display: flex;
    align-items: center;
    gap: 8px;
    margin-top: 20px;
    padding: 16px;
    border: 1px dashed var(--line);
    border-radius: 8px;
  }
  p {
    flex: 1;
    font-size: 15px;
  }
</style>
