<script lang="ts">
  import { viewLabels, type ViewName } from "./views";
  import type { Desk } from "./workspace/desk.svelte";

  const { desk }: { desk: Desk } = $props();

  const current = $derived(desk.current?.journal.entry.view);

  function choose(event: MouseEvent, view: ViewName) {
    // With a modifier, the browser opens the link elsewhere.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void desk.choose(view);
  }
</script>

<header>
  <h1><a href="#{current ?? ''}">otherwords</a></h1>
  <nav aria-label="Views">
    {#each Object.keys(viewLabels) as ViewName[] as view (view)}
      <a href="#{view}" aria-current={view === current ? "page" : undefined} onclick={(event) => choose(event, view)}
        >{viewLabels[view]}</a
      >
    {/each}
  </nav>
</header>

<style>
  header {
    display: flex;
    flex: none;
    gap: 36px;
    height: 44px;
    padding: 0 var(--gutter);
    border-bottom: 1px solid var(--rule);
    line-height: 43px;
  }
  h1 {
    font-size: 15px;
  }
  a {
    color: inherit;
    text-decoration: none;
  }
  nav {
    display: flex;
    gap: 24px;
  }
  nav a:not([aria-current], :hover) {
    color: var(--muted);
  }
  [aria-current] {
    margin-bottom: -1px;
    border-bottom: 2px solid;
    font-weight: 600;
  }
</style>
