<script lang="ts">
  import { isOnServer } from "../../api/servers";
  import Notice from "./Notice.svelte";

  const { models, onrun }: { models: string[]; onrun: () => void } = $props();
</script>

<Notice>
  <p>
    This link asks for <b>{models.join(", ")}</b>.
    {#if models.some(isOnServer)}No server is contacted until you run it.{/if}
    {#if !models.every(isOnServer)}A model that is not on this machine is downloaded when you run it.{/if}
  </p>
  <button class="pill" onclick={onrun}>Run this link</button>
</Notice>
