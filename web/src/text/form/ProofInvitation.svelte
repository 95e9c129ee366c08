<!-- @component What an empty editor offers while proofreading. -->
<script lang="ts">
  const { onchoose }: { onchoose: (text: string) => void } = $props();

  const example = "The children has been very busy, and I beleive that their is more work then ever.";
</script>

<h2>Find the mistakes in a text</h2>
<p class="muted">Each is underlined as you write, with its correction beside it. Or try this one:</p>
<div><button class="example" onclick={() => onchoose(example)}>{example}</button></div>

<style>
  h2 {
    font-size: 22px;
    font-weight: 600;
    letter-spacing: -0.01em;
  }
  p {
    margin: 8px 0 16px;
  }
</style>
