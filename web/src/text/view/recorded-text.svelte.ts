// A text whose scores came in a document, and which no model is asked about.
import { untrack } from "svelte";
import type { Measure, ScoreCondition } from "../../api/types";
import { measures, needsEntropy, type Colouring } from "../layout/measures";
import { Offsets } from "../../parts/layout/offsets";
import { findingsOf, withAllFindings } from "../layout/proof/mistakes";
import { noScores, withConditions } from "../layout/scores";
import { shortModelName } from "../../parts/view/conditions";
import { Editor } from "./editor.svelte";
import { readerNames } from "../layout/table/rows";

export interface ColourSettings {
  measure: Measure;
  threshold: number;
  continuous: boolean;
  /** A place in `readingsOf`. */
  reading: number;
}

/** The ways to colour a text: by the first model's difference from another, or by one model. */
export function readingsOf(text: ScoreCondition[]): { name: string; conditions: ScoreCondition[] }[] {
  const pairs = text.flatMap((other) => (text[0] && other.comparison ? [[text[0], other]] : []));
  const names = readerNames(text);
  return [...pairs, ...text.map((condition) => [condition])].map((conditions) => ({
    name: conditions.map((each) => shortModelName(names[text.indexOf(each)] ?? "")).join(" against "),
    conditions,
  }));
}

export function chosenConditions(text: ScoreCondition[], reading: number): ScoreCondition[] {
  const readings = readingsOf(text);
  return (readings[reading] ?? readings[0])?.conditions ?? [];
}

export function possibleMeasures([first]: ScoreCondition[]): Measure[] {
  return measures.filter((measure) => !first?.model.server || !needsEntropy(measure));
}

export function colouringOf(conditions: ScoreCondition[], settings: ColourSettings): Colouring {
  const { measure, threshold, continuous } = settings;
  if (conditions.length > 1) return { scale: "difference", threshold, continuous };
  return { scale: possibleMeasures(conditions).includes(measure) ? measure : "surprisal", threshold, continuous };
}

/** The inspector begins at the region, if there is one. */
function showRecorded(editor: Editor, conditions: ScoreCondition[]): void {
  const text = conditions[0]?.prompt ?? "";
  editor.load(text);
  editor.updateScores(() => withConditions(noScores(conditions.length), conditions, new Offsets(text), 0));
  editor.updateProof((proof, length) => withAllFindings(proof, findingsOf(conditions[0]), length));
  if (editor.scores.region) editor.inspect(editor.scores.region.from);
}

/** An editor that follows all three. Call it while a component is being set up. */
export function recordedEditor(
  conditions: () => ScoreCondition[],
  colouring: () => Colouring,
  showsProof: () => boolean,
): Editor {
  const editor = new Editor();
  $effect.pre(() => {
    const shown = conditions();
    untrack(() => showRecorded(editor, shown));
  });
  $effect.pre(() => {
    const chosen = colouring();
    untrack(() => editor.colour(chosen));
  });
  $effect.pre(() => {
    const isShown = showsProof();
    untrack(() => editor.updateProof((proof) => ({ ...proof, isShown })));
  });
  return editor;
}
