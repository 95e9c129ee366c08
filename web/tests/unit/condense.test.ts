import fc from "fast-check";
import { expect, test } from "vitest";
import type { TreeCondition } from "../../src/api/types";
import { splitIntoBranches } from "../../src/tree/layout/branches";
import { asMatches, asWords, type Condensed } from "../../src/tree/layout/condense";
import { followPath, nodesUpTo, textOfNodes, tokenPath } from "../../src/tree/layout/token-paths";
import { wantsSpace } from "../../src/tree/layout/words";
import { makeNode, makeTree, randomTree } from "./random-tree";

/** Each token is its parent's id and its text. */
function treeOf(tokens: [number, string][], fields: Partial<TreeCondition> = {}) {
  const nodes = [makeNode(0, null)];
  for (const [parent, text] of tokens) nodes.push(makeNode(nodes.length, nodes[parent] ?? null, { text }));
  return splitIntoBranches(makeTree(nodes, { ended: "length", ...fields }));
}

function lines({ tree }: Condensed): string[] {
  const spelled = (id: number) => nodesUpTo(tree, id).map((node) => node.added_text.trim());
  return splitIntoBranches(tree).branches.map(({ leaf }) => spelled(leaf.id).join("|"));
}

const waiters: [number, string][] = [
  [0, " a"],
  [1, " wait"],
  [2, "ress"],
  [2, "er"],
  [2, " list"],
  [3, "."],
];

test("words that share a first token become alternatives, each with the probability of all its tokens", () => {
  const words = asWords(treeOf(waiters));
  expect(lines(words).sort()).toEqual(["a|waiter", "a|waitress|.", "a|wait|list"]);
  expect(words.tree.nodes.find((node) => node.added_text === " waiter")?.logprob).toBe(-2);
});

test("a tree collapses to its matches and its winner, with gaps for the rest", () => {
  const match = { list: "jobs", entry: "waiter", text: "waiter", first_node: 2, node: 4 };
  expect(lines(asMatches(treeOf(waiters, { matches: [match] })))).toEqual(["…", "…|waiter"]);
});

test("whole words spell the same branches as tokens do", () => {
  const texts = (tree: TreeCondition) =>
    splitIntoBranches(tree).branches.map(({ leaf }) => textOfNodes(nodesUpTo(tree, leaf.id)));
  fc.assert(
    fc.property(randomTree, (tree) => {
      expect(texts(asWords(splitIntoBranches(tree)).tree).sort()).toEqual(texts(tree).sort());
    }),
    { numRuns: 30 },
  );
});

test("a path leads back to its node, or as far as the tree goes", () => {
  const { tree } = treeOf(waiters);
  expect(followPath(tree, tokenPath(tree, 6))).toBe(6);
  expect(followPath(tree, [...tokenPath(tree, 2), 99, 6])).toBe(2);
});

test("a forced word gets a space only where one is missing", () => {
  const cases = [
    ["a", "cat"],
    ['said "hi"', "and"],
    ["a ", "cat"],
    ['Answer: "', "Cup"],
    ["a", "."],
    ["東京", "は"],
    ["", "A"],
  ];
  expect(cases.filter(([before = "", text = ""]) => wantsSpace(before, text))).toEqual(cases.slice(0, 2));
});
