<!-- @component Numbers with a column for each model. -->
<script lang="ts">
  import { shortModelName } from "../../../parts/view/conditions";

  interface Props {
    label: string;
    models: string[];
    lines: { name: string; help?: string; isBold?: boolean; values: string[] }[];
  }
  const { label, models, lines }: Props = $props();
</script>

<table aria-label={label}>
  <thead>
    <tr>
      <td></td>
      {#each models as model, index (index)}<th scope="col" title={model}>{shortModelName(model)}</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each lines as { name, help, isBold, values }, line (line)}
      <tr class={{ isBold }}>
        <th scope="row" title={help}><bdi>{name}</bdi></th>
        {#each values as value, index (index)}<td>{value}</td>{/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    padding: 1px 0 1px 10px;
    font-weight: inherit;
    text-align: right;
    vertical-align: baseline;
  }
  th {
    overflow-wrap: anywhere;
  }
  td {
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  [scope="col"] {
    color: var(--muted);
    font-size: 12px;
    vertical-align: bottom;
  }
  [scope="row"] {
    padding-left: 0;
    text-align: left;
  }
  .isBold {
    font-weight: 650;
  }
</style>
