<!-- @component The rows as one list, which the arrows walk. Only those near the screen are drawn. -->
<script lang="ts">
  import { listedFigure } from "../../layout/table/row-figures";
  import { hasSeveralTextColumns, mostPlottedRows, type Row, type ScoredTable } from "../../layout/table/rows";
  import ShapeIcon from "../../../parts/view/ShapeIcon.svelte";
  import { shortModelName } from "../../../parts/view/conditions";
  import { createMeasure } from "../../../parts/view/measure-text";
  import type { TableDisplay } from "./display";
  import RegionText from "./RegionText.svelte";

  interface Props {
    table: ScoredTable;
    /** The places of the rows to list, in their order. */
    listed: number[];
    plotted: number[];
    /** Of the plotted rows. */
    colours: number[];
    display: TableDisplay;
    onchange: (change: Partial<TableDisplay>) => void;
  }
  const { table, listed, plotted, colours, display, onchange }: Props = $props();

  const rowHeight = 26;
  const spareRows = 10;
  /** The inspector has the other cells. */
  const mostLabelColumns = 4;
  const font = { size: 13, weight: 600 };
  const measure = createMeasure();
  const id = $props.id();

  let list: HTMLElement;
  let scrollTop = $state(0);
  let height = $state(0);

  const columns = $derived(table.labelColumns.slice(0, mostLabelColumns));
  // Texts from several columns cannot go under the name of one.
  const textHeading = $derived(hasSeveralTextColumns(table) ? "text" : table.roles.column || "text");
  const hasContexts = $derived(table.roles.context_column !== "");
  const canTick = $derived(display.picture === "plot");
  const chosenPlace = $derived(listed.indexOf(display.index));
  const rowsInSight = $derived(Math.floor(height / rowHeight));
  const drawnPlaces = $derived.by(() => {
    const first = Math.max(0, Math.floor(scrollTop / rowHeight) - spareRows);
    const near = listed.slice(first, first + rowsInSight + 2 * spareRows).map((_, index) => first + index);
    // A screen reader is told of the chosen row, wherever the list has been scrolled.
    return chosenPlace < 0 || near.includes(chosenPlace) ? near : [...near, chosenPlace];
  });

  const widthOf = (texts: string[], most: number) =>
    `${Math.ceil(Math.min(most, 2 + Math.max(...texts.map((text) => measure(text.slice(0, 40), font)))))}px`;
  const template = $derived.by(() => {
    const sample = [...table.rows.slice(0, 200), ...table.rows.slice(-20)];
    const cellsOf = (column: string) => [column, ...sample.map(({ cells }) => cells[column] ?? "")];
    return [
      widthOf(["line", String(table.rows.at(-1)?.line)], 60),
      ...columns.map((column) => `minmax(30px, ${widthOf(cellsOf(column), 160)})`),
      hasContexts ? "minmax(40px, 1fr)" : "",
      "minmax(220px, 3fr)",
      ...table.models.map((model) => `minmax(56px, ${widthOf([`${shortModelName(model)} ↓`, "0,000.00"], 160)})`),
    ].join(" ");
  });

  const figuresOf = ({ conditions }: Row) => conditions.map((each) => listedFigure(display.figure, each));

  export function focus() {
    list.focus();
  }

  $effect(() => {
    const top = Math.max(0, chosenPlace) * rowHeight;
    void listed;
    if (height) list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + rowHeight - height));
  });

  function toggle(index: number) {
    const { ticked } = display;
    const others = ticked.filter((other) => other !== index);
    onchange({ ticked: ticked.includes(index) ? others : [...others, index].slice(-mostPlottedRows) });
  }

  function sortBy(model: number) {
    onchange({ sort: display.sort === -model ? model : display.sort === model ? 0 : -model });
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const places: Partial<Record<string, number>> = {
      ArrowDown: chosenPlace + 1,
      ArrowUp: chosenPlace - 1,
      PageDown: chosenPlace + rowsInSight,
      PageUp: chosenPlace - rowsInSight,
      Home: 0,
      End: Infinity,
    };
    const place = places[event.key];
    if (place !== undefined)
      onchange({ index: listed[Math.max(0, Math.min(listed.length - 1, place))] ?? display.index });
    else if (event.key === " " && canTick) toggle(display.index);
    else return;
    event.preventDefault();
  }
</script>

