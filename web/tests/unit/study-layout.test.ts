import { expect, test } from "vitest";
import type { Cell, Effect, Factor, Study } from "../../src/api/types";
import type { Measure } from "../../src/parts/layout/type";
import { designOf, seriesIn } from "../../src/study/layout/design";
import { layOutFigure, suitedPicture } from "../../src/study/layout/figure";
import { differenceNotation, estimateText, meanNotation } from "../../src/study/layout/figures";
import { evenPlaces, mostItemRows } from "../../src/study/layout/item-rows";
import { listItems } from "../../src/study/layout/items";
import { markInRegion, markOf } from "../../src/study/layout/marks";
import { mostLines } from "../../src/study/layout/rows";
import { linearScale, rangeOf } from "../../src/study/layout/scale";
import { itemAt } from "../../src/study/layout/scatter";

const measure: Measure = (text, { size }) => 0.55 * size * text.length;
const size = { width: 900, height: 560, measure };

function factor(name: string, levels: string[], role: Factor["role"] = "compared"): Factor {
  return { name, role, levels, labels: levels };
}

/** Layout takes the means as given, so they need not be those of the values. */
function cell(levels: Cell["levels"], values: number[], mean: number | null = 1): Cell {
  return {
    levels,
    label: Object.values(levels).join(" · "),
    mean,
    low: mean && mean - 0.25,
    high: mean && mean + 0.25,
    items: values.length,
    observations: values.length,
    no_outcome: 0,
    values: values.map((value, item) => ({ item, value, covariates: [item], members: [{ condition: item }] })),
  };
}

const untested = { p_value: null, p_adjusted: null, items: 3, method: "none", label: "", sentence: "" } as const;

function effect(a: number, b: number, estimate = 1): Effect {
  return { ...untested, a, b, estimate, low: estimate - 0.5, high: estimate + 0.5, higher: 0, lower: 0 };
}

function study(parts: Partial<Study> & Pick<Study, "cells">): Study {
  const count = Math.max(...parts.cells.map(({ items }) => items));
  return {
    measure: "surprisal",
    title: "Surprisal",
    unit: "bits",
    meaning: "",
    finding: "",
    main_effect: null,
    method: "",
    notes: [],
    item: "item",
    factors: [],
    covariates: [],
    effects: [],
    interactions: [],
    correlations: [],
    overall: null,
    items: Array.from({ length: count }, (_, item) => ({ id: `${item}`, label: `${item}`, text: "" })),
    ...parts,
  };
}

const regional = study({
  factors: [factor("kind", ["hard", "easy"]), factor("region", ["start", "verb"], "region")],
  cells: [
    cell({ kind: "hard", region: "start" }, [1, 1, 1]),
    cell({ kind: "hard", region: "verb" }, [5, 1, 90], 4),
    cell({ kind: "easy", region: "start" }, [1, 1, 1]),
    cell({ kind: "easy", region: "verb" }, [2, 2, 2], 2),
  ],
  effects: [effect(0, 2, 0), effect(1, 3, 2)],
  main_effect: 1,
});

test("regions are drawn in order, with the differences of the chosen one", () => {
  const design = designOf(regional);
  const { regions, differences, legend, leftOut } = layOutFigure(design, { picture: "means", region: 1, ...size });
  expect(legend.map(({ label }) => label)).toEqual(["hard", "easy"]);
  expect(regions?.panels[0]?.lines.map(({ points }) => points.map(({ mark }) => mark))).toEqual([
    ["cell:0", "cell:1"],
    ["cell:2", "cell:3"],
  ]);
  expect(differences.title).toBe("Difference at verb");
  expect(differences.groups).toMatchObject([
    { label: "hard − easy", lines: [{ figure: "+2.00 bits [1.50, 2.50]", dots: [3, -1] }] },
  ]);
  expect(leftOut).toContain("1 dot lies beyond the axis.");
  expect(markInRegion(design, 0, markOf(design, ""))).toBe("effect:0");
});

test("regions that have no room become rows", () => {
  const at = (width: number) => layOutFigure(designOf(regional), { picture: "means", region: 1, ...size, width });
  // The axis takes 36 pixels, and each of the two regions needs 56.
  expect(at(148).regions?.regionWidth).toBe(56);
  const { regions, cells } = at(147);
  expect(regions).toBeUndefined();
  expect(cells?.groups.map(({ label }) => label)).toEqual(["start", "verb"]);
});

test("a saved mark that the study lacks gives way to that of the finding", () => {
  const design = designOf(regional);
  expect(markOf(design, "cell:3")).toEqual({ kind: "cell", index: 3 });
  for (const key of ["", "cell:4", "cell:-1", "interaction:0", "constructor:0"])
    expect(markOf(design, key)).toEqual({ kind: "effect", index: 1 });
});

test("the items that go most against an effect come first, and the most surprising of a cell", () => {
  const design = designOf(regional);
  const order = (key: string) => listItems(design, markOf(design, key)).entries.map(({ item }) => item);
  expect(order("effect:1")).toEqual([1, 0, 2]);
  expect(order("cell:1")).toEqual([2, 0, 1]);
});

