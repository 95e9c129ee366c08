<!-- @component Who runs the models, and where. -->
<script lang="ts">
  import { fields } from "../../api/generated/fields";
  import type { TreeRequest } from "../../api/types";
  import OptionRow from "./OptionRow.svelte";

  let { engine = $bindable(), device = $bindable() }: Pick<TreeRequest, "engine" | "device"> = $props();

  const usual = "auto";
  const deviceField = $derived({
    type: "string",
    description: "auto is the cpu, unless otherwords was started with another.",
    enum: [...new Set([usual, "cpu", "cuda", "mps", device || usual])],
  });
</script>

<OptionRow label="Engine" field={fields.TreeRequest.engine} bind:value={engine} />
<OptionRow
  label="Device"
  field={deviceField}
  bind:value={() => device || usual, (chosen) => (device = chosen === usual ? "" : String(chosen))}
/>
