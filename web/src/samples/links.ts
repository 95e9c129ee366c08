import type { GraphNode, GraphPath, Output, SampleCondition } from "../api/types";
import { toAnswers, toContinue, toText, type Offer, type Offers, type Start } from "../parts/links/offers";
import { cutOutput } from "./output-cuts";
import { standInModel, startAfter } from "../parts/links/places";

/** One output, with what names it. */
interface Chosen {
  condition: SampleCondition;
  output: Output;
  name: string;
}

function choose(conditions: SampleCondition[], index: number, number: number): Chosen | null {
  const condition = conditions[index];
  const output = condition?.outputs[number];
  if (!condition || !output) return null;
  const own = output.source_line ? `line ${output.source_line}` : `output ${number + 1}`;
  return { condition, output, name: conditions.length > 1 ? `${own} of “${condition.label}”` : own };
}

function startAt(condition: SampleCondition, output: Output, offset: number, spanning: "omit" | "keep"): Start {
  const { text, ids } = cutOutput(output, offset, spanning);
  const prompt = output.prompt ?? condition.prompt;
  // An imported output is a reply, and not the rest of its prompt's line.
  const gap = !condition.settings && /\S$/.test(prompt) && /^\S/.test(output.text) ? "\n\n" : "";
  return startAfter({ ...condition, prompt: prompt + gap }, text, ids);
}

function wholeToText(condition: SampleCondition, output: Output, inspected = 0): Offer[] {
  const { text, ids } = cutOutput(output, output.text.length, "keep");
  return toText(startAt(condition, output, 0, "omit"), text, ids, inspected);
}

function noteOn({ model }: SampleCondition, chosen?: string): string {
  const which = chosen ? `These follow ${chosen}.` : "";
  return model ? which : `${which} The model of an import is unknown, so ${standInModel} stands in.`.trim();
}

export function outputOffers(condition: SampleCondition, output: Output): Offers {
  return {
    model: condition.model,
    groups: [
      { label: "After it", offers: toContinue(startAt(condition, output, output.text.length, "keep"), "tree") },
      { label: "Open in", offers: wholeToText(condition, output) },
    ],
    note: noteOn(condition),
  };
}

/** A node merges many outputs, so links follow one: the first of `paths` with its commonest wording, or else any. */
export function pathThrough(node: GraphNode, paths: GraphPath[]): GraphPath | undefined {
  const wording = (path: GraphPath) => path.steps.find((step) => step.node === node.id)?.text.trim();
  const through = paths.filter((path) => wording(path) !== undefined);
  return through.find((path) => wording(path) === node.variants[0]?.text) ?? through[0];
}

export function graphNodeOffers(conditions: SampleCondition[], node: GraphNode, path: GraphPath): Offers | null {
  const chosen = choose(conditions, path.condition, path.output);
  if (!chosen) return null;
  const { condition, output, name } = chosen;
  const step = path.steps.findIndex((each) => each.node === node.id);
  const lengthOf = (steps: number) => path.steps.slice(0, steps).reduce((sum, { text }) => sum + text.length, 0);
  const offset = wordStart(output.text, lengthOf(step));
  const before = startAt(condition, output, offset, "omit");
  const wordings = node.variants.slice(0, mostCandidates).map(({ text }) => text);
  return {
    model: condition.model,
    groups: [
      { label: "In its place", offers: [...toContinue(before, "tree"), ...toAnswers(before, wordings, false)] },
      { label: "After it", offers: toContinue(startAt(condition, output, lengthOf(step + 1), "keep"), "tree") },
      { label: "Open in", offers: wholeToText(condition, output, offset) },
    ],
    note: noteOn(condition, name),
  };
}

const mostCandidates = 20;

/** Where the word at or after `offset` begins, with the one space that its token would carry. */
function wordStart(text: string, offset: number): number {
  const letter = offset + Math.max(0, text.slice(offset).search(/\S/));
  return text[letter - 1] === " " ? letter - 1 : letter;
}

/** Weighs a phrase and its rivals where it stands in one output, and as the start of an output. */
export function phraseOffers(
  conditions: SampleCondition[],
  phrases: string[],
  found: { condition: number; output: number; offset: number },
): Offers | null {
  const chosen = choose(conditions, found.condition, found.output);
  if (!chosen) return null;
  const { condition, output, name } = chosen;
  const weigh = (offset: number) =>
    toAnswers(startAt(condition, output, offset, "omit"), phrases.slice(0, mostCandidates), false);
  const offset = wordStart(output.text, found.offset);
  return {
    model: condition.model,
    groups: [
      { label: "In its place", offers: weigh(offset) },
      { label: "After the prompt", offers: offset > 0 ? weigh(0) : [] },
    ],
    note: noteOn(condition, name),
  };
}
