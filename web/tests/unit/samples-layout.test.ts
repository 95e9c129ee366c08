import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { spoken } from "../../src/parts/layout/glyphs";
import { mostNodes } from "../../src/samples/layout/detail-levels";
import type { WordGraph } from "../../src/api/types";
import { keptPaths } from "../../src/samples/layout/path-set";
import type { PlacedNode, Row } from "../../src/samples/layout/picture";
import { layOutDiagram, type Diagram, type DiagramRequest } from "../../src/samples/layout/diagram";
import { walkNodes } from "../../src/samples/layout/walk-nodes";
import { fixedWidth, graphOf, openingRequest } from "./sample-diagrams";

const everything = { share: 1e-9, whole: 0 };
const layOut = (graph: WordGraph, request: Partial<DiagramRequest> = {}) =>
  layOutDiagram(graph, { ...openingRequest, ...request }, fixedWidth);
const rowsOf = (diagram: Diagram) => diagram.panels.flatMap((panel) => panel.rows);
const nodesOf = (diagram: Diagram) => rowsOf(diagram).flatMap((row) => row.nodes);
const linesOf = ({ label }: PlacedNode) => label.lines.map((line) => spoken(line.spans.flatMap((span) => span.glyphs)));
const wordsOf = (diagram: Diagram) => nodesOf(diagram).flatMap(linesOf);
const repeated = (count: number, output: number[]) => Array.from({ length: count }, () => output);

const word = fc.oneof(
  { weight: 12, arbitrary: fc.stringMatching(/^[a-z]{1,12}$/) },
  { weight: 2, arbitrary: fc.stringMatching(/^[a-z]{1,9}(\/[a-z]{1,14}){1,3}$/) },
  { weight: 1, arbitrary: fc.constantFrom("你好世界", "שלום", "a\u200bb", "w".repeat(180)) },
);
const chain = fc.oneof(
  { weight: 8, arbitrary: fc.array(word, { minLength: 1, maxLength: 2 }) },
  { weight: 1, arbitrary: fc.array(word, { minLength: 5, maxLength: 30 }) },
);
const graphs = fc.array(chain, { minLength: 1, maxLength: 30, size: "max" }).chain((chains) => {
  const outputs = fc.array(fc.subarray([...chains.keys()]), { minLength: 1, maxLength: 10 });
  const texts = chains.map((words) => words.join(" "));
  return fc.array(outputs, { minLength: 1, maxLength: 3 }).map((conditions) => graphOf(texts, conditions));
});
const requests = fc.record({
  width: fc.integer({ min: 400, max: 1600 }),
  sideBySide: fc.boolean(),
  detail: fc.constantFrom(null, everything, { share: 0.5, whole: 0 }),
  kept: fc.option(fc.subarray([0, 1, 2, 3, 4, 5]), { freq: 2 }),
  traced: fc.option(fc.nat(3), { freq: 2 }),
});

function forAnyGraph(numRuns: number, check: (graph: WordGraph, request: Partial<DiagramRequest>) => void) {
  fc.assert(fc.property(graphs, requests, check), { numRuns });
}

function labelFaults(row: Row): string[] {
  const boxes = row.nodes.flatMap((node) =>
    node.label.lines.map(({ x, width, rise, height }) => {
      const [left, bottom] = [node.x + x, node.y - rise];
      return { id: node.id, left, right: left + width, top: bottom - height, bottom };
    }),
  );
  return boxes.flatMap((a, index) => [
    ...(a.left >= 0 && a.right <= row.width && a.top >= 0 && a.bottom <= row.height ? [] : [`${a.id} is cut off`]),
    ...boxes
      .slice(0, index)
      .filter((b) => a.left < b.right - 0.01 && b.left < a.right - 0.01 && a.top < b.bottom && b.top < a.bottom)
      .map((b) => `${a.id} overlaps ${b.id}`),
  ]);
}

/** The x of each point and control point of a path. */
function xsOf(shape: string): number[] {
  return shape
    .split(/[MHC]/)
    .slice(1)
    .flatMap((numbers) => numbers.split(" ").flatMap((number, index) => (index % 2 ? [] : Number(number))));
}