<div class="rows" style:--template="{canTick ? '14px 12px' : ''} {template}" style:--row-height="{rowHeight}px">
  <div class="head">
    {#if canTick}<span></span><span></span>{/if}
    <span class="number">line</span>
    {#each columns as column (column)}<bdi title={column}>{column}</bdi>{/each}
    {#if hasContexts}<bdi>{table.roles.context_column}</bdi>{/if}
    <bdi>{textHeading}</bdi>
    {#each table.models as model, index (index)}
      {@const arrow = Math.abs(display.sort) === index + 1 ? (display.sort < 0 ? "↓" : "↑") : ""}
      <button class="number" title="Sort by {model}" aria-pressed={arrow !== ""} onclick={() => sortBy(index + 1)}>
        {shortModelName(model)}
        {arrow}
      </button>
    {/each}
  </div>
  <div
    class="list"
    role="listbox"
    tabindex="0"
    aria-label="Rows"
    aria-activedescendant={chosenPlace < 0 ? undefined : `${id}-${display.index}`}
    bind:this={list}
    bind:clientHeight={height}
    onscroll={() => (scrollTop = list.scrollTop)}
    {onkeydown}
  >
    <div role="presentation" style:height="{listed.length * rowHeight}px"></div>
    {#each drawnPlaces as place (place)}
      {@const index = listed[place] ?? 0}
      {@const row = table.rows[index]}
      {#if row}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list has the focus and the keys) -->
        <div
          id="{id}-{index}"
          role="option"
          aria-selected={index === display.index}
          aria-checked={canTick ? display.ticked.includes(index) : undefined}
          aria-posinset={place + 1}
          aria-setsize={listed.length}
          style:top="{place * rowHeight}px"
          onclick={({ target }) => {
            onchange({ index });
            if (target instanceof Element && target.matches(".tick")) toggle(index);
          }}
        >
          {#if canTick}
            <span class="tick" title="Plot this row"></span>
            <span
              >{#if plotted.includes(index)}<ShapeIcon index={colours[plotted.indexOf(index)] ?? 0} />{/if}</span
            >
          {/if}
          <span class="number muted">{row.line}</span>
          {#each columns as column (column)}<bdi>{row.cells[column]?.slice(0, 100)}</bdi>{/each}
          {#if hasContexts}<bdi class="muted">{row.context.slice(0, 300)}</bdi>{/if}
          <bdi><RegionText {row} /></bdi>
          {#each figuresOf(row) as figure, model (model)}<span class="number figure">{figure}</span>{/each}
        </div>
      {/if}
    {/each}
  </div>
</div>

<style>
  .rows {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    font-size: 13px;
  }
  .head,
  [role="option"] {
    display: grid;
    grid-template-columns: var(--template);
    align-items: center;
    column-gap: 12px;
    height: var(--row-height);
    padding: 0 var(--margin);
  }
  .head {
    flex: none;
    overflow: hidden;
    border-bottom: 1px solid var(--rule);
    color: var(--muted);
    font-size: 12px;
    font-weight: 500;
    scrollbar-gutter: stable;
  }
  .head button:is(:hover, [aria-pressed="true"]) {
    color: var(--ink);
  }
  .list {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    scrollbar-gutter: stable;
  }
  .list:focus-visible {
    outline-offset: -2px;
  }
  .list[aria-activedescendant] {
    outline: 0;
  }
  [role="option"] {
    position: absolute;
    inset-inline: 0;
    cursor: pointer;
  }
  [role="option"]:hover {
    background: var(--panel);
  }
  [role="option"][aria-selected="true"] {
    background: var(--tint);
  }
  .list:focus-visible [aria-selected="true"] {
    outline: 2px solid var(--ink);
    outline-offset: -2px;
  }
  bdi,
  button {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  bdi {
    text-align: left;
  }
  .number {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  .tick {
    position: relative;
    height: 14px;
    border: 1px solid var(--muted);
    border-radius: 3px;
    background: var(--paper);
  }
  /* Easier to hit than the box itself. */
  .tick::before {
    position: absolute;
    inset: -7px;
    content: "";
  }
  [aria-checked="true"] .tick {
    border-color: var(--ink);
    background: var(--ink);
  }
  [aria-checked="true"] .tick::after {
    position: absolute;
    inset: 1px 4px 3px;
    border: solid var(--paper);
    border-width: 0 2px 2px 0;
    content: "";
    rotate: 45deg;
  }
</style>
