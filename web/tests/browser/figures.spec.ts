// Each kind of picture is set up in the page. Its copied command must then draw the same, in all three formats.
import { expect, type Page } from "@playwright/test";
import { execFile } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { promisify } from "node:util";
import { exported, openExportMenu } from "./export-page";
import { inRepository, test, tinyModel } from "./fixtures";
import { whollyDrawn } from "./measure-page";
import { drop } from "./own-server";
import { program } from "./program";
import { button, picture } from "./study-page";
import { rows } from "./text-page";
import { tokens } from "./tree-page";

async function shell(command: string): Promise<string> {
  const cwd = test.info().outputPath();
  const env = { ...process.env, OTHERWORDS_HOME: `${cwd}/home` };
  const options = { cwd, env, maxBuffer: 1e8 };
  return (await promisify(execFile)("bash", ["-c", command.replace(/^otherwords/, `'${program}'`)], options)).stdout;
}

function wordsOf(page: Page, svg: string): Promise<string[]> {
  return page.evaluate((svg) => {
    const words = new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("#words text");
    return [...words].flatMap((each) => each.textContent.split(" "));
  }, svg);
}

const nouns = ["fox", "hen", "cat", "dog", "owl", "ram"];
const tale = (index: number) =>
  [
    `Tale ${"xyz".repeat(index + 1)} begins here.`,
    "The ferry left the harbour before dawn.",
    index % 2 ? "The captain steered for the reef." : "Everyone came to a feast.",
  ].join(" ");
const files = {
  "rows.csv": [
    "item,kind,text",
    ...nouns.flatMap((noun) => [`${noun},one,the ${noun} ran`, `${noun},many,the ${noun} run`]),
  ],
  "outputs.csv": [
    "group,output",
    ...nouns.flatMap((noun) => [`a,I saw a red ${noun} today`, `b,We saw a ${noun} again`]),
  ],
  "tales.txt": Array.from({ length: 12 }, (_, index) => tale(index)),
};

const model = `-m '${tinyModel}'`;
const table = `score --table rows.csv --column text ${model}`;
const graph = "graph outputs.csv --by group --merge exact";
const press = (name: string) => (page: Page) => button(page, name).click();

const kinds: Record<string, [command: string, adjust: (page: Page) => Promise<unknown>, ...flags: string[]]> = {
  tree: [
    `tree 'We saw' 'They saw' -k4 -n8 ${model}`,
    async (page) => {
      await page.getByRole("slider", { name: "Detail" }).fill("1");
      await tokens(page).last().click();
    },
    "--detail 2",
    "--select",
    "--width",
  ],
  text: [
    `score 'The ferry leaves when the tide is in.' ${model}`,
    (page) => page.getByRole("radiogroup", { name: "Measure" }).getByText("Rank", { exact: true }).click(),
    "--measure rank",
  ],
  corrections: [
    `proofread 'Teh ferry leaves.' ${model} --masked-model '${inRepository("tests/models/roberta-masked")}'`,
    () => Promise.resolve(),
    "--proofread",
  ],
  plot: [
    `${table} --study off`,
    async (page) => {
      await rows(page).nth(3).click();
      await button(page, "Word by word").click();
    },
    "--layout plot",
    "--select 4",
  ],
  study: [`${table} --item item --by kind`, press("Items"), "--layout items"],
  flow: [graph, (page) => picture(page).getByRole("option", { name: /^red/ }).click(), "--select", "--detail"],
  force: [graph, press("Force"), "--layout force"],
  list: [graph, press("List"), "--layout list"],
  outline: [
    "graph tales.txt --outline on --merge exact",
    (page) => picture(page).getByRole("button", { name: /reef/ }).click(),
    "--select 'The captain",
  ],
  answers: [
    `answers 'We saw' 'They saw' ${nouns.map((noun) => `-a ${noun}`).join(" ")} ${model}`,
    press("PMI"),
    "--measure pmi",
  ],
};

for (const [kind, [command, adjust, ...flags]] of Object.entries(kinds)) {
  test(`the copied command draws the page's ${kind}`, async ({ page }, info) => {
    await mkdir(info.outputPath(), { recursive: true });
    for (const [name, lines] of Object.entries(files)) await writeFile(info.outputPath(name), lines.join("\n"));
    await page.goto("/");
    await drop(page, "result.json", await shell(`otherwords ${command} --json`));
    await expect(page.getByText("result.json").first()).toBeVisible();
    await adjust(page);
    await whollyDrawn(page);
    const words = await wordsOf(page, (await exported(page, "SVG")).content.toString());
    expect(words.length).toBeGreaterThan(20);
    await openExportMenu(page);
    await page.getByRole("button", { name: /^Copy as command/ }).click();
    const copied = await page.getByLabel("Command").inputValue();
    for (const flag of flags) expect(copied).toContain(flag);

    for (const format of ["svg", "png", "pdf"]) await shell(`${copied} -o figure.${format}`);
    const svg = await readFile(info.outputPath("figure.svg"), "utf8");
    expect(await wordsOf(page, svg)).toEqual(words);
    const png = await readFile(info.outputPath("figure.png"));
    expect(png.readUInt32BE(16)).toBe(Math.round(3 * Number(/ width="([\d.]+)"/.exec(svg)?.[1])));
    const missingFrom = async (pdf: string) => {
      const printed = (await shell(`pdftotext -raw ${pdf} -`)).normalize("NFKC").replace(/\s/g, "");
      return words.filter((word) => /^[!-~]+$/.test(word) && !printed.includes(word));
    };
    expect(await missingFrom("figure.pdf")).toEqual([]);
    await writeFile(info.outputPath("page.pdf"), (await exported(page, "PDF")).content);
    expect(await missingFrom("page.pdf")).toEqual([]);
    if (kind === "study") expect((await exported(page, "LaTeX")).content.toString()).toContain("\\toprule");
  });
}
