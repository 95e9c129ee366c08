<!-- @component Chooses word lists: built-in ones, and the user's own, typed or from a file. -->
<script lang="ts">
  import { fetchBuiltInLists, listName, type BuiltInList, type ChosenList, type OwnList } from "../../api/word-lists";
  import { counted } from "../layout/numbers";
  import Popover from "../view/Popover.svelte";
  import FileButton from "./FileButton.svelte";
  import { readTextFile } from "./text-file.svelte";
  import ListEditor from "./ListEditor.svelte";

  interface Props {
    /** It is replaced at each change, and never changed in place. */
    lists: ChosenList[];
    /** Why the last change was taken back, if it was. */
    refusal?: string;
  }

  let { lists = $bindable(), refusal }: Props = $props();

  /** A list is kept in the address, whose length browsers limit. */
  const largestListBytes = 200e3;

  let builtIn = $state.raw<BuiltInList[] | null>([]);
  let editing = $state.raw<OwnList | null>(null);
  let removed = $state.raw<OwnList | null>(null);
  let fileProblem = $state("");
  let lastAdded: OwnList | null = null;

  const own = $derived(lists.filter((list) => typeof list !== "string"));
  /** A link can name a list that does not exist, and it must be possible to untick it. */
  const unknown = $derived(
    lists.filter((list) => typeof list === "string").filter((name) => !builtIn?.some((list) => list.name === name)),
  );
  const without = (name: string) => lists.filter((list) => listName(list) !== name);

  // A list that was refused goes back into the editor.
  $effect(() => {
    if (!refusal || !lastAdded || own.some(({ content }) => content === lastAdded?.content)) return;
    [editing, lastAdded] = [lastAdded, null];
  });

  void fetchBuiltInLists().then((found) => (builtIn = found));

  function freeName(wanted: string, others: ChosenList[]): string {
    const taken = [...others.map(listName), ...(builtIn ?? []).map((list) => list.name)];
    let name = wanted;
    for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
    return name;
  }

  function add({ name, content }: OwnList, others: ChosenList[]): string {
    if (!/[^\s,|]/.test(content)) return `${name} has no entries. Put a word or phrase on each line.`;
    if (content.length > largestListBytes) return `${name} is too long for the page. Use it with --list in a terminal.`;
    lastAdded = { name: freeName(name, others), content };
    lists = [...others, lastAdded];
    editing = null;
    return "";
  }

  async function open([file]: File[]) {
    if (!file) return;
    const read = await readTextFile(file, largestListBytes, "list");
    fileProblem = "problem" in read ? read.problem : add({ name: file.name, content: read.text }, without(file.name));
  }
</script>

{#snippet tick(name: string, size: string, source: string)}
  <label>
    <input
      type="checkbox"
      checked={lists.includes(name)}
      onchange={({ currentTarget }) => (lists = [...without(name), ...(currentTarget.checked ? [name] : [])])}
    />
    <span><b>{name}</b> <span class="muted">{size}</span><span class="help">{source}</span></span>
  </label>
{/snippet}

<Popover kind="pill" label="Word lists" width={440}>
  {#snippet face()}
    <span class="muted">{lists.length ? "Word lists" : "+ Word lists"}</span>
    {#if lists.length}<span class="names">{lists.map(listName).join(", ")}</span>{/if}
  {/snippet}
  {#if editing}
    {@const replaced = editing.name}
    <ListEditor
      list={editing}
      {refusal}
      onsave={(list) => add(list, without(replaced))}
      oncancel={() => (editing = null)}
    />
  {:else}
    {#each builtIn ?? [] as { name, entries, source } (name)}
      {@render tick(name, counted(entries.length, "entry", "entries"), source)}
    {/each}
    {#each unknown as name (name)}{@render tick(name, "", "Named in the address.")}{/each}
    {#if !builtIn}<p class="help">The built-in lists could not be fetched. Reload the page to try again.</p>{/if}
    {#each own as list, index (index)}
      <div class="own">
        <span
          ><b>{list.name}</b><span class="help"
            >Your own: {list.content.slice(0, 200).trim().replace(/\n+/g, " · ")}</span
          ></span
        >
        <button type="button" class="pill" aria-label="Edit {list.name}" onclick={() => (editing = list)}>Edit</button>
        <button
          type="button"
          class="icon"
          aria-label="Remove {list.name}"
          onclick={() => ([lastAdded, removed, lists] = [null, list, without(list.name)])}>×</button
        >
      </div>
    {/each}
    {#if removed}
      {@const list = removed}
      <div class="own" role="status">
        <span class="muted">Removed <bdi>{list.name}</bdi></span>
        <button type="button" class="pill" onclick={() => ([fileProblem, removed] = [add(list, lists), null])}
          >Undo</button
        >
      </div>
    {/if}
    {#if fileProblem}<p class="problem" role="alert">{fileProblem}</p>{/if}
    <div>
      <button type="button" class="pill" onclick={() => (editing = { name: freeName("my list", lists), content: "" })}
        >Type a list</button
      >
      <FileButton kind="pill" onfiles={open}>Open a list</FileButton>
    </div>
  {/if}
</Popover>

<style>
  .names,
  .own .help {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .names {
    max-width: 220px;
  }
  label {
    display: flex;
    align-items: start;
    gap: 6px;
    cursor: pointer;
  }
  b {
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  .own {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto;
    align-items: center;
    gap: 6px;
    padding-left: 26px;
  }
</style>
