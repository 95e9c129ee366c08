<!-- @component The turns that come before the prompt, such as few-shot examples. -->
<script lang="ts">
  import { tick } from "svelte";
  import type { ChatText, Message } from "../../api/types";
  import { conversationsOf, messagesField, parseMessages, roles } from "./conversations";
  import FileButton from "./FileButton.svelte";
  import PromptField from "./PromptField.svelte";
  import { readTextFile } from "./text-file.svelte";

  interface Props {
    messages: ChatText["messages"];
    /** Whether the view can compare conversations. */
    compares: boolean;
  }
  let { messages = $bindable(), compares }: Props = $props();

  let problem = $state("");
  let editor: HTMLElement;
  const all = $derived(conversationsOf({ messages }));
  const written = $derived(all.filter((turns) => turns.length));
  const alsoWithout = $derived(written.length > 0 && written.length < all.length);

  function write(conversations: Message[][], without = alsoWithout) {
    const kept = conversations.filter((turns) => turns.length).slice(0, compares ? undefined : 1);
    messages = messagesField(compares && without && kept.length ? [[], ...kept] : kept);
    problem = "";
  }

  function change(index: number, edit: (turns: Message[]) => Message[]) {
    write(written.toSpliced(index, 1, edit(written[index] ?? [])));
  }

  /** A user's turn and the assistant's, since the prompt is the last turn of the user. */
  async function addExchange(index: number) {
    change(index, (turns) => [...turns, { role: "user", content: "" }, { role: "assistant", content: "" }]);
    await tick();
    [...(editor.querySelectorAll("ol")[index]?.querySelectorAll("textarea") ?? [])].at(-2)?.focus();
  }

  async function openFile([file]: File[]) {
    if (!file) return;
    const read = await readTextFile(file);
    const parsed = "text" in read ? parseMessages(read.text) : null;
    const found = parsed && conversationsOf({ messages: parsed });
    if (found) write(found, alsoWithout || found.some((turns) => !turns.length));
    else if ("problem" in read) problem = read.problem;
    else problem = `${file.name} is not a JSON list of turns such as {"role": "user", "content": "Hello"}.`;
  }
</script>

<div class="editor" role="group" aria-label="Conversation" bind:this={editor}>
  <p>Conversation <span class="help">Examples or earlier turns. They come before the prompt.</span></p>
  {#each written as turns, index (index)}
    {@const of = written.length > 1 ? ` of conversation ${index + 1}` : ""}
    <ol aria-label="Turns{of}">
      {#each turns as turn, place (place)}
        <li>
          <select
            class="box small"
            aria-label="Role of turn {place + 1}{of}"
            bind:value={() => turn.role, (role) => change(index, (turns) => turns.with(place, { ...turn, role }))}
          >
            {#each roles as role (role)}<option>{role}</option>{/each}
          </select>
          <PromptField
            label="Turn {place + 1}{of}"
            hint=""
            small
            continued={false}
            bind:value={
              () => turn.content, (content) => change(index, (turns) => turns.with(place, { ...turn, content }))
            }
            onremove={() => change(index, (turns) => turns.toSpliced(place, 1))}
          />
        </li>
      {/each}
    </ol>
    {#if index < written.length - 1}
      <div class="buttons">
        <button type="button" class="pill" onclick={() => addExchange(index)}>+ Exchange</button>
      </div>
    {/if}
  {/each}
  <div class="buttons">
    <button type="button" class="pill" onclick={() => addExchange(Math.max(0, written.length - 1))}>+ Exchange</button>
    {#if compares && written.length}
      <button
        type="button"
        class="pill"
        title="A copy of the last, to compare"
        onclick={() => write([...written, ...written.slice(-1)])}
      >
        + Another
      </button>
    {/if}
    <FileButton kind="pill" accept=".json" onfiles={openFile}>Open JSON</FileButton>
  </div>
  {#if compares && written.length}
    <label
      ><input type="checkbox" bind:checked={() => alsoWithout, (without) => write(written, without)} /> Compare with and without</label
    >
  {/if}
  {#if problem}<p class="problem" role="alert">{problem}</p>{/if}
</div>

<style>
  .editor,
  ol {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 5px;
  }
  p:first-child {
    font-weight: 500;
  }
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: start;
    gap: 5px;
  }
  li :global(.icon) {
    margin: 2px;
  }
  select.box {
    padding: 0 2px;
    font-size: 13px;
  }
  .buttons {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }
</style>
