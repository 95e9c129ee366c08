<!-- @component A document's warnings. Once dismissed, they come back only if they change. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { withControlNames } from "../../api/control-names";
  import Notice from "./Notice.svelte";

  /** `children` are buttons that remedy them. */
  const { warnings, children }: { warnings: string[]; children?: Snippet } = $props();
</script>

{#if warnings.length}
  {#key warnings.join()}
    <Notice kind="warning" dismissible>
      <div>
        {#each warnings as warning, index (index)}<p><b>Warning</b> {withControlNames(warning)}</p>{/each}
      </div>
      {@render children?.()}
    </Notice>
  {/key}
{/if}
