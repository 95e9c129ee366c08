import fc from "fast-check";
import { expect, test } from "vitest";
import type { ScoreCondition, ScoreDocument, WordScore } from "../../src/api/types";
import { conversationGlyphs } from "../../src/text/layout/conversation";
import { markedLines } from "../../src/text/layout/marked-lines";
import { alignWords } from "../../src/text/layout/table/align-words";
import {
  describeRows,
  likelyItemColumn,
  rowColouring,
  rowsAlike,
  rowsFound,
  sortedBy,
  tableOf,
  type Row,
} from "../../src/text/layout/table/rows";
import { axisWidth, layOutWordPlot, plotFonts } from "../../src/text/layout/table/word-plot";
import { wordSeries } from "../../src/text/layout/table/word-series";
import { glyphsWidth, type Measure } from "../../src/parts/layout/type";
import { readDisplay } from "../../src/text/view/table/display";

const measure: Measure = (text, { size }) => 0.6 * size * text.length;

/** A word in capitals is in the region. */
const sentence = (text: string) => text.split(" ").map((text) => ({ text, inRegion: /^[A-Z]+$/.test(text) }));

function aligned(...texts: string[]): string[] {
  const sentences = texts.map(sentence);
  const columns = alignWords(sentences);
  return sentences.map((words, row) => columns.map((column) => words[column[row] ?? -1]?.text ?? "_").join(" "));
}

const rowOf = (cells: Row["cells"], line = 2): Row => ({ line, text: "", context: "", cells, conditions: [] });

function scored(source_row: number, model: string, values: Row["cells"], rest: Partial<ScoreCondition> = {}) {
  return {
    source_row,
    model: { id: model },
    summary: { logprob: -1 },
    values,
    prompt: values.Sentence,
    ...rest,
  } as ScoreCondition;
}

test("shared words and regions line up, and other words pair off", () => {
  expect(aligned("the horse raced FELL", "the horse that was raced FELL", "the horse raced and FELL")).toEqual([
    "the horse _ _ raced _ FELL",
    "the horse that was raced _ FELL",
    "the horse _ _ raced and FELL",
  ]);
  expect(aligned("the keys ARE here", "the key IS here")).toEqual(["the keys ARE here", "the key IS here"]);
  expect(aligned("one two HIT", "MISS three four")).toEqual(["one two HIT _ _", "_ _ MISS three four"]);
});

test("the four conditions of a crossed design line up, whatever their order", () => {
  const rows = ["he _ _ sent it FELL", "he who was sent it FELL", "he _ _ given it FELL", "he who was given it FELL"];
  for (const lines of [rows, rows.toReversed()])
    expect(aligned(...lines.map((line) => line.replaceAll("_ ", "")))).toEqual(lines);
});

test("a plot has every word once, in order, with room for it, and higher values higher", () => {
  const word = fc.record({
    text: fc.stringMatching(/^[a-c]{1,3}(x{30})?$/),
    inRegion: fc.boolean(),
    bits: fc.tuple(fc.option(fc.double({ min: 0, max: 300, noNaN: true }))),
  });
  const rows = fc.array(fc.array(word, { maxLength: 25 }), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(rows, fc.integer({ min: 400, max: 1500 }), (series, width) => {
      const { bands } = layOutWordPlot(series, { width, panelHeight: 100, modelCount: 1, measure });
      for (const [row, words] of series.entries()) {
        const dots = bands.flatMap(({ panels }) => panels[0]?.dots.filter((dot) => dot.row === row) ?? []);
        expect(dots.map(({ bits }) => bits)).toEqual(words.flatMap(({ bits }) => bits[0] ?? []));
        const heights = dots.toSorted((a, b) => b.bits - a.bits).map(({ y }) => y - (bands[0]?.panels[0]?.top ?? 0));
        expect([0, ...heights, 100].every((y, index, all) => y >= (all[index - 1] ?? 0) - 1e-9)).toBe(true);
        for (const band of bands) {
          let edge = axisWidth;
          for (const { x, glyphs } of band.words.filter((label) => label.row === row)) {
            const half = glyphsWidth(glyphs, plotFonts.regionWord, measure) / 2;
            expect(x - half).toBeGreaterThan(edge);
            edge = x + half;
          }
          expect(edge).toBeLessThanOrEqual(width);
        }
      }
    }),
  );
});

test("a model that joins two words has no value for either", () => {
  const word = (start: number, end: number, bits: number) =>
    ({ text: "", start, end, logprob: -bits * Math.LN2, boundary_logprob: null }) as WordScore;
  const conditions = [
    { words: [word(0, 2, 8), word(2, 3, 1)], region: word(2, 3, 1) },
    { words: [word(0, 1, 2), word(1, 2, 4), word(2, 3, 16)] },
  ] as ScoreCondition[];
  const series = wordSeries({ ...rowOf({}), conditions }, false);
  expect(series.map(({ bits, inRegion }) => [...bits, inRegion])).toEqual([
    [null, 2, false],
    [null, 4, false],
    [1, 16, true],
  ]);
});

