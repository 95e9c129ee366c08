<script lang="ts">
  import { fields } from "../../api/generated/fields";
  import type { ServerRequest } from "../../api/servers";
  import OptionRow from "../../parts/form/OptionRow.svelte";
  import type { Outcome, ServerDirectory } from "../../parts/state/server-directory.svelte";
  import OutcomeLines from "./OutcomeLines.svelte";

  const { directory }: { directory: ServerDirectory } = $props();

  const { parallel, timeout, hosted } = fields.ServerRequest;
  const blank: ServerRequest = {
    name: "",
    url: "",
    key_env: "",
    parallel: parallel.default,
    timeout: timeout.default,
    hosted: hosted.default,
  };
  const rareOptions = [
    ["parallel", "Parallel requests"],
    ["timeout", "Time-out"],
    ["hosted", "Hosted"],
  ] as const;
  const id = $props.id();

  let form = $state({ ...blank });
  let showsOptions = $state(false);
  let busy = $state(false);
  let outcome = $state.raw<Outcome | null>(null);
  const replaces = $derived(!busy && directory.entries.some(({ name }) => name === form.name));

  function choosePreset(chosen: string) {
    const preset = directory.presets.find(({ url }) => url === chosen);
    Object.assign(form, { name: preset?.name ?? "", url: preset?.url ?? "", key_env: preset?.key_env ?? "" });
  }

  async function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (busy) return;
    [busy, outcome] = [true, null];
    outcome = await directory.change("add", { ...form, url: form.url.trim() });
    busy = false;
    if (!outcome.error) form = { ...blank };
  }
</script>

<form aria-labelledby="{id}-title" autocomplete="off" spellcheck="false" {onsubmit}>
  <h3 id="{id}-title">Add a server</h3>
  <div class="fields">
    <label for="{id}-preset">Preset</label>
    <select
      id="{id}-preset"
      class="box small"
      bind:value={() => directory.presets.find(({ url }) => url === form.url)?.url ?? "", choosePreset}
    >
      <option value="">None</option>
      {#each directory.presets as { name, url } (name)}<option value={url}>{name}</option>{/each}
    </select>
    <label for="{id}-url">URL</label>
    <input id="{id}-url" class="box small" required placeholder="http://host:port" bind:value={form.url} />
    <label for="{id}-name">Name</label>
    <input
      id="{id}-name"
      class="box small"
      required
      placeholder="lab, for models named lab:model"
      bind:value={form.name}
    />
    <label for="{id}-key">Key’s variable</label>
    <!-- The pattern keeps a pasted key from being sent. -->
    <input
      id="{id}-key"
      class="box small"
      pattern="[A-Z_][A-Z0-9_]*"
      title="The name of an environment variable, in capitals"
      placeholder="None, or such as OTHERWORDS_LAB_KEY"
      aria-describedby="{id}-key-help"
      bind:value={form.key_env}
    />
    <p class="help" id="{id}-key-help">
      The name of an environment variable, never the key itself: a preset’s own, or one that begins with OTHERWORDS_.
      Set it before starting otherwords.
    </p>
  </div>
  <details bind:open={showsOptions}>
    <summary class="muted">Options</summary>
    <div class="options">
      {#each rareOptions as [name, label] (name)}
        <OptionRow
          {label}
          field={fields.ServerRequest[name]}
          bind:value={form[name]}
          oninvalid={() => (showsOptions = true)}
        />
      {/each}
    </div>
  </details>
  <OutcomeLines {outcome} />
  <div class="end">
    <p class="help">Adding contacts the server to list its models, and probes the model if there is only one.</p>
    <button class="box small">{busy ? "Contacting…" : replaces ? `Replace ${form.name}` : "Add"}</button>
  </div>
</form>

<style>
  form {
    padding-top: 14px;
    border-top: 1px solid var(--rule);
  }
  h3 {
    font-size: 15px;
    font-weight: 600;
  }
  .fields {
    display: grid;
    grid-template-columns: 122px minmax(0, 1fr);
    align-items: center;
    gap: 6px 12px;
    margin: 10px 0 6px;
  }
  label {
    font-weight: 500;
  }
  .fields .help {
    grid-column: 2;
  }
  summary {
    width: fit-content;
    font-size: 13px;
    cursor: pointer;
  }
  .options {
    display: grid;
    gap: 10px;
    margin-top: 8px;
  }
  .end {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 16px;
    margin-top: 10px;
  }
  .end .box {
    padding: 0 14px;
    font-weight: 600;
  }
</style>
