<!-- @component A run's error and warnings. -->
<script lang="ts">
  import type { ComponentProps, Snippet } from "svelte";
  import type { Problem } from "../../api/types";
  import Notice from "./Notice.svelte";
  import ProblemNotice from "./ProblemNotice.svelte";
  import Warnings from "./Warnings.svelte";

  interface Props extends Pick<ComponentProps<typeof ProblemNotice>, "onallow" | "onchat"> {
    problem: Problem | null | undefined;
    warnings: string[];
    whenStopped: string;
    /** Buttons that remedy the warnings. */
    children: Snippet;
  }
  const { problem, warnings, whenStopped, onallow, onchat, children }: Props = $props();
</script>

{#if problem?.code === "cancelled"}
  <Notice><p>{whenStopped}</p></Notice>
{:else if problem}
  <ProblemNotice {problem} {onallow} {onchat} />
{/if}

<Warnings {warnings} {children} />
