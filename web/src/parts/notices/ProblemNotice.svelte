<!-- @component Why a run failed or was refused, with a button where there is a remedy. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Allowance } from "../../api/servers";
  import type { Problem } from "../../api/types";
  import { counted } from "../layout/numbers";
  import Notice from "./Notice.svelte";
  import { onlyChoice } from "../../api/run-status";

  interface Props {
    problem: Problem;
    /** Repeats the request that was refused, whatever the form says by now. */
    onallow: (allowance: Allowance) => void;
    onchat?: (chat: "on" | "off") => void;
    /** Follows an error's message. */
    children?: Snippet;
  }
  const { problem, onallow, onchat, children }: Props = $props();

  const needed = $derived(Number(onlyChoice(problem, "max_requests")));
  const chat = $derived((["on", "off"] as const).find((chat) => onlyChoice(problem, "chat") === chat));
</script>

{#if needed}
  <Notice kind="warning">
    <p>This run needs up to {counted(needed, "request")} to a hosted service, which may charge for each.</p>
    <button class="pill" onclick={() => onallow({ max_requests: needed })}>Allow {counted(needed, "request")}</button>
  </Notice>
{:else}
  <Notice kind="error">
    <p><b>Error</b> {problem.message}</p>
    {#if chat && onchat}<button class="pill" onclick={() => onchat(chat)}>Switch chat {chat} and run</button>{/if}
    {@render children?.()}
  </Notice>
{/if}
