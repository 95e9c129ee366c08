import fc from "fast-check";
import { expect, test } from "vitest";
import { pathTo, splitIntoBranches } from "../../src/tree/layout/branches";
import { detailLevels, legibleDetail, showsAt } from "../../src/tree/layout/detail";
import { endWidth, forkIndent, keyWidth, layOutTree, minimumWidth, type Run } from "../../src/tree/layout/tree-layout";
import { fonts } from "../../src/parts/layout/type";
import { walk } from "../../src/tree/layout/walk";
import { labelInset } from "../../src/tree/layout/words";
import { makeNode, makeTree, measure, randomTree } from "./random-tree";

const pictures = fc
  .record({
    tree: randomTree,
    width: fc.integer({ min: minimumWidth, max: 2000 }),
    indentShare: fc.nat(33),
    shortest: fc.constantFrom(1, 1, 2, 4, Infinity),
  })
  .map(({ tree, width, indentShare, shortest }) => {
    const branching = splitIntoBranches(tree);
    const shows = showsAt(shortest);
    const bands = layOutTree(branching, { width, indent: (width * indentShare) / 100, measure, shows });
    return { tree, width, branching, shows, bands, runs: bands.flatMap((band) => band.runs) };
  });

type Picture = typeof pictures extends fc.Arbitrary<infer Value> ? Value : never;

function forAnyPicture(check: (picture: Picture) => void) {
  fc.assert(fc.property(pictures, check), { numRuns: 80, endOnFailure: true });
}

/** The stretches of its row that a run's labels cover, above the line and below it. */
function labels(run: Run, width: number) {
  const span = (start: number, length: number) => ({ start, end: start + length });
  const beside = [
    ...(run.note
      ? [span(run.end + endWidth, Math.max(...run.note.split("\n").map((line) => measure(line, fonts.note))))]
      : []),
    ...(run.keyBefore ? [span(0, keyWidth)] : []),
    ...(run.keyAfter ? [span(width - keyWidth, keyWidth)] : []),
  ];
  return {
    above: [...run.words.map((word) => span(word.x + labelInset, word.textWidth)), ...beside],
    below: [...run.cells.map((cell) => span(cell.x + labelInset, measure(cell.percent, fonts.percent))), ...beside],
  };
}

test("labels stay inside the width and never overlap", () => {
  forAnyPicture(({ bands, width }) => {
    for (const band of bands) {
      for (let row = 0; row < band.rows; row++) {
        for (const side of ["above", "below"] as const) {
          const spans = band.runs.flatMap((run) => (run.row === row ? labels(run, width)[side] : []));
          spans.sort((a, b) => a.start - b.start);
          expect(spans.filter((span, index) => span.start < (spans[index - 1]?.end ?? 0) || span.end > width)).toEqual(
            [],
          );
        }
      }
    }
  });
});

test("a connector crosses no label and no line", () => {
  forAnyPicture(({ bands, width }) => {
    for (const { runs } of bands) {
      const crossed = runs.flatMap(({ x: start, row, forkRow }) => {
        const x = start - forkIndent;
        return runs.filter((other) => {
          if (forkRow === null || other.row < forkRow || other.row >= row) return false;
          const { above, below } = labels(other, width);
          const line = { start: other.x, end: other.keyAfter ? width : other.end };
          const obstacles = other.row === forkRow ? below : [...above, ...below, line];
          return obstacles.some((span) => span.start < x + 1 && x - 1 < span.end);
        });
      });
      expect(crossed).toEqual([]);
    }
  });
});

test("every shown token is drawn once, and after its parent", () => {
  forAnyPicture(({ bands, branching, shows, width }) => {
    const drawn = bands.flatMap((band, number) =>
      band.runs.flatMap((run) => run.cells.map((cell) => ({ ...cell, start: number * width + cell.x }))),
    );
    const wanted = branching.branches.filter(shows).flatMap((branch) => branch.nodes.map((node) => node.id));
    expect(drawn.map((cell) => cell.node.id).sort()).toEqual(wanted.sort());
    const starts = new Map(drawn.map((cell) => [cell.node.id, cell.start]));
    const backward = drawn.filter(
      ({ node, start, x, end }) => end <= x || start <= (starts.get(node.parent ?? 0) ?? -1),
    );
    expect(backward).toEqual([]);
  });
});

