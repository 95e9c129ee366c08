<!-- @component Saves what the current view shows, as a picture, as data or as a page, or copies its command. -->
<script lang="ts">
  import { useWorkspace } from "../links/workspace-context";
  import { copyText } from "../views/parts/clipboard";
  import { currentPictureSettings } from "../views/parts/picture-settings";
  import CommandText from "./CommandText.svelte";
  import { csvRows } from "./csv-rows";
  import { commandOf, exportDocument } from "./export-api";
  import MenuItem from "./MenuItem.svelte";
  import type { AnyDocument } from "../api/types";
  import { fileName, saveFile } from "./save-file";
  import SaveMenu from "./SaveMenu.svelte";
  import { Task } from "./task.svelte";

  const workspace = useWorkspace();
  const task = new Task();
  /** The document whose rows are being chosen. */
  let forCsv = $state.raw<AnyDocument | null>(null);
  let command = $state("");

  async function findSource() {
    const document = await workspace?.currentDocument();
    return document ? { document, command: await commandOf(document) } : null;
  }

  function withDocument(activity: string, work: (document: AnyDocument) => Promise<string>) {
    void task.run(activity, async () => {
      [forCsv, command] = [null, ""];
      const document = await workspace?.currentDocument();
      if (!document) throw new Error("There is no finished result to export yet.");
      return work(document);
    });
  }

  async function save(document: AnyDocument, format: "json" | "csv" | "html", per?: string) {
    const name = fileName(document, format, per);
    const view = format === "html" ? { ...workspace?.currentView(), picture: currentPictureSettings() } : undefined;
    saveFile(await exportDocument(document, { format, per, view }), name);
    return `Saved ${name}.`;
  }

  async function saveOrOfferCsv(document: AnyDocument) {
    if (Object.keys(csvRows(document)).length === 1) return save(document, "csv");
    forCsv = document;
    return "";
  }

  async function copyCommand(document: AnyDocument) {
    command = await commandOf(document);
    return (await copyText(command)) ? "Copied." : "The browser did not allow copying. Copy it from the box.";
  }
</script>

<SaveMenu {task} {findSource} onopen={() => ([forCsv, command] = [null, ""])}>
  <MenuItem
    name="HTML"
    help="One interactive file that works offline"
    {task}
    onclick={() => withDocument("Making the page", (document) => save(document, "html"))}
  />
  <MenuItem name="CSV" help="A tidy table" {task} onclick={() => withDocument("Making the table", saveOrOfferCsv)} />
  {#if forCsv}
    {@const document = forCsv}
    <div class="rows" role="group" aria-label="A row for each">
      <span class="help">A row for each</span>
      {#each Object.entries(csvRows(document)) as [per, name] (per)}
        <button class="pill" onclick={() => task.run("Making the table", () => save(document, "csv", per))}>
          {name}
        </button>
      {/each}
    </div>
  {/if}
  <MenuItem
    name="JSON"
    help="Everything, to open or replay"
    {task}
    onclick={() => withDocument("Making the document", (document) => save(document, "json"))}
  />
  <MenuItem
    name="Copy as command"
    help="To run it in a terminal"
    {task}
    onclick={() => withDocument("Writing the command", copyCommand)}
  />
  {#if command}<div class="rows"><CommandText {command} /></div>{/if}
</SaveMenu>

<style>
  .rows {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px;
    padding: 2px 8px 6px;
  }
</style>
