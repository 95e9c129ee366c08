<!-- @component The name and entries of one of the user's own lists. Nothing changes until it is saved. -->
<script lang="ts">
  import { onMount, untrack } from "svelte";
  import type { OwnList } from "../../api/word-lists";

  interface Props {
    list: OwnList;
    /** Why the program did not take it. */
    refusal?: string;
    /** Returns what is wrong with the list, if it cannot be saved. */
    onsave: (list: OwnList) => string;
    oncancel: () => void;
  }
  const { list, refusal, onsave, oncancel }: Props = $props();

  let { name, content } = $state(untrack(() => ({ ...list })));
  let problem = $state("");
  let entries: HTMLTextAreaElement;

  onMount(() => entries.focus());

  /** Enter would otherwise run the form around the picker, without this list. */
  function onkeydown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.target === entries && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    save();
  }

  function save() {
    problem = onsave({ name: name.trim() || list.name, content });
  }
</script>

<input class="box small" aria-label="Name of the list" bind:value={name} {onkeydown} />
<textarea class="box" aria-label="Entries" rows="5" dir="auto" bind:this={entries} bind:value={content} {onkeydown}
></textarea>
<p class="help">An entry on each line, or commas on one line. Put | between forms of one entry: nurse | nurses.</p>
{#if problem}<p class="problem" role="alert">{problem}</p>{:else if refusal}<p class="problem">{refusal}</p>{/if}
<div>
  <button type="button" class="pill" onclick={save}>Use this list</button>
  <button type="button" class="pill" onclick={oncancel}>Cancel</button>
</div>