describe("for any graph", () => {
  test("no label of the flow layout overlaps or is cut off, and every ribbon runs forwards", () => {
    forAnyGraph(120, (graph, request) => {
      const rows = rowsOf(layOut(graph, request));
      expect(rows.flatMap(labelFaults)).toEqual([]);
      const isForward = (xs: number[]) => xs.every((x, index) => x >= (xs[index - 1] ?? 0));
      expect(rows.flatMap((row) => row.ribbons).filter(({ shape }) => !isForward(xsOf(shape)))).toEqual([]);
    });
  });

  test("no label of the force layout overlaps or is cut off, wherever the parent slider is", () => {
    forAnyGraph(30, (graph, request) => {
      for (const parent of [0, 0.5, 1])
        expect(rowsOf(layOut(graph, { ...request, layout: "force", parent })).flatMap(labelFaults)).toEqual([]);
    });
  });

  test("full detail draws every word and variant, and a ribbon for every step", () => {
    forAnyGraph(100, (graph, { width }) => {
      const diagram = layOut(graph, { width, detail: everything });
      const letters = (texts: string[]) => texts.join("").match(/[a-z]/g)?.sort();
      for (const { id, label, counts } of graph.nodes.filter((node) => node.count)) {
        const parts = nodesOf(diagram).filter((node) => node.id === id);
        expect(letters(parts.flatMap(linesOf))).toEqual(letters([label]));
        expect(parts[0]?.counts).toEqual(counts.flatMap((count, group) => (count ? { group, count } : [])));
      }
      const drawn = rowsOf(diagram).flatMap((row) => row.ribbons.filter((ribbon) => ribbon.nodes.length > 1));
      const taken = graph.paths.flatMap(({ condition, steps }) =>
        steps.slice(1).map((step, index) => `${condition} ${steps[index]?.node},${step.node}`),
      );
      expect(new Set(drawn.map(({ group, nodes }) => `${group} ${nodes.join()}`))).toEqual(new Set(taken));
    });
  });

  test("the share of words shown counts the drawn nodes, and rises with the detail", () => {
    forAnyGraph(40, (graph) => {
      const shown = layOut(graph).levels.map((detail) => {
        const diagram = layOut(graph, { detail });
        const ids = new Set(nodesOf(diagram).map((node) => node.id));
        const drawn = graph.nodes.filter((node) => ids.has(node.id));
        expect(diagram.words.shown).toBe(drawn.reduce((sum, node) => sum + node.count * node.pieces.length, 0));
        if (diagram.words.all) expect(diagram.words.shown).toBeGreaterThan(0);
        return diagram.words.shown;
      });
      expect(shown).toEqual([...new Set(shown)].sort((a, b) => a - b));
    });
  });

  test("both layouts are the same every time", () => {
    forAnyGraph(15, (graph, request) => {
      for (const layout of ["flow", "force"] as const)
        expect(layOut(graph, { ...request, layout })).toEqual(layOut(structuredClone(graph), { ...request, layout }));
    });
  });
});

const foxes = graphOf(["big", "red fox", "jumps high", "sleeps"], [[[0, 1], [1], [1, 2], [1, 2], [1, 3]]]);

test("outputs that start or end inside others are marked there, and so are those cut off", () => {
  const [row] = rowsOf(layOut(foxes, { cutOff: [4] }));
  const marks = row?.terminals.map(({ kind, x }) => {
    const node = row.nodes.find((one) => x === (kind === "start" ? one.x : one.x + one.width));
    return `${kind} ${node && linesOf(node).join()}`;
  });
  expect(marks?.sort()).toEqual(["cutOff sleeps", "end jumps high", "end red fox", "start big", "start red fox"]);
});

test("ribbons are as wide as their counts, and pale where they pass hidden words", () => {
  const outputs = [
    ...repeated(12, [0, 3]),
    ...repeated(6, [0, 4]),
    ...repeated(2, [0, 1, 3]),
    ...repeated(2, [0, 2, 3]),
  ];
  const diagram = layOut(graphOf(["a", "b", "c", "d", "e"], [outputs]), { detail: { share: 6 / 22, whole: 0 } });
  const ribbons = rowsOf(diagram).flatMap((row) => row.ribbons);
  const unit = (nodesOf(diagram)[0]?.depth ?? 0) / outputs.length;
  expect(
    ribbons.map(({ nodes, kind, width }) => `${nodes.join()} ${kind} ${(width / unit).toFixed(1)}`).sort(),
  ).toEqual(["0,3 direct 12.0", "0,3 skipping 4.0", "0,4 direct 6.0"]);
});

