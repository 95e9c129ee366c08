<!-- @component A run's earlier versions, each of which opens as it was. -->
<script lang="ts">
  import { listVersions, type RunSummary } from "../../api/history";
  import { proseGlyphs } from "../../parts/layout/glyphs";
  import { shortModelName } from "../../parts/view/conditions";
  import Glyphs from "../../parts/view/Glyphs.svelte";

  const { run, onopen }: { run: RunSummary; onopen: (event: MouseEvent, version: number) => void } = $props();
  const when = (time: string) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
</script>

{#await listVersions(run.id) then reply}
  {#if "error" in reply}
    <li class="problem">{reply.error.message}</li>
  {:else}
    {#each reply.versions as { version, saved_at, title, models } (version)}
      <li>
        <a href="#run/{run.id}@{version}" {title} onclick={(event) => onopen(event, version)}>
          <bdi><Glyphs glyphs={proseGlyphs(title.slice(0, 120))} /></bdi>
          <span class="help"
            >{[`Version ${version}`, models.split(", ").map(shortModelName).join(", "), when(saved_at)]
              .filter(Boolean)
              .join(" · ")}</span
          >
        </a>
      </li>
    {/each}
  {/if}
{/await}

<style>
  li {
    margin-left: 16px;
    border-left: 1px solid var(--rule);
    font-size: 13px;
  }

  a {
    display: block;
    padding: 4px 8px 4px 12px;
    color: inherit;
    text-decoration: none;
  }

  a:hover {
    background: var(--panel);
  }

  a > * {
    display: block;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
