// What proofreading found in the editor's text, and how that follows edits. Offsets here are the browser's.
import type { ChangeDesc, Text } from "@codemirror/state";
import type { Correction, ScoreCondition } from "../../../api/types";
import { Offsets } from "../../../parts/layout/offsets";
import type { Stretch } from "../walk";

export interface Mistake extends Stretch {
  correction: Correction;
}

export interface Findings {
  /** In order, with the dismissed ones. */
  found: Mistake[];
  /** In another language. */
  foreign: Stretch[];
}

export interface Proof extends Findings {
  /** In place of the colours. */
  isShown: boolean;
  /** Places, so that they outlast the findings. */
  dismissed: Stretch[];
  /** It spans all that has changed since it was checked. */
  pending: Stretch | null;
}

export const noProof: Proof = { isShown: false, found: [], foreign: [], dismissed: [], pending: null };

export const isSamePlace = (one: Stretch, other: Stretch) => one.from === other.from && one.to === other.to;
const inOrder = (one: Stretch, other: Stretch) => one.from - other.from || one.to - other.to;

export function openMistakes({ found, dismissed }: Proof): Mistake[] {
  return found.filter((mistake) => !dismissed.some((place) => isSamePlace(place, mistake)));
}

/** Null if it was not proofread. Its text begins at `origin` in the editor. */
export function findingsOf(
  condition: Pick<ScoreCondition, "prompt" | "corrections" | "unchecked"> | undefined,
  origin = 0,
): Findings | null {
  if (!condition?.corrections) return null;
  const { prompt, corrections, unchecked = [] } = condition;
  const offsets = new Offsets(prompt);
  // The editor has one unit for a line break of two.
  const returns = Array.from(prompt.matchAll(/\r\n/g), ({ index }) => index);
  const inEditor = (unit: number) => origin + unit - (returns.findLastIndex((index) => index < unit) + 1);
  const place = ({ from, to }: Stretch) => ({ from: inEditor(from), to: inEditor(to) });
  const foreign: Stretch[] = [];
  for (const span of unchecked.map((range) => offsets.span(range))) {
    const last = foreign.at(-1);
    if (last && !prompt.slice(last.to, span.from).trim()) last.to = span.to;
    else foreign.push(span);
  }
  return {
    found: corrections.map((correction) => ({ ...place(offsets.span(correction)), correction })),
    foreign: foreign.map(place),
  };
}

export function allPending(proof: Proof, length: number): Proof {
  return { ...proof, pending: length ? { from: 0, to: length } : null };
}

/** Takes in a check of `part`, which reaches back at least to where the pending text begins. */
export function withFindings(proof: Proof, findings: Findings, part: Stretch): Proof {
  const spliced = <Item extends Stretch>(old: Item[], fresh: Item[]) =>
    [...old.filter(({ from, to }) => (from < part.from && to <= part.from) || from >= part.to), ...fresh].sort(inOrder);
  const { pending } = proof;
  return {
    ...proof,
    found: spliced(proof.found, findings.found),
    foreign: spliced(proof.foreign, findings.foreign),
    pending: pending && { from: part.to, to: Math.max(part.to, pending.to) },
  };
}

/** Takes in a check of the whole text, if there was one. */
export function withAllFindings(proof: Proof, findings: Findings | null, length: number): Proof {
  return findings ? { ...proof, ...findings, pending: null } : allPending({ ...proof, found: [], foreign: [] }, length);
}

const reach = 40;
const letter = String.raw`[\p{L}\p{M}\p{N}'’]`;
const restOfWord = [new RegExp(`${letter}*$`, "u"), new RegExp(`^${letter}*`, "u")] as const;
const neighbours = [
  new RegExp(String.raw`(${letter}+|\S)?\s*$`, "u"),
  new RegExp(String.raw`^\s*(${letter}+|\S)?`, "u"),
] as const;

/** The text that a correction depends on: its whole words, and for an insertion or a deletion also those beside it. */
function surroundings(text: Text, place: Stretch | Mistake): string {
  const { from, to } = place;
  const isWide = from === to || ("correction" in place && !place.correction.replacement);
  const [before, after] = isWide ? neighbours : restOfWord;
  return JSON.stringify([
    before.exec(text.sliceString(Math.max(0, from - reach), from))?.[0],
    text.sliceString(from, to),
    after.exec(text.sliceString(to, to + reach))?.[0],
  ]);
}

/** A mark moves with its words, and goes as soon as they change. */
export function proofAfterEdit(proof: Proof, changes: ChangeDesc, before: Text, after: Text): Proof {
  const moved = <Item extends Stretch>(item: Item): Item => {
    const to = changes.mapPos(item.to, -1);
    return { ...item, from: Math.min(to, changes.mapPos(item.from, 1)), to };
  };
  const intact = <Item extends Stretch>(items: Item[]) =>
    items.flatMap((item) => {
      const next = moved(item);
      const isNear = changes.touchesRange(item.from - reach, item.to + reach);
      return isNear && surroundings(before, item) !== surroundings(after, next) ? [] : [next];
    });
  let pending = proof.pending && {
    from: changes.mapPos(proof.pending.from, -1),
    to: changes.mapPos(proof.pending.to, 1),
  };
  changes.iterChangedRanges((_from, _to, from, to) => {
    pending = { from: Math.min(from, pending?.from ?? from), to: Math.max(to, pending?.to ?? to) };
  });
  return {
    ...proof,
    found: intact(proof.found),
    dismissed: intact(proof.dismissed),
    foreign: proof.foreign.map(moved).filter(({ from, to }) => from < to),
    pending: after.length ? pending : null,
  };
}

/** For an undo, which need not wait for the next check. */
export function withRestored(proof: Proof, mistakes: Mistake[]): Proof {
  const clashes = (one: Stretch, other: Stretch) =>
    isSamePlace(one, other) || (one.from < other.to && other.from < one.to);
  const others = <Item extends Stretch>(items: Item[]) =>
    items.filter((item) => !mistakes.some((each) => clashes(each, item)));
  return { ...proof, found: [...others(proof.found), ...mistakes].sort(inOrder), dismissed: others(proof.dismissed) };
}

export function changesOf(mistakes: Mistake[]): (Stretch & { insert: string })[] {
  return mistakes.map(({ from, to, correction }) => ({ from, to, insert: correction.replacement }));
}

/** The first that lies beyond `place`. It goes round at the ends of the text. */
export function mistakeBeyond(mistakes: Mistake[], place: Stretch, direction: 1 | -1): Mistake | undefined {
  return direction > 0
    ? (mistakes.find((each) => inOrder(each, place) > 0) ?? mistakes[0])
    : (mistakes.findLast((each) => inOrder(each, place) < 0) ?? mistakes.at(-1));
}

/** As a view's settings hold them. */
export function writePlaces(places: Stretch[]): string {
  return places.map(({ from, to }) => `${from}-${to}`).join(" ");
}

/** Any program may have written `settings`, so only places within the text's `length` are taken. */
export function dismissedIn(settings: unknown, length: number): Stretch[] {
  const { dismissed } = (settings ?? {}) as { dismissed?: unknown };
  const pairs = typeof dismissed === "string" ? [...dismissed.matchAll(/(\d+)-(\d+)/g)] : [];
  return pairs
    .map(([, from, to]) => ({ from: Number(from), to: Number(to) }))
    .filter(({ from, to }) => from <= to && to <= length);
}