test("a document's rows hold their models, and its columns are found as the table spells them", () => {
  const [first, second] = ["a", "b"].map((Sentence) => ({ Item: "1", Before: "It", Sentence }));
  const request = { column: "", context_column: " before", region_column: "", measure: "rank", threshold: 0 };
  const document = {
    request,
    conditions: [first, second].flatMap((cells = first, index) => [
      scored(index + 2, "plain", { ...cells }, { context: "It " }),
      scored(index + 2, "chat", { ...cells }, { context: "It" }),
    ]),
  } as ScoreDocument;
  const table = tableOf(document);
  expect(table.rows.map(({ line, conditions }) => [line, conditions.length])).toEqual([
    [2, 2],
    [3, 2],
  ]);
  expect(table.roles).toEqual({ column: "Sentence", context_column: "Before", region_column: "" });
  const saved = { index: 2, ticked: [1, 1, 7, "0"], figure: "region", sort: 3, itemColumn: "gone", measure: 4 };
  expect(readDisplay(saved, table, document.request)).toMatchObject({
    index: 0,
    ticked: [1],
    figure: "text",
    sort: 0,
    itemColumn: "Item",
    measure: "rank",
  });
});

test("rows are found, sorted, grouped and told apart", () => {
  const rows = Array.from({ length: 8 }, (_, index) => rowOf({ item: "7", kind: index % 2 ? "Odd" : "even" }, index));
  expect(rowsFound(rows, " odd  7")).toEqual([1, 3, 5, 7]);
  expect(rowsFound(rows, "odd 8")).toEqual([]);
  const values = [2, null, 9, 5];
  expect(sortedBy([0, 1, 2, 3], (place) => values[place] ?? null, true)).toEqual([2, 3, 0, 1]);
  expect(sortedBy([0, 1, 2, 3], (place) => values[place] ?? null, false)).toEqual([0, 3, 2, 1]);
  expect(rowsAlike(rows, 7, "item")).toEqual({ plotted: [6, 7], count: 8 });
  expect(rowsAlike(rows, 7, "")).toEqual({ plotted: [7], count: 1 });
  expect(describeRows(rows.slice(0, 3), ["item", "kind"])).toEqual({
    shared: "item 7",
    labels: ["even · line 0", "Odd", "even · line 2"],
  });
});

test("a stray space leaves a row with its item", () => {
  const rows = [rowOf({ item: "7", kind: "even" }, 0), rowOf({ item: "7 ", kind: "odd" }, 1)];
  expect(rowsAlike(rows, 1, "item")).toEqual({ plotted: [0, 1], count: 2 });
  expect(describeRows(rows, ["item", "kind"])).toEqual({ shared: "item 7", labels: ["even", "odd"] });
});

test("a region's edges cut the marks that cross them", () => {
  const [line] = markedLines("abcde", [{ from: 0, to: 2, shade: "level-1", stale: false }], { from: 1, to: 4 });
  expect(line?.stretches).toEqual([
    { text: "a", shade: "level-1" },
    { text: "b", shade: "level-1", inRegion: true },
    { text: "cd", inRegion: true },
    { text: "e" },
  ]);
});

test("a conversation keeps its special tokens, and both ends of a long turn", () => {
  const token = (bytes: number[], special = false) => ({ text: special ? "<s>" : "", bytes, special });
  const bytes = [...new TextEncoder().encode("ébcdef")];
  expect(conversationGlyphs([token([], true), token(bytes.slice(0, 1)), token(bytes.slice(1))], 4)).toEqual([
    { kind: "tag", text: "<s>" },
    { kind: "text", text: "éb…ef" },
  ]);
});

test("a stopped table opens at its first scored row", () => {
  const unscored = { summary: { logprob: null } } as ScoreCondition;
  const document = {
    request: { column: "", context_column: "", region_column: "" },
    conditions: [scored(2, "m", { Sentence: "a" }, unscored), scored(3, "m", { Sentence: "b" })],
  } as ScoreDocument;
  expect(readDisplay({}, tableOf(document), document.request).index).toBe(1);
});

test("a condition keeps its colour from item to item, and a Setting is no set", () => {
  const cells = [
    ["1", "a"],
    ["1", "b"],
    ["2", "b"],
    ["2", "a"],
    ["3", "b"],
  ];
  const rows = cells.map(([stimulus = "", Setting = ""]) => rowOf({ stimulus, Setting }));
  const table = { rows, labelColumns: ["stimulus", "Setting"] } as ReturnType<typeof tableOf>;
  expect(
    [
      [0, 1],
      [2, 3],
    ].map(rowColouring(table)),
  ).toEqual([
    [0, 1],
    [1, 0],
  ]);
  expect(likelyItemColumn(table)).toBe("stimulus");
});
