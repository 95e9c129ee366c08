import { expect, type Page } from "@playwright/test";
import { readFile } from "node:fs/promises";

export async function openExportMenu(page: Page): Promise<void> {
  if (!(await page.getByRole("dialog", { name: "Export" }).isVisible())) await page.getByTitle("Export").click();
}

/** Playwright hears of no download from an ordinary Firefox, so there the file is taken from its link. */
function fileFromLink(page: Page): Promise<{ name: string; dataUrl: string }> {
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        const blobs = new Map<string, Blob>();
        const create = URL.createObjectURL.bind(URL);
        URL.createObjectURL = (blob: Blob) => {
          const url = create(blob);
          blobs.set(url, blob);
          return url;
        };
        HTMLAnchorElement.prototype.click = function () {
          const reader = new FileReader();
          reader.onload = () => resolve({ name: this.download, dataUrl: reader.result as string });
          reader.readAsDataURL(blobs.get(this.href) ?? new Blob());
        };
      }),
  );
}

async function nextFile(page: Page): Promise<{ name: string; content: Buffer }> {
  if (process.env.FIREFOX) {
    const { name, dataUrl } = await fileFromLink(page);
    return { name, content: Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64") };
  }
  const download = await page.waitForEvent("download");
  return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
}

/** Presses the button of the Export menu whose name starts so, and returns the file that it saves. */
export async function exported(page: Page, button: string): Promise<{ name: string; content: Buffer }> {
  await openExportMenu(page);
  const menu = page.getByRole("dialog", { name: "Export" });
  const [file] = await Promise.all([
    nextFile(page),
    menu.getByRole("button", { name: new RegExp(`^${button}`) }).click(),
  ]);
  await expect(menu.getByRole("status")).toContainText(file.name);
  return file;
}

const unspaced = (text: string) => text.replace(/\s/g, "");

/** Saves the SVG, and checks that it is plain and light, with every label, the legend and the footer of the page. */
export async function expectFaithfulSvg(page: Page) {
  const onPage = page.locator("[data-picture] [data-label], [aria-label=Legend], footer");
  const labels = (await onPage.allTextContents()).map(unspaced);
  expect(labels.length).toBeGreaterThan(1);
  const xml = (await exported(page, "SVG")).content.toString();
  const svg = await page.evaluate((xml) => {
    const root = new DOMParser().parseFromString(xml, "image/svg+xml").documentElement;
    const all = [...root.querySelectorAll("*")];
    const valuesOf = (name: string) => all.flatMap((element) => element.getAttribute(name) ?? []);
    return {
      elements: [...new Set(all.map(({ localName }) => localName))],
      colours: [...new Set([...valuesOf("fill"), ...valuesOf("stroke")])],
      classes: valuesOf("class"),
      words: root.querySelector("#words")?.textContent ?? "",
      description: root.querySelector("desc")?.textContent ?? "",
      size: ["width", "height"].map((name) => Number(root.getAttribute(name))),
    };
  }, xml);
  const plain = ["title", "desc", "style", "g", "rect", "path", "circle", "text"];
  expect(svg.elements.filter((name) => !plain.includes(name))).toEqual([]);
  expect(svg.colours.filter((colour) => !/^(#[\da-f]{6}|none)$/.test(colour))).toEqual([]);
  expect(svg.colours).toEqual(expect.arrayContaining(["#ffffff", "#1d1d21"]));
  expect(svg.colours).not.toContain("#ececf0");
  expect(svg.classes).toEqual([]);
  expect(xml).toContain("src:url(data:font/woff2;base64,");
  const words = unspaced(svg.words);
  expect(labels.filter((label) => !words.includes(label))).toEqual([]);
  return { ...svg, words };
}
