<script lang="ts">
  import { treeFields } from "../api/tree-request";
  import { shortModelName } from "../views/conditions";
  import Popover from "../views/parts/Popover.svelte";

  let { models = $bindable() }: { models: string[] } = $props();

  const suggestions = [...treeFields.model.default, "distilbert/distilgpt2", "openai-community/gpt2-medium"];
  let popover: Popover;
  let typed = $state("");
  /** Models stay listed when they are unticked, so that they can be ticked again. */
  let added = $state<string[]>([]);
  const listed = $derived([...new Set([...suggestions, ...added, ...models])]);

  export function open() {
    popover.open();
  }

  function choose(chosen: string[]) {
    added = listed;
    models = chosen;
  }

  function use(model: string) {
    choose([model]);
    popover.close();
  }

  function takeTyped(action: (model: string) => void) {
    if (typed.trim()) action(typed.trim());
    typed = "";
  }

  function toggle(model: string) {
    choose(models.includes(model) ? models.filter((other) => other !== model) : [...models, model]);
  }
</script>

<Popover bind:this={popover} kind="box" label="Model" width={380}>
  {#snippet face()}
    <span class="name">{models.length > 1 ? `${models.length} models` : shortModelName(models[0] ?? "")}</span>
  {/snippet}
  <p class="help">Click a model to use it, or tick several to compare them.</p>
  <ul>
    {#each listed as model (model)}
      {@const chosen = models.includes(model)}
      <li>
        <input
          type="checkbox"
          aria-label="Compare {model}"
          checked={chosen}
          disabled={chosen && models.length === 1}
          onchange={() => toggle(model)}
        />
        <button type="button" class={["choice", { chosen }]} onclick={() => use(model)}>{model}</button>
      </li>
    {/each}
  </ul>
  <div class="other">
    <input
      class="box small"
      aria-label="Hub id or folder"
      placeholder="Hub id or folder"
      spellcheck="false"
      bind:value={typed}
      onkeydown={(event) => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        takeTyped(use);
      }}
    />
    <button type="button" class="box small" disabled={!typed.trim()} onclick={() => takeTyped(use)}>Use</button>
    <button type="button" class="box small" disabled={!typed.trim()} onclick={() => takeTyped(toggle)}>Add</button>
  </div>
  <p class="help">A model that is not on this machine is downloaded when you run it.</p>
</Popover>

<style>
  .name {
    max-width: 140px;
    overflow: hidden;
    font-weight: 500;
    text-overflow: ellipsis;
  }
  li,
  .other {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .choice {
    overflow-wrap: anywhere;
  }
  .chosen {
    font-weight: 600;
  }
  .other input {
    flex: 1;
    min-width: 0;
  }
</style>
