import { ChangeSet, Text } from "@codemirror/state";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { ScoreCondition, TokenScore } from "../../src/api/types";
import { focusedUnit, replacement } from "../../src/text/layout/focus";
import { flaggedBetween, marksBetween, stripBars } from "../../src/text/layout/marks";
import { levelBounds, levelOf } from "../../src/text/layout/measures";
import { Offsets } from "../../src/parts/layout/offsets";
import { pieceSum, toPieces } from "../../src/text/layout/pieces";
import { percentAlong, rampTicks } from "../../src/text/layout/ramp";
import {
  afterEdit,
  noScores,
  unaffectedTo,
  withConditions,
  withPieces,
  type Scores,
} from "../../src/text/layout/scores";
import { nextFlagged } from "../../src/text/layout/walk";

const doc = (text: string) => Text.of(text.split("\n"));

function token(start: number, end: number, surprisal = 12): TokenScore {
  const numbers = {
    logprob: -surprisal * Math.LN2,
    rank: 1,
    rank_above: null,
    surprisal,
    entropy: 1,
    unexpectedness: 1,
  };
  return { token_id: 0, text: "", bytes: [], special: false, start, end, top: [], ...numbers };
}

/** A model whose tokens are words, and whose scores depend on all the text so far. */
function tokensOf(text: string): TokenScore[] {
  const offsets = new Offsets(text);
  return Array.from(text.matchAll(/ ?\S+|\s/g), ({ index, 0: match }) => {
    const end = index + match.length;
    const surprisal = Buffer.from(text.slice(0, end)).reduce((hash, byte) => (31 * hash + byte) % 9973, 0);
    return token(offsets.toCodePoints(index), offsets.toCodePoints(end), 11 + surprisal);
  });
}

function finishRun(scores: Scores, text: string): Scores {
  const offsets = new Offsets(text);
  const tokens = tokensOf(text).filter(({ end }) => end > offsets.toCodePoints(scores.settledTo));
  const condition = { tokens, words: [], method: "causal" } as Partial<ScoreCondition> as ScoreCondition;
  return withConditions(scores, [condition], offsets, 0);
}

const someText = fc.array(fc.constantFrom("a", "bc", " ", " ", "\n", "😀", "é"), { maxLength: 25 });

test("offsets agree with counting code points, both ways", () => {
  fc.assert(
    fc.property(someText, (parts) => {
      const characters = Array.from(parts.join("") + "e\u0301𝒳");
      const offsets = new Offsets(characters.join(""));
      for (let count = 0; count <= characters.length; count++) {
        const units = characters.slice(0, count).join("").length;
        expect([offsets.toUnits(count), offsets.toCodePoints(units)]).toEqual([units, count]);
      }
    }),
  );
});

test("a character split over tokens is one piece, with the summed surprisal", () => {
  const text = "a😀e\u0301b👩\u200d🚀";
  const spans = [
    [0, 1],
    [1, 2],
    [1, 2],
    [1, 2],
    [2, 3],
    [3, 4],
    [4, 5],
    [5, 6],
    [6, 7],
    [7, 8],
  ] as const;
  const pieces = toPieces(
    spans.map(([start, end]) => token(start, end, 2)),
    new Offsets(text),
  );
  expect(pieces.map(({ from, to }) => text.slice(from, to))).toEqual(["a", "😀", "e\u0301", "b", "👩\u200d🚀"]);
  expect(pieces.map(({ value }) => pieceSum(value, "surprisal"))).toEqual([2, 6, 4, 2, 6]);
});

test("splicing in what follows an edit equals scoring afresh, even after a cancelled run", () => {
  const edit = fc.record({
    at: fc.nat(),
    removed: fc.nat(3),
    inserted: someText,
    streamed: fc.nat(6),
    finishes: fc.boolean(),
  });
  fc.assert(
    fc.property(someText, fc.array(edit, { maxLength: 5 }), (start, edits) => {
      const parts = [...start];
      let scores = finishRun(noScores(1), parts.join(""));
      for (const { at, removed, inserted, streamed, finishes } of edits) {
        const index = at % (parts.length + 1);
        const [from, to] = [index, index + removed].map((count) => parts.slice(0, count).join("").length);
        const changes = ChangeSet.of({ from: from ?? 0, to, insert: inserted.join("") }, parts.join("").length);
        parts.splice(index, removed, ...inserted);
        const text = parts.join("");
        if (!changes.empty) scores = afterEdit(scores, changes, doc(text));
        const pieces = toPieces(tokensOf(text), new Offsets(text)).filter((piece) => piece.to > scores.settledTo);
        scores = withPieces(scores, 0, pieces.slice(0, streamed));
        if (finishes) scores = finishRun(scores, text);
      }
      const text = parts.join("");
      const pieces = ({ models }: Scores) => models[0]?.pieces.between(0, text.length);
      expect(pieces(finishRun(scores, text))).toEqual(pieces(finishRun(noScores(1), text)));
    }),
    { numRuns: 1000 },
  );
});

