// Trees in which one drawn node stands for several tokens: a whole word, a match of a word list, or a gap between two.
import type { TreeCondition, TreeNode } from "../../api/types";
import type { Branching } from "./branches";
import { unfinishedBytes } from "../../parts/layout/glyphs";
import { continuesWord, gapText } from "./words";

export interface Condensed {
  tree: TreeCondition;
  /** By drawn node, the tokens that it stands for. A gap's `logprob` is null. */
  covers: TreeNode[][];
}

interface Stretch {
  nodes: TreeNode[];
  isGap: boolean;
}

/** `last`, and the tokens before it for as long as `takes` accepts them. */
function reachBack(tree: TreeCondition, last: TreeNode, takes: (before: TreeNode, node: TreeNode) => boolean) {
  const nodes = [last];
  for (let node = last, before; (before = tree.nodes[node.parent ?? 0]) && before.id && takes(before, node);) {
    nodes.push((node = before));
  }
  return nodes.reverse();
}

/** `stretches` is by the id of each one's last token, and each begins where another ends, or at the root. */
function condense(source: TreeCondition, stretches: Map<number, Stretch>): Condensed {
  const nodes = source.nodes.slice(0, 1);
  const covers = [nodes.slice()];
  const drawnIds = new Map([[0, 0]]);
  for (const last of source.nodes) {
    const stretch = stretches.get(last.id);
    if (!stretch) continue;
    const before = stretch.nodes[0]?.parent ?? 0;
    const spelled = stretch.nodes.map((node) => node.added_text).join("");
    const text = stretch.isGap ? gapText : stretches.get(before)?.isGap ? ` ${spelled.trimStart()}` : spelled;
    drawnIds.set(last.id, nodes.length);
    covers.push(stretch.nodes);
    nodes.push({
      ...last,
      id: nodes.length,
      parent: drawnIds.get(before) ?? 0,
      added_text: text,
      bytes: stretch.isGap ? [...new TextEncoder().encode(text)] : stretch.nodes.flatMap((node) => node.bytes),
      special: last.special && !stretch.isGap,
      logprob: stretch.isGap ? null : last.path_logprob - (source.nodes[before]?.path_logprob ?? 0),
      forced: stretch.nodes.some((node) => node.forced),
    });
  }
  const beams = source.beams.map((beam) => ({ ...beam, node: drawnIds.get(beam.node) ?? -1 }));
  return { tree: { ...source, nodes, beams }, covers };
}

export function asTokens(tree: TreeCondition): Condensed {
  return { tree, covers: tree.nodes.map((node) => [node]) };
}

function inOneWord(before: TreeNode, node: TreeNode): boolean {
  if (before.special || node.special) return false;
  if (before.added_text === "" || unfinishedBytes(before.bytes).length) return true;
  return continuesWord(before.added_text, node.added_text.replace(/^['’]/, ""));
}

/** Words that share their first tokens, as "waiter" and "waitress" may, become alternatives to each other. */
export function asWords({ tree, children }: Branching): Condensed {
  const endsWord = (node: TreeNode) => {
    const next = children[node.id] ?? [];
    return next.length === 0 || next.some((child) => !inOneWord(node, child));
  };
  const ends = tree.nodes.slice(1).filter(endsWord);
  return condense(tree, new Map(ends.map((end) => [end.id, { nodes: reachBack(tree, end, inOneWord), isGap: false }])));
}

/** The winner, and each branch with a match, runs on to its leaf, so that its fate can still be told. */
export function asMatches({ tree, branches }: Branching): Condensed {
  const matches = new Map<number, Stretch>();
  for (const match of tree.matches ?? []) {
    const last = tree.nodes[match.node];
    const nodes = last ? reachBack(tree, last, (before) => before.id >= match.first_node) : [];
    if (nodes.length > (matches.get(match.node)?.nodes.length ?? 0)) matches.set(match.node, { nodes, isGap: false });
  }
  const kept = branches.filter(({ isTop, nodes }) => isTop || nodes.some((node) => matches.has(node.id)));
  const gapEnds = [...[...matches.values()].map(({ nodes }) => nodes[0]?.parent), ...kept.map(({ leaf }) => leaf.id)];
  const stretches = new Map(matches);
  for (const id of gapEnds) {
    const last = id && !matches.has(id) && tree.nodes[id];
    if (last) stretches.set(id, { nodes: reachBack(tree, last, (before) => !matches.has(before.id)), isGap: true });
  }
  return condense(tree, stretches);
}

/** By token, the drawn node that ends with it, or else the first that holds it. */
export function drawnNodes(covers: TreeNode[][]): Map<number, number> {
  const drawn = new Map<number, number>();
  for (const [id, nodes] of covers.entries()) {
    for (const node of nodes) if (node === nodes.at(-1) || !drawn.has(node.id)) drawn.set(node.id, id);
  }
  return drawn;
}
