<!-- @component The menu that the page and an exported file share: the pictures, then what each can add. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Popover from "../parts/view/Popover.svelte";
  import MenuItem from "./MenuItem.svelte";
  import { savePicture, type Source } from "./save-picture";
  import type { Task } from "./task.svelte";

  interface Props {
    task: Task;
    findSource: () => Promise<Source | null>;
    onopen?: () => void;
    children: Snippet;
  }
  const { task, findSource, onopen, children }: Props = $props();

  const save = (format: "svg" | "png") => task.run("Drawing the picture", () => savePicture(format, findSource));
  function open() {
    task.forget();
    if (!task.busy) onopen?.();
  }
</script>

<Popover kind="pill" label="Export" width={340} onopen={open}>
  {#snippet face()}{task.busy ? "Exporting…" : "Export"}{/snippet}
  <div class="items" aria-busy={task.busy}>
    <MenuItem name="SVG" help="The picture and its legend, for a paper" {task} onclick={() => save("svg")} />
    <MenuItem name="PNG" help="The same, at three times the size" {task} onclick={() => save("png")} />
    {@render children()}
    <div role="status">
      {#if task.message && !task.failed}<p class="help">{task.message}</p>{/if}
    </div>
    {#if task.failed}<p class="problem" role="alert">{task.message}</p>{/if}
  </div>
</Popover>

<style>
  .items {
    margin: -6px;
    font-size: 14px;
    line-height: 1.4;
  }
  p {
    margin-top: 4px;
    padding: 6px 8px;
    border-radius: 6px;
    overflow-wrap: anywhere;
  }
  .problem {
    font-size: 13px;
  }
</style>