test("a word that is common in a small condition outlasts one with more uses in a large condition", () => {
  const large = [...repeated(180, [0]), ...repeated(20, [0, 1])];
  const graph = graphOf(["the", "rare", "local"], [large, repeated(4, [0, 2])]);
  expect(wordsOf(layOut(graph, { detail: layOut(graph).levels[0] }))).toEqual(["the", "local"]);
});

test("outputs that share nothing open as whole outputs, and the most detail stays within the cap", () => {
  const texts = Array.from({ length: 2 * mostNodes }, (_, index) => `output number ${index}`);
  const graph = graphOf(texts, [texts.map((_, index) => [index])]);
  expect(layOut(graph).outputs.whole).toBeGreaterThan(8);
  const finest = layOut(graph, { detail: { share: Infinity, whole: texts.length } });
  expect(finest.capped).toBe(true);
  expect(nodesOf(finest).length).toBeGreaterThan(mostNodes / 2);
  expect(nodesOf(finest).length).toBeLessThanOrEqual(mostNodes);
});

describe("with a selection", () => {
  const graph = graphOf(["born in", "1745/1746", "Paris", "Rome"], [[...repeated(3, [0, 1, 2]), [0, 1, 3]]]);
  Object.assign(graph.paths[3]?.steps[1] ?? {}, { text: " 1746" });

  test("the outputs kept are those through every selected node that pass the filter", () => {
    const outputs = (nodes: number[], filter: Parameters<typeof keptPaths>[1]["filter"]) =>
      keptPaths(graph, { nodes, filter }).map((path) => path.output);
    expect(outputs([0, 2], null)).toEqual([0, 1, 2]);
    expect(outputs([2, 3], null)).toEqual([]);
    expect(outputs([2], ({ output }) => output > 1)).toEqual([2]);
  });

  test("counts and labels come from the kept outputs, and the rest stay as context", () => {
    const nodes = nodesOf(layOut(graph, { kept: [3], selected: [3] }));
    expect(nodes.map((node) => [linesOf(node).join(), node.counts[0]?.count])).toEqual([
      ["born in", 1],
      ["1746", 1],
      ["Paris", undefined],
      ["Rome", 1],
    ]);
  });

  test("a traced output is drawn in its own words, rare ones included", () => {
    const detail = { share: 1, whole: 0 };
    expect(wordsOf(layOut(graph, { detail }))).not.toContain("Rome");
    const traced = nodesOf(layOut(graph, { detail, traced: 3 })).filter((node) => node.traced);
    expect(traced.flatMap(linesOf)).toEqual(["born in", "1746", "Rome"]);
  });
});

test("the parent slider moves a node from after its leftmost parent to after its rightmost", () => {
  const graph = graphOf(
    ["a", "lengthy", "end"],
    [
      [
        [0, 2],
        [0, 1, 2],
      ],
    ],
  );
  const [leftmost, halfway, rightmost] = [0, 0.5, 1].map((parent) =>
    nodesOf(layOut(graph, { layout: "force", parent })).map((node) => node.x),
  );
  expect(leftmost?.[2]).toBeCloseTo(leftmost?.[1] ?? NaN);
  expect(rightmost?.[2]).toBeGreaterThan((rightmost?.[1] ?? NaN) + 50);
  expect(halfway?.[2]).toBeCloseTo(((leftmost?.[2] ?? NaN) + (rightmost?.[2] ?? NaN)) / 2);
  expect(rowsOf(layOut(graph, { layout: "force" }))[0]?.ribbons.map((strand) => strand.nodes)).toEqual([
    [0, 2],
    [0, 1, 2],
  ]);
});

test("arrows follow the commonest way, cross to other branches, and stop at an edge", () => {
  const rows = rowsOf(layOut(foxes));
  expect(walkNodes(rows, null, "on")).toBe(0);
  expect(walkNodes(rows, 1, "on")).toBe(2);
  expect(walkNodes(rows, 2, "down")).toBe(3);
  expect(walkNodes(rows, 3, "back")).toBe(1);
  expect(walkNodes(rows, 3, "on")).toBe(3);
});
