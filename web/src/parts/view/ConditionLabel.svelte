<script lang="ts">
  import type { Snippet } from "svelte";
  import { proseGlyphs } from "../layout/glyphs";
  import { conditionColour } from "./conditions";
  import Glyphs from "./Glyphs.svelte";

  interface Props {
    label: string;
    /** Null for a condition that is not drawn, and so has no colour. */
    index: number | null;
    /** Takes the place of the round dot. */
    mark?: Snippet;
  }
  const { label, index, mark }: Props = $props();

  /** The setting or the last words of a long prompt may be all that tells two labels apart, so they are not what gets cut. */
  const setting = $derived((/(?<=.{30}) (· [^·]{1,24})$/.exec(label) ?? /(?<=.{40}) (\S.{0,19})$/u.exec(label))?.[1]);
  const name = $derived(setting ? label.slice(0, -setting.length - 1) : label);
</script>

<span class="condition" title={label}>
  {#if mark}
    {@render mark()}
  {:else}
    <span class="dot" style:background={index === null ? "var(--border)" : conditionColour(index)}></span>
  {/if}
  <bdi
    >{#if label}<Glyphs glyphs={proseGlyphs(name.length > 200 ? `${name.slice(0, 200)}…` : name)} />{:else}<i>(empty)</i
      >{/if}</bdi
  >
  {#if setting}<bdi class="setting">{setting}</bdi>{/if}
</span>

<style>
  .condition {
    display: flex;
    align-items: center;
    gap: 7px;
    min-width: 0;
  }
  .dot {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 50%;
  }
  bdi {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  /* Paper has no tooltip to give the rest. */
  :global(.on-paper) bdi {
    overflow-wrap: anywhere;
    white-space: normal;
  }
  .setting {
    flex: none;
    max-width: 70%;
    margin-left: -3px;
  }
  i {
    color: var(--muted);
    font-style: normal;
  }
</style>
