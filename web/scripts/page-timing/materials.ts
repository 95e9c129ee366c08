// The models and texts that the page is timed on.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inRepository } from "../../tests/browser/program";

export const model = "distilbert/distilgpt2";
export const storyPrompt = "Once upon a time, in a town by the sea,";

export interface RealOutput {
  prompt: string;
  output: string;
}

/** GROVE's one-sentence descriptions of presidencies, 50 to a prompt. Null if they are not at hand. */
export function realOutputs(): RealOutput[] | null {
  const folder = process.env.OTHERWORDS_TEST_DATA;
  if (!folder) return null;
  const lines = readFileSync(join(folder, "presidents.jsonl"), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line) as RealOutput);
}

/** English prose that is always at hand: the start of the manual's paragraphs. */
export function prose(wordCount: number): string {
  const pages = readdirSync(inRepository("docs")).filter((name) => name.endsWith(".md"));
  const paragraphs = pages.sort().flatMap((name) => readFileSync(inRepository(`docs/${name}`), "utf8").split("\n\n"));
  const words = paragraphs.filter((text) => /^[A-Z]/.test(text)).flatMap((text) => text.match(/[\w'.,]+/g) ?? []);
  if (words.length < wordCount) throw new Error(`The manual has fewer than ${wordCount} words.`);
  return words.slice(0, wordCount).join(" ");
}

export function candidates(count: number): string[] {
  const words = [...new Set(prose(1000).match(/\b[a-z]{3,}\b/g))];
  if (words.length < count) throw new Error(`The manual has fewer than ${count} different words.`);
  return words.slice(0, count);
}
