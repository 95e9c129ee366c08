<script lang="ts">
  import { fields } from "../../api/generated/fields";
  import type { ChatSettings, ChatText } from "../../api/types";
  import ConversationEditor from "./ConversationEditor.svelte";
  import { chatTextsOf, systemField, systemsOf } from "./conversations";
  import PromptField from "./PromptField.svelte";

  interface Props {
    form: ChatSettings;
    help?: string;
    /** Whether the view can compare system messages and conversations. */
    compares?: boolean;
  }
  let { form = $bindable(), help = fields.TreeRequest.chat.description, compares = true }: Props = $props();

  const id = $props.id();
  const systems = $derived(systemsOf(form));

  /** `auto` and not `on`, which is an error for a model with no template. */
  function write(change: Partial<ChatText>) {
    Object.assign(form, change);
    if (chatTextsOf(change).length && form.chat === "off") form.chat = "auto";
  }

  const writeSystems = (texts: string[]) => write({ system: systemField(texts) });
</script>

<div class="chat">
  <div class="switch">
    <label for="{id}chat">Chat</label>
    <select id="{id}chat" class="box small" aria-describedby="{id}help" bind:value={form.chat}>
      {#each fields.TreeRequest.chat.enum as value (value)}<option>{value}</option>{/each}
    </select>
    <p class="help" id="{id}help">{help}</p>
  </div>
  {#if form.chat === "off" && chatTextsOf(form).length}<p class="help">These are not sent while chat is off.</p>{/if}
  <div class="texts">
    <div class="heading">
      <label for="{id}system0">System message</label>
      {#if compares}
        <button type="button" class="help" onclick={() => writeSystems([...systems, ""])}>+ Another, to compare</button>
      {/if}
    </div>
    {#each systems as system, index (index)}
      <PromptField
        id="{id}system{index}"
        label={index ? `System message ${index + 1}` : "System message"}
        hint="The template’s own, if it has one"
        small
        continued={false}
        bind:value={() => system, (text) => writeSystems(systems.with(index, text))}
        onremove={systems.length > 1 ? () => writeSystems(systems.toSpliced(index, 1)) : undefined}
      />
    {/each}
  </div>
  <ConversationEditor {compares} bind:messages={() => form.messages, (messages) => write({ messages })} />
  <div class="texts">
    <label for="{id}prefill">Prefill</label>
    <PromptField
      id="{id}prefill"
      label="Prefill"
      hint="The first words of the assistant’s reply"
      small
      continued
      bind:value={() => form.prefill, (prefill) => write({ prefill })}
    />
  </div>
  {#if form.chat !== "off"}
    <div class="switch">
      <label for="{id}reasoning">Reasoning</label>
      <select id="{id}reasoning" class="box small" aria-describedby="{id}reasoning-help" bind:value={form.reasoning}>
        {#each fields.TreeRequest.reasoning.enum as value (value)}<option>{value}</option>{/each}
      </select>
      <p class="help" id="{id}reasoning-help">{fields.TreeRequest.reasoning.description}</p>
    </div>
  {/if}
</div>

<style>
  .chat {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
  }
  .chat:not(:last-child) {
    padding-bottom: 14px;
    border-bottom: 1px solid var(--rule);
  }
  .switch {
    display: grid;
    grid-template-columns: 1fr 100px;
    column-gap: 16px;
  }
  select {
    grid-area: 1 / 2 / 3;
  }
  label {
    font-weight: 500;
  }
  .texts {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
  }
  .heading {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
  }
  .heading button:hover {
    color: var(--ink);
  }
</style>