test("marks after an edit move with their words and are stale", () => {
  const changes = ChangeSet.of({ from: 13, insert: "!!" }, 18);
  const text = doc("one two three!! four");
  const scores = afterEdit(finishRun(noScores(1), "one two three four"), changes, text);
  const marks = marksBetween(scores, { scale: "surprisal", threshold: 0, continuous: false }, 0, text.length);
  expect(marks.map(({ from, to, stale }) => [text.sliceString(from, to), stale])).toEqual([
    ["one", false],
    [" two", true],
    [" three", true],
    [" four", true],
  ]);
});

test("an edit reaches back a word, a paragraph or to the start", () => {
  const text = doc("One.\n\nTwo\nthree four five");
  const reaches = (["word", "paragraph", "text"] as const).map((reach) => unaffectedTo(text, text.length, reach));
  expect(reaches).toEqual([16, 6, 0]);
  expect(unaffectedTo(text, 5, "paragraph")).toBe(0);
});

test("levels begin above their bounds, and the bands ignore the threshold", () => {
  const bands = levelBounds({ scale: "bands", threshold: 3 });
  expect([null, 10, 11, 100, 101, 1001].map((rank) => levelOf(rank, bands))).toEqual([0, 0, 1, 1, 2, 3]);
  expect(levelBounds({ scale: "rank", threshold: 0 })).toEqual([200, 1000, 5000]);
  expect(levelBounds({ scale: "entropy", threshold: 4 })).toEqual([4, 5, 6]);
});

test("a ramp colours what is under the threshold too, but does not flag it", () => {
  const scores = withPieces(noScores(1), 0, toPieces([token(0, 3, 12)], new Offsets("one")));
  const colouring = { scale: "surprisal", threshold: 20, continuous: true } as const;
  expect(marksBetween(scores, colouring, 0, 3).map(({ shade }) => shade)).toEqual(["ramp-level-30"]);
  expect(flaggedBetween(scores, colouring, 0, 3)).toEqual([]);
  const ranks = { bottom: 1, top: 10_000, isLogarithmic: true };
  expect([null, 1, 100, 50_000].map((rank) => percentAlong(ranks, rank))).toEqual([0, 0, 50, 100]);
  expect(rampTicks(ranks)).toEqual([1, 10, 100, 1000, 10_000]);
});

test("the next marked word is found however far it is, and there is none past the ends", () => {
  const text = "a".repeat(9000);
  const tokens = [token(0, 1), token(1, 8999, 1), token(8999, 9000)];
  const scores = withPieces(noScores(1), 0, toPieces(tokens, new Offsets(text)));
  const colouring = { scale: "surprisal", threshold: 0, continuous: true } as const;
  const from = (unit: number, direction: 1 | -1) =>
    nextFlagged(scores, colouring, { unit, direction, length: 9000 })?.from;
  expect([from(0, 1), from(8999, -1), from(8999, 1), from(0, -1)]).toEqual([8999, 0, undefined, undefined]);
});

test("the strip stacks each part's shades, the strongest lowest", () => {
  const marks = [
    { from: 0, to: 5, shade: "level-1", stale: false },
    { from: 5, to: 15, shade: "level-3", stale: false },
  ] as const;
  expect(stripBars([...marks], 20, 2)).toEqual([
    { bin: 0, shade: "level-3", bottom: 0, height: 0.5 },
    { bin: 0, shade: "level-1", bottom: 0.5, height: 0.5 },
    { bin: 1, shade: "level-3", bottom: 0, height: 0.5 },
  ]);
});

test("a caret beside a word points at the word", () => {
  expect([0, 2, 3, 5].map((caret) => focusedUnit(doc("ab cd"), caret, 0))).toEqual([0, 1, 3, 4]);
});

test("an alternative brings its own space, whether or not the token's offsets hold one", () => {
  const text = doc("a cat");
  expect(replacement(text, { from: 1, to: 5 }, " dog")).toEqual({ from: 1, to: 5, insert: " dog" });
  expect(replacement(text, { from: 2, to: 5 }, " dog")).toEqual({ from: 1, to: 5, insert: " dog" });
  expect(replacement(text, { from: 0, to: 1 }, " The")).toEqual({ from: 0, to: 1, insert: "The" });
});
