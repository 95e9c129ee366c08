<script lang="ts">
  import { untrack } from "svelte";
  import { setGate } from "../api/gate";
  import FileDrop from "./FileDrop.svelte";
  import Header from "./Header.svelte";
  import { ModelCatalog } from "../parts/state/model-catalog.svelte";
  import ServersDialog from "./servers/ServersDialog.svelte";
  import { provideWorkspace } from "../parts/links/workspace-context";
  import { Router } from "./router.svelte";
  import WorkspaceNotices from "./WorkspaceNotices.svelte";
  import Stage from "./Stage.svelte";
  import TrustDialog from "./TrustDialog.svelte";
  import { viewNamed } from "./views";
  import { opening } from "../parts/form/text-file.svelte";
  import FileDialog from "./FileDialog.svelte";

  const catalog = new ModelCatalog();
  const router = new Router(catalog);
  const subject = $derived(router.current?.subject?.slice(0, 60).trim());

  provideWorkspace(router);
  setGate((models, signal) => router.trust.allows(models, signal));
  void router.followAddress();
  void catalog.refresh();

  const entryId = $derived(router.current?.journal.entry.id);
  $effect(() => void (entryId && untrack(() => router.rewriteAddress())));

  /** The first click of a double one may turn Run into Stop, or put another row's Remove under the pointer. */
  function ignoreSecondClick(event: MouseEvent) {
    const button = event.detail > 1 && event.target instanceof Element && event.target.closest("button");
    if (!button || button.closest("[data-repeats]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
</script>

<svelte:window onpopstate={() => router.followAddress()} onclickcapture={ignoreSecondClick} />
<svelte:head><title>{subject ? `${subject} · otherwords` : "otherwords"}</title></svelte:head>

<div class="shell">
  <Header {router} />
  <WorkspaceNotices {router} />
  {#each router.tabs as tab (tab)}
    {@const { Tab } = viewNamed(tab.journal.entry.view)}
    <Stage shown={tab === router.current} journal={tab.journal}><Tab {tab} /></Stage>
  {/each}
</div>
<FileDrop onfiles={(files) => router.openFiles(files)} />
{#if catalog.servers.showsDialog}<ServersDialog directory={catalog.servers} />{/if}
{#each opening.question ? [opening.question] : [] as question (question)}<FileDialog {...question} />{/each}
{#if router.trust.question}<TrustDialog {...router.trust.question} />{/if}

<style>
  .shell {
    display: flex;
    flex-direction: column;
    height: 100dvh;
    min-width: 860px;
    min-height: 520px;
  }
</style>
