import { expect, test } from "vitest";
import type { Outline, Passage, Share } from "../../src/api/types";
import { chosenColouring, colouringsOf } from "../../src/samples/layout/colouring";
import { byImportance, passageRows, plainLabel, rowsThatFit } from "../../src/samples/layout/outline-rows";

const all = [...Array(20).keys()];
const conditions = [{ label: "tales", outputs: all }];
const shares = (outputs: number[]): Share[] => [{ outputs, count: outputs.length, of: 20, low: 0, high: 1 }];
const colourings = colouringsOf(
  conditions,
  [
    { kind: "correct", label: "right", shares: shares(all.slice(2)) },
    { kind: "correct", label: "wrong", shares: shares([0, 1]) },
  ],
  [],
);

function passage(label: string, rank: number, outputs: number[]): Passage {
  const members = outputs.map((output) => ({ condition: 0, output, start: 0, end: 1, position: 0.5 }));
  const place = { position: 0.5, position_low: 0.5, position_high: 0.5 };
  const tests = { p_adjusted: null, commoner_in: null };
  return { label, form: "prose", count: 0, counts: [], rank, members, ...place, ...tests };
}

const outline: Outline = {
  embedder: null,
  sizes: [20],
  sentences: 100,
  outputs: all.map((output) => ({ condition: 0, output, own_share: 0.5 })),
  passages: [...[1, 2, 3, 4, 5].map((rank) => passage(`common ${rank}`, rank, all)), passage("rare", 6, [0, 0, 1])],
};

test("a single condition is coloured by its outcomes, which count an output once", () => {
  const rows = passageRows(outline, chosenColouring(colourings, null), () => true);
  expect(rows.at(-1)?.bars.map(({ count, of }) => [count, of])).toEqual([
    [0, 18],
    [2, 2],
  ]);
});

test("the least detail still has a rare outcome's passage", () => {
  const rows = passageRows(outline, chosenColouring(colourings, "correct"), () => true);
  const least = (coversColours: boolean) => {
    const { order, fewest } = byImportance(rows, { forks: [], coversColours });
    return order.slice(0, fewest).map(({ label }) => label);
  };
  expect(least(false)).toEqual(["common 1", "common 2", "common 3"]);
  expect(least(true)).toEqual(["rare", "common 1", "common 2"]);
});

test("a filter drops the passages that its outputs lack", () => {
  const rows = passageRows(outline, colourings[0], ({ output }) => output >= 15);
  expect(rows.map(({ bars }) => [bars[0]?.count, bars[0]?.of])).toEqual(Array(5).fill([5, 5]));
});

test("a label that wraps leaves room for fewer rows", () => {
  const rows = passageRows(outline, colourings[0], () => true);
  // A heading of 26 px, and then rows of 28 px or, with two lines, 46.
  const room = { width: 500, height: 26 + 4 * 28 };
  expect(rowsThatFit(rows, room, (text) => text.length)).toBe(4);
  expect(rowsThatFit(rows, room, (text) => 32 * text.length)).toBe(2);
});

test("a label loses its emphasis, and a part of a speech gets both quotation marks", () => {
  const labels = ["It is **big**.", "“Go home.", "Go home.”", "“Go,” she said."];
  expect(labels.map((label) => plainLabel({ label, form: "prose" }))).toEqual([
    "It is big.",
    "“Go home.”",
    "“Go home.”",
    "“Go,” she said.",
  ]);
});
