<script lang="ts">
  import Dialog from "./Dialog.svelte";
  import type { Stranger } from "./server-trust.svelte";

  const { strangers, answer }: { strangers: Stranger[]; answer: (agrees: boolean) => void } = $props();
</script>

<Dialog title="Contact this server?" width={520} onclose={() => answer(false)}>
  {#each strangers as { model, url, recordedUrl } (model)}
    <p>
      The document names <b>{model}</b>.
      {#if !url}
        No server of that name is registered here{recordedUrl ? `; the document used ${recordedUrl}` : ""}. If you trust
        it, add it under Servers in the model picker.
      {:else if model.includes("://")}
        Running it sends your text to <b>{url}</b>, which is not registered here.
      {:else}
        Here that server is at <b>{url}</b>, and the document used {recordedUrl ?? "an unknown address"}.
      {/if}
    </p>
  {/each}
  <div>
    <button class="box" onclick={() => answer(false)}>Cancel</button>
    {#if strangers.every(({ url }) => url)}<button class="box" onclick={() => answer(true)}>Contact it</button>{/if}
  </div>
</Dialog>

<style>
  p {
    margin-top: 8px;
  }
  b {
    font-weight: 600;
  }
  div {
    display: flex;
    justify-content: end;
    gap: 8px;
    margin-top: 16px;
  }
</style>
