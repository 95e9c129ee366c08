<script lang="ts">
  import Notice from "./Notice.svelte";

  const { models, onrun }: { models: string[]; onrun: () => void } = $props();
</script>

<Notice>
  <p>
    This link asks for <b>{models.join(", ")}</b>. A model that is not on this machine is downloaded when you run it.
  </p>
  <button class="pill" onclick={onrun}>Run this link</button>
</Notice>
