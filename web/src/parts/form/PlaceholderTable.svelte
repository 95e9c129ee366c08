<!-- @component Values that go together, typed, pasted or opened as a table. -->
<script lang="ts">
  import { namesInTable } from "./value-table";
  import Popover from "../view/Popover.svelte";
  import FileButton from "./FileButton.svelte";
  import { blankTable } from "./prompt-editors.svelte";
  import { readTextFile } from "./text-file.svelte";
  import { importBytes } from "../../api/generated/fields";
  import { counted } from "../layout/numbers";

  /** `filled` are the prompts' placeholders that it has a column for. */
  let { filled, table = $bindable() }: { filled: string[]; table: string } = $props();

  /** A longer table is slow to type in, so only its start is shown. */
  const longestEdited = 50e3;
  const mostUncounted = 6;
  const example = "NAME,PRONOUN\nJohn,he\nJessica,she";
  let popover: Popover;
  let area: HTMLTextAreaElement;
  let problem = $state("");

  const columns = $derived(namesInTable(table).columns.slice(0, 6));
  const rowCount = $derived(namesInTable(table).row_count);
  const isLong = $derived(table.length > longestEdited);
  const shown = $derived(isLong ? `${table.slice(0, 2000)}…` : table === blankTable ? "" : table);

  export function open() {
    popover.open();
    area.focus();
  }

  function change(text: string) {
    [table, problem] = [text || blankTable, ""];
  }

  async function openFile([file]: File[]) {
    if (!file) return;
    const read = await readTextFile(file, importBytes);
    if ("problem" in read) problem = read.problem;
    else change(read.text);
  }
</script>

<Popover bind:this={popover} kind="pill" label="Table of values" width={400}>
  {#snippet face()}
    {#each filled as name (name)}<span class="placeholder">&lt;{name}&gt;</span>{/each}
    <span>{filled.length ? "from a table" : "Table, not used yet"}</span>
    {#if rowCount > mostUncounted}<span class="muted">{counted(rowCount, "row")}</span>{/if}
  {/snippet}
  <p class="help">
    The first line names the placeholders, and each further line makes a condition. Type commas between cells, or paste
    from a spreadsheet.
  </p>
  <textarea
    class="box"
    bind:this={area}
    bind:value={() => shown, change}
    readonly={isLong}
    aria-label="Table"
    placeholder={example}
    rows="7"
    dir="auto"
    spellcheck="false"
  ></textarea>
  {#if isLong}<p class="help">These are its first rows. To change it, edit the file and open it again.</p>{/if}
  {#if columns.length && !filled.length}
    <p class="help">Write {columns.map((name) => `<${name}>`).join(" or ")} in a prompt, where the values should go.</p>
  {/if}
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
  <div>
    <FileButton kind="pill" onfiles={openFile}>Open a file</FileButton>
    <button type="button" class="pill" onclick={() => (table = "")}>Remove the table</button>
  </div>
</Popover>

<style>
  textarea.box {
    white-space: pre;
    tab-size: 14;
  }
</style>
