<script lang="ts">
  import { untrack } from "svelte";
  import { setGate } from "../api/gate";
  import { AnswersBench } from "../answers/state.svelte";
  import AnswersTab from "../answers/AnswersTab.svelte";
  import FileDrop from "./FileDrop.svelte";
  import Header from "./Header.svelte";
  import { ModelCatalog } from "../parts/state/model-catalog.svelte";
  import { SamplesBench } from "../samples/state.svelte";
  import SamplesTab from "../samples/SamplesTab.svelte";
  import ServersDialog from "./servers/ServersDialog.svelte";
  import { TextBench } from "../text/state.svelte";
  import TextTab from "../text/TextTab.svelte";
  import TreeTab from "../tree/TreeTab.svelte";
  import { TreeBench } from "../tree/state.svelte";
  import { provideWorkspace } from "../parts/links/workspace-context";
  import { Desk } from "./router.svelte";
  import DeskNotices from "./WorkspaceNotices.svelte";
  import Stage from "./Stage.svelte";
  import TrustDialog from "./TrustDialog.svelte";

  const catalog = new ModelCatalog();
  const desk = new Desk(catalog);
  const subject = $derived(desk.current?.subject?.slice(0, 60).trim());

  provideWorkspace(desk);
  setGate((models, signal) => desk.trust.allows(models, signal));
  void desk.followAddress();
  void catalog.refresh();

  const entryId = $derived(desk.current?.journal.entry.id);
  $effect(() => void (entryId && untrack(() => desk.rewriteAddress())));
</script>

<svelte:window onpopstate={() => desk.followAddress()} />
<svelte:head><title>{subject ? `${subject} · otherwords` : "otherwords"}</title></svelte:head>

<div class="shell">
  <Header {desk} />
  <DeskNotices {desk} />
  {#each desk.benches as bench (bench)}
    <Stage shown={bench === desk.current}>
      {#if bench instanceof TextBench}
        <TextTab {bench} />
      {:else if bench instanceof TreeBench}
        <TreeTab {bench} />
      {:else if bench instanceof SamplesBench}
        <SamplesTab {bench} />
      {:else if bench instanceof AnswersBench}
        <AnswersTab {bench} />
      {/if}
    </Stage>
  {/each}
</div>
<FileDrop onfiles={(files) => desk.takeDropped(files)} />
{#if catalog.servers.showsDialog}<ServersDialog directory={catalog.servers} />{/if}
{#if desk.trust.question}<TrustDialog {...desk.trust.question} />{/if}

<style>
  .shell {
    display: flex;
    flex-direction: column;
    height: 100dvh;
    min-width: 860px;
    min-height: 520px;
  }
</style>
