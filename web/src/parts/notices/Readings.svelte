<!-- @component The ways in which a file can be read, each with its first rows. -->
<script lang="ts">
  import type { Choices } from "../../api/types";
  import { counted } from "../layout/numbers";

  type Option = Choices["options"][number];
  const { choices, onchoose }: { choices: Choices; onchoose: (option: Option) => void } = $props();

  const separators: Record<string, string> = {
    lines: "One output on each line",
    "blank-lines": "Outputs between blank lines",
    separators: "Outputs between separators",
  };
  const labels: Record<string, ((option: Option) => string | undefined) | undefined> = {
    header: ({ value }) => (value === "yes" ? "It is the header" : "It is data"),
    parted_by: ({ value, outputs }) => `${separators[value] ?? value}, ${counted(outputs ?? 0, "output")}`,
    join_by: ({ value }) =>
      value ? `Join ${value === "*" ? "all rows" : `rows by ${value}`}` : "Score each row alone",
    region_mark: ({ value }) => (value ? `${value} marks regions` : "It is part of the text"),
    context_column: ({ values }) =>
      values ? `Score ${values[1] ?? ""} after ${values[0] ?? ""}` : "Score the texts alone",
  };
</script>

<ul>
  {#each choices.options as option (option.value)}
    <li>
      <button class="example" onclick={() => onchoose(option)}>
        <bdi>{labels[choices.field]?.(option) ?? option.value}</bdi><bdi class="help">{option.example}</bdi>
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px;
    padding: 3px;
    overflow: hidden auto;
    overflow-wrap: anywhere;
  }
  button {
    display: flex;
    flex-direction: column;
  }
  .help {
    margin-top: 4px;
    white-space: pre-line;
  }
</style>