const verdicts = study({
  measure: "accuracy",
  unit: "share",
  factors: [factor("paradigm", ["one", "two"], "group"), factor("model", ["a", "b"])],
  cells: [
    cell({ paradigm: "one", model: "a" }, [1, 1, 0], 0.7),
    cell({ paradigm: "one", model: "b" }, [1, 0, 0], 0.5),
    cell({ paradigm: "two", model: "a" }, [], null),
  ],
  effects: [effect(0, 1, 0.5)],
  overall: {
    cells: [cell({ model: "a" }, [1, 1, 0, 0], 0.5), cell({ model: "b" }, [1, 0, 1, 0], 0.5)],
    effects: [effect(0, 1, 0)],
  },
});

test("overall cells come first, and a cell with no items is said to have none", () => {
  const design = designOf(verdicts);
  const { cells, differences } = layOutFigure(design, { picture: "means", region: -1, ...size });
  expect(seriesIn(design).map(({ label }) => label)).toEqual(["a", "b"]);
  expect(cells?.groups.map(({ label, lines }) => [label, lines.map(({ figure }) => figure)])).toEqual([
    ["Overall", ["50.0% [25.0, 75.0]", "50.0% [25.0, 75.0]"]],
    ["one", ["70.0% [45.0, 95.0]", "50.0% [25.0, 75.0]"]],
    ["two", ["no items"]],
  ]);
  expect(differences.title).toBe("Differences: a − b");
  expect(differences.groups.map(({ label, lines }) => [label, lines[0]?.dots])).toEqual([
    ["Overall", []],
    ["one", []],
  ]);
});

test("of verdicts, only the items that differ are listed", () => {
  const design = designOf(verdicts);
  const { entries, tied } = listItems(design, markOf(design, ""));
  expect([entries.map(({ item }) => item), tied]).toEqual([[2, 1], 2]);
});

test("100,000 items are thinned at even steps, with both ends, and the footer says so", () => {
  const many = study({
    cells: [
      cell(
        {},
        Array.from({ length: 100_000 }, (_, item) => item),
      ),
    ],
  });
  expect(suitedPicture(many)).toBe("items");
  const { items, leftOut } = layOutFigure(designOf(many), { picture: "items", region: -1, ...size });
  const labels = items?.parts.flatMap(({ groups }) => groups.map(({ label }) => label)) ?? [];
  expect([labels.length, labels[0], labels.at(-1)]).toEqual([mostItemRows, "item 99999", "item 0"]);
  expect(leftOut.join()).toContain("120 of 100,000 items");
  expect([evenPlaces(3, 5), evenPlaces(9, 3), evenPlaces(1, 5)]).toEqual([[0, 1, 2], [0, 4, 8], [0]]);
});

test("cells beyond what can be read are counted", () => {
  const levels = Array.from({ length: mostLines + 5 }, (_, level) => `level ${level}`);
  const wide = study({ factors: [factor("f", levels, "group")], cells: levels.map((f) => cell({ f }, [1])) });
  expect(layOutFigure(designOf(wide), { picture: "means", region: -1, ...size }).leftOut).toEqual([
    "5 more cells are only in the table.",
  ]);
});

test("a scatter names some points, never over each other, and finds the one that is clicked", () => {
  const values = Array.from({ length: 80 }, (_, item) => item / 10 + ((item * 37) % 11));
  const fit = {
    ...untested,
    cell: 0,
    covariate: 0,
    estimate: 0.6,
    low: 0.4,
    high: 0.7,
    spearman: 0,
    slope: 0.1,
    intercept: 5,
  };
  const correlated = study({ cells: [cell({}, values)], covariates: ["share"], correlations: [fit] });
  const [scatter] = layOutFigure(designOf(correlated), { picture: "items", region: -1, ...size }).scatters;
  if (!scatter) throw new Error("There is no scatter.");
  expect(scatter.figure).toBe("r = 0.60 [0.40, 0.70]");
  expect(scatter.labels.length).toBeGreaterThan(20);
  const clashes = scatter.labels.filter((one, index) =>
    scatter.labels
      .slice(0, index)
      .some((other) => one.left < other.right && other.left < one.right && Math.abs(one.y - other.y) < 15),
  );
  expect(clashes).toEqual([]);
  const { x = 0, y = 0 } = scatter.points[7] ?? {};
  expect([itemAt(scatter, x + 1, y), itemAt(scatter, -50, -50)]).toEqual([7, undefined]);
});

test("numbers have their units and true minus signs, and ticks are round", () => {
  expect(estimateText(-0.031, { low: -0.0504, high: -0.0001 }, differenceNotation(verdicts))).toBe(
    "−3.1 points [−5.0, 0.0]",
  );
  expect(estimateText(4.5, { low: null, high: null }, meanNotation(regional))).toBe("4.50 bits (no interval)");
  const { ticks } = linearScale([0.5, 1], [0, 500], 64, meanNotation(verdicts));
  expect(ticks.map(({ text }) => text)).toEqual(["50%", "60%", "70%", "80%", "90%", "100%"]);
  const narrow = linearScale([-4.6, 3.9], [0, 150], 44, differenceNotation(regional));
  expect(narrow.ticks.map(({ text, at }) => [text, at])).toEqual([
    ["−5", 0],
    ["0", 75],
    ["+5", 150],
  ]);
  expect([rangeOf([null]), rangeOf([0, 0])]).toEqual([
    [0, 1],
    [-0.5, 0.5],
  ]);
});
