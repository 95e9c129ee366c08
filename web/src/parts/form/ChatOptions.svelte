<script lang="ts">
  import { fields } from "../../api/generated/fields";
  import type { ChatSettings } from "../../api/types";
  import PromptField from "./PromptField.svelte";

  let { form = $bindable(), help = fields.TreeRequest.chat.description }: { form: ChatSettings; help?: string } =
    $props();

  const texts = [
    { name: "system", label: "System message", hint: "The template’s own, if it has one" },
    { name: "prefill", label: "Prefill", hint: "The first words of the assistant’s reply" },
  ] as const;
  const id = $props.id();

  /** `auto` and not `on`, which is an error for a model with no template. */
  function write(name: "system" | "prefill", text: string) {
    form[name] = text;
    if (text && form.chat === "off") form.chat = "auto";
  }
</script>

<div class="chat">
  <div class="switch">
    <label for="{id}chat">Chat</label>
    <select id="{id}chat" class="box small" aria-describedby="{id}help" bind:value={form.chat}>
      {#each fields.TreeRequest.chat.enum as value (value)}<option>{value}</option>{/each}
    </select>
    <p class="help" id="{id}help">{help}</p>
  </div>
  {#each texts as { name, label, hint } (name)}
    <div>
      <label for={id + name}>
        {label}
        {#if form[name] && form.chat === "off"}<span class="help">not sent while chat is off</span>{/if}
      </label>
      <PromptField
        id={id + name}
        {label}
        {hint}
        small
        continued={name === "prefill"}
        bind:value={() => form[name], (text) => write(name, text)}
      />
    </div>
  {/each}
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
    gap: 8px;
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
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    font-weight: 500;
  }
  div:not(.switch) > label {
    margin-bottom: 3px;
  }
</style>
