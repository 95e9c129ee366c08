<!-- @component Searches the whole text, for plain text in any case. -->
<script lang="ts">
  import {
    closeSearchPanel,
    findNext,
    findPrevious,
    getSearchQuery,
    SearchQuery,
    setSearchQuery,
  } from "@codemirror/search";
  import type { EditorState } from "@codemirror/state";
  import { EditorView, runScopeHandlers } from "@codemirror/view";
  import type { Stretch } from "../layout/walk";

  const { view, currentState }: { view: EditorView; currentState: () => EditorState } = $props();

  const mostCounted = 10_000;
  /** CodeMirror gives the focus to the field that has this. */
  const mainField = { "main-field": "true" };

  function matchesOf(query: SearchQuery, text: EditorState["doc"], from: number, most: number): Stretch[] {
    if (!query.valid) return [];
    const cursor = query.getCursor(text, from);
    const found: Stretch[] = [];
    for (let next = cursor.next(); !next.done && found.length < most; next = cursor.next()) found.push(next.value);
    return found;
  }

  const query = $derived(getSearchQuery(currentState()));
  const text = $derived(currentState().doc);
  const matches = $derived(matchesOf(query, text, 0, mostCounted));
  const tally = $derived.by(() => {
    if (!matches.length) return query.valid ? "No match" : "";
    const selected = currentState().selection.main;
    const place = matches.findIndex(({ from, to }) => from === selected.from && to === selected.to) + 1;
    const total = matches.length.toLocaleString("en") + (matches.length === mostCounted ? "+" : "");
    return place ? `${place.toLocaleString("en")} of ${total}` : `${total} found`;
  });

  /** Stays on the present match for as long as it matches. */
  function searchFor(search: string) {
    const wanted = new SearchQuery({ search, literal: true });
    view.dispatch({ effects: setSearchQuery.of(wanted) });
    const first = matches.length ? (matchesOf(wanted, text, view.state.selection.main.from, 1)[0] ?? matches[0]) : null;
    if (!first) return;
    const effects = EditorView.scrollIntoView(first.from, { yMargin: 80 });
    view.dispatch({ selection: { anchor: first.from, head: first.to }, effects });
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (runScopeHandlers(view, event, "search-panel")) event.preventDefault();
    else if (event.key === "Enter" && event.target instanceof HTMLInputElement && !event.ctrlKey && !event.metaKey)
      (event.shiftKey ? findPrevious : findNext)(view);
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (the keys come from the field and the buttons) -->
<div class="box small" role="search" {onkeydown}>
  <input
    {...mainField}
    aria-label="Search the text"
    placeholder="Search the text"
    dir="auto"
    spellcheck="false"
    value={query.search}
    oninput={({ currentTarget }) => searchFor(currentTarget.value)}
  />
  <span class="help" aria-live="polite">{tally}</span>
  <button
    class="icon"
    aria-label="Previous match"
    data-repeats
    title="Shift+Enter"
    disabled={!matches.length}
    onclick={() => findPrevious(view)}>↑</button
  >
  <button
    class="icon"
    aria-label="Next match"
    data-repeats
    title="Enter"
    disabled={!matches.length}
    onclick={() => findNext(view)}>↓</button
  >
  <button class="icon" aria-label="Close the search" title="Escape" onclick={() => closeSearchPanel(view)}>×</button>
</div>

<style>
  .box.small {
    gap: 0;
    width: 340px;
    padding-right: 3px;
  }
  .box:has(input:focus) {
    border-color: var(--ink);
  }
  input {
    flex: 1;
    min-width: 0;
    padding: 0;
    border: 0;
    outline: 0;
    background: none;
  }
  span {
    margin: 0 6px;
    font-variant-numeric: tabular-nums;
  }
</style>
