<script lang="ts">
  import { tick } from "svelte";
  import type { RunChange, RunSummary } from "../../api/history";
  import { counted } from "../../parts/layout/numbers";
  import { proseGlyphs } from "../../parts/layout/glyphs";
  import { shortModelName } from "../../parts/view/conditions";
  import Glyphs from "../../parts/view/Glyphs.svelte";
  import { labelOfKind } from "../../parts/kinds";
  import RunVersions from "./RunVersions.svelte";

  interface Props {
    run: RunSummary;
    isCurrent: boolean;
    isDeleted: boolean;
    onopen: (event: MouseEvent, version?: number) => void;
    onchange: (change: RunChange) => Promise<void>;
  }
  const { run, isCurrent, isDeleted, onopen, onchange }: Props = $props();

  const icons = {
    versions: "M8 2.5a5.5 5.5 0 1 1-5.5 5.5M2.5 2.8v2.5H5M2.7 5.3A5.6 5.6 0 0 1 8 2.5M8 5v3.2l2 1.3",
    rename: "M3 13l.7-3L11 2.7 13.3 5 6 12.3zM9.5 4.2l2.3 2.3",
    pin: "M5.5 2.5h5l-.5 4 2 3H4l2-3zM8 9.5V14",
    delete: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
  };
  const title = $derived(proseGlyphs((run.name ?? run.title).slice(0, 120)));
  const when = $derived.by(() => {
    const date = new Date(run.updated_at);
    const isToday = date.toDateString() === new Date().toDateString();
    return date.toLocaleString(undefined, isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
  });
  const models = $derived(run.models.split(", ").map(shortModelName).join(", "));
  let row: HTMLElement;
  let showsVersions = $state(false);
  let isNaming = $state(false);

  /** Each of these changes replaces the control that had the focus. */
  async function focus(selector: string) {
    await tick();
    row.querySelector<HTMLElement>(selector)?.focus();
  }

  async function setDeleted(deleted: boolean) {
    await onchange({ deleted });
    await focus("a, button");
  }

  function finishNaming(name: string | null) {
    if (!isNaming) return;
    isNaming = false;
    if (name !== null && name.trim() !== (run.name ?? "")) void onchange({ name: name.trim() });
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    // Escape would close the panel too.
    event.preventDefault();
    finishNaming(event.key === "Enter" ? event.currentTarget.value : null);
    void focus("a");
  }
</script>

{#snippet action(label: string, path: string, onclick: () => void, pressed?: boolean)}
  <button class="icon" aria-label={label} title={label} aria-pressed={pressed} {onclick}>
    <svg viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg>
  </button>
{/snippet}

<li bind:this={row} class={{ isCurrent }}>
  {#if isDeleted}
    <p class="muted">Deleted <bdi><Glyphs glyphs={title} /></bdi></p>
    <button class="pill" onclick={() => setDeleted(false)}>Undo</button>
  {:else if isNaming}
    <input
      class="box small"
      aria-label="Name"
      dir="auto"
      maxlength="200"
      value={run.name ?? ""}
      placeholder={run.title}
      {onkeydown}
      onblur={({ currentTarget }) => finishNaming(currentTarget.value)}
      {@attach (input) => (input.focus(), input.select())}
    />
  {:else}
    <a href="#run/{run.id}" aria-current={isCurrent} title={run.title} onclick={onopen}>
      <bdi class={{ named: run.name }}><Glyphs glyphs={title} /></bdi>
      {#if run.details}<bdi class="help"><Glyphs glyphs={proseGlyphs(run.details)} /></bdi>{/if}
      <span class="help"
        >{[labelOfKind(run.kind), models, when, run.earlier_versions && `${run.earlier_versions + 1} versions`]
          .filter(Boolean)
          .join(" · ")}</span
      >
    </a>
    {@render action("Rename", icons.rename, () => (isNaming = true))}
    {#if run.earlier_versions}
      {@render action(
        counted(run.earlier_versions, "earlier version"),
        icons.versions,
        () => (showsVersions = !showsVersions),
        showsVersions,
      )}
    {/if}
    {@render action("Delete", icons.delete, () => setDeleted(true))}
    {@render action("Pin", icons.pin, () => onchange({ pinned: !run.pinned }), run.pinned)}
  {/if}
</li>
{#if showsVersions && !isDeleted}<RunVersions {run} {onopen} />{/if}

<style>
  li {
    display: flex;
    align-items: center;
    gap: 2px;
    height: 52px;
    padding: 0 8px;
    border-radius: 6px;
  }
  li:hover {
    background: var(--panel);
  }
  li.isCurrent {
    background: var(--tint);
  }
  a,
  p,
  input {
    flex: 1;
    min-width: 0;
    margin-right: 6px;
  }
  a {
    color: inherit;
    text-decoration: none;
  }
  a > *,
  p {
    display: block;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .named {
    font-weight: 600;
  }
  .icon {
    padding: 4px;
  }
  @media (hover) {
    li:not(:hover, :focus-within) .icon:not([aria-pressed="true"]) {
      opacity: 0;
    }
  }
  svg {
    display: block;
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
    stroke-width: 1.2;
  }
  [aria-pressed="true"] svg {
    color: var(--ink);
  }

  [aria-label="Pin"][aria-pressed="true"] svg {
    fill: currentColor;
  }
</style>
