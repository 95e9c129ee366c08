<!-- @component Saves what the current view shows, as a picture, as data or as a page, or copies its command. -->
<script lang="ts">
  import { useWorkspace } from "../parts/links/workspace-context";
  import { copyText } from "../parts/view/clipboard";
  import { currentSettings, hasControl } from "../parts/view/controls";
  import { currentPictureSettings } from "../parts/view/picture-settings.svelte";
  import CommandText from "./CommandText.svelte";
  import { commandOf, exportDocument, shareable, unitsOf, unusedColumns, type ExportOptions } from "./export-api";
  import MenuItem from "./MenuItem.svelte";
  import type { AnyDocument } from "../api/types";
  import { fileName, saveFile } from "./save-file";
  import SaveMenu from "./SaveMenu.svelte";
  import { Task } from "./task.svelte";

  const workspace = useWorkspace();
  const task = new Task();
  /** An export that waits for a choice: of the rows for CSV, or of a table's own columns for HTML. */
  let pending = $state.raw<{ document: AnyDocument; options: ExportOptions; choices: string[] } | null>(null);
  let keptColumns = $state<string[]>([]);
  let command = $state("");
  let hasStudy = $state(false);

  const unitLabels: Record<string, string> = { node: "token", match: "list match", rank: "branch rank" };

  async function findSource() {
    const whole = await workspace?.currentDocument();
    const document = whole && (await shareable(whole));
    return document ? { document, command: await commandOf(document) } : null;
  }

  function withDocument(activity: string, work: (document: AnyDocument) => Promise<string>) {
    void task.run(activity, async () => {
      [pending, command] = [null, ""];
      const document = await workspace?.currentDocument();
      if (!document) throw new Error("There is no finished result to export yet.");
      return work(document);
    });
  }

  async function save(document: AnyDocument, options: ExportOptions) {
    const name = fileName(document, options.format, options.per);
    const view =
      options.format === "html" ? { ...workspace?.currentView(), picture: currentPictureSettings() } : undefined;
    saveFile(await exportDocument(document, { ...options, view }), name);
    return `Saved ${name}.`;
  }

  /** The program draws it, since a page cannot print to a file by itself. */
  function savePdf(document: AnyDocument) {
    const [settings, isWidth] = [currentSettings(), (each: string) => each.startsWith("width=")];
    const width = settings.find(isWidth)?.split("=")[1];
    return save(document, { format: "pdf", width, set: settings.filter((each) => !isWidth(each)) });
  }

  function reset() {
    [pending, command, hasStudy] = [null, "", hasControl("shown_item")];
  }

  function saveOrAsk(activity: string, options: ExportOptions) {
    withDocument(activity, async (document) => {
      const choices = await (options.format === "csv" ? unitsOf(document) : unusedColumns(document));
      if (choices.length <= (options.format === "csv" ? 1 : 0)) return save(document, options);
      [pending, keptColumns] = [{ document, options, choices }, []];
      return "";
    });
  }

  async function copyCommand(document: AnyDocument) {
    command = await commandOf(document);
    return (await copyText(command)) ? "Copied." : "The browser did not allow copying. Copy it from the box.";
  }
</script>

<SaveMenu {task} {findSource} onopen={reset}>
  <MenuItem
    name="PDF"
    help="The same, as one cropped page"
    {task}
    onclick={() => withDocument("Drawing the picture", savePdf)}
  />
  <MenuItem
    name="HTML"
    help="One interactive file that works offline"
    {task}
    onclick={() => saveOrAsk("Making the page", { format: "html" })}
  />
  {#if pending?.options.format === "html"}
    {@const { document, options, choices } = pending}
    <div class="rows" role="group" aria-label="Columns to include">
      <span class="help">Readers will see the texts. Tick any other column that they should see.</span>
      {#each choices as column (column)}
        <label class="pill"><input type="checkbox" value={column} bind:group={keptColumns} /><bdi>{column}</bdi></label>
      {/each}
      <button
        class="pill"
        onclick={() => task.run("Making the page", () => save(document, { ...options, keep_column: keptColumns }))}
        >Save the page</button
      >
    </div>
  {/if}
  <MenuItem name="CSV" help="A tidy table" {task} onclick={() => saveOrAsk("Making the table", { format: "csv" })} />
  <MenuItem
    name="Excel"
    help="The same, marked so that accents show"
    {task}
    onclick={() => saveOrAsk("Making the table", { format: "csv", excel: true })}
  />
  {#if pending?.options.format === "csv"}
    {@const { document, options, choices } = pending}
    <div class="rows" role="group" aria-label="A row for each">
      <span class="help">A row for each</span>
      {#each choices as per (per)}
        <button class="pill" onclick={() => task.run("Making the table", () => save(document, { ...options, per }))}>
          {unitLabels[per] ?? per}
        </button>
      {/each}
    </div>
  {/if}
  {#if hasStudy}
    <MenuItem
      name="LaTeX"
      help="The study’s tables, for booktabs"
      {task}
      onclick={() => withDocument("Making the tables", (document) => save(document, { format: "tex" }))}
    />
  {/if}
  <MenuItem
    name="JSON"
    help="Everything, to open or replay"
    {task}
    onclick={() => withDocument("Making the document", (document) => save(document, { format: "json" }))}
  />
  <MenuItem
    name="Copy as command"
    help="Add -o figure.pdf to draw it"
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