test("the winning beam is the top line, and every final beam is drawn with its note", () => {
  forAnyPicture(({ tree, runs }) => {
    const best = runs.filter((run) => run.branch.role === "best");
    expect(best.map((run) => run.row)).toEqual(best.map(() => 0));
    const winning = [...pathTo(tree, tree.beams[0]?.node ?? 0)].reverse();
    expect(best.flatMap((run) => run.cells.map((cell) => cell.node.id))).toEqual(winning);
    expect(runs.filter((run) => run.branch.beam !== null && run.note)).toHaveLength(tree.beams.length);
  });
});

test("wrapped branches go on in the next band, in the same order and with distinct keys", () => {
  forAnyPicture(({ bands }) => {
    for (const [number, band] of bands.entries()) {
      const keys = (runs: Run[], side: "keyBefore" | "keyAfter") =>
        [...runs].sort((a, b) => a.row - b.row).flatMap((run) => run[side] ?? []);
      const leaving = keys(band.runs, "keyAfter");
      expect(keys(bands[number + 1]?.runs ?? [], "keyBefore")).toEqual(leaving);
      expect(new Set(leaving).size).toBe(leaving.length);
    }
  });
});

test("arrow keys lead only to tokens that are drawn", () => {
  forAnyPicture(({ bands, branching, runs }) => {
    const drawn = runs.flatMap((run) => run.cells.map((cell) => cell.node.id));
    const reached = [...drawn.slice(0, 3), ...drawn.slice(-3)].flatMap((id) =>
      (["back", "on", "up", "down"] as const).map((direction) => walk(branching, bands, id, direction)),
    );
    expect(reached.filter((id) => !drawn.includes(id))).toEqual([]);
  });
});

/** One long beam, with `twigs` dropped alternatives to each of its tokens. */
function comb(length: number, twigs: number) {
  let tip = makeNode(0, null);
  const nodes = [tip];
  for (let step = 0; step < length; step++) {
    const parent = tip;
    tip = makeNode(nodes.length, parent, { text: " on" });
    nodes.push(tip);
    for (let twig = 0; twig < twigs; twig++)
      nodes.push(makeNode(nodes.length, parent, { text: " under", status: "dropped" }));
  }
  const branching = splitIntoBranches(makeTree(nodes));
  const layOut = (shortest: number) =>
    layOutTree(branching, { width: 1000, indent: 0, measure, shows: showsAt(shortest) });
  return { layOut, levels: detailLevels([branching]) };
}

test("twigs of one token share rows, even at the greatest length", () => {
  expect(
    new Set(
      comb(4096, 2)
        .layOut(1)
        .map((band) => band.rows),
    ),
  ).toEqual(new Set([3]));
});

test("the opening detail is everything, unless that makes a band too tall", () => {
  const [sparse, dense] = [comb(30, 2), comb(30, 20)];
  expect(legibleDetail(sparse.levels, sparse.layOut)).toBe(1);
  expect(legibleDetail(dense.levels, dense.layOut)).toBe(Infinity);
});

test("while the search runs, a change of leader does not swap the lines", () => {
  const root = makeNode(0, null, { status: "extended" });
  const [first, second] = [makeNode(1, root, { status: "extended" }), makeNode(2, root, { status: "extended" })];
  const tips = [makeNode(3, second, { logprob: -0.1 }), makeNode(4, first, { logprob: -5 })];
  const { branches } = splitIntoBranches(makeTree([root, first, second, ...tips]));
  expect(branches.map((branch) => branch.leaf.id)).toEqual([4, 3]);
});
