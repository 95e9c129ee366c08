import type { BranchSentiment, TreeCondition, TreeNode } from "../../api/types";
import { nodesUpTo } from "./token-paths";

/** `beam` is any result but the best, or a live hypothesis while the search runs. */
export type Role = "best" | "beam" | "dropped";

/** A stretch of the tree that reads as one line, from a fork to a leaf. Every token is in exactly one. */
export interface Branch {
  nodes: TreeNode[];
  leaf: TreeNode;
  role: Role;
  /** The top line is the best, unless every final beam has been removed. */
  isTop: boolean;
  /** Its index in the final beams. */
  beam: number | null;
  /** By node id, the branches that begin with another token in that node's place. */
  forks: Map<number, Branch[]>;
}

export interface Branching {
  tree: TreeCondition;
  /** The top line comes first. */
  branches: Branch[];
  /** By node id, with the child that continues the line first. */
  children: TreeNode[][];
}

/**
 * A line goes on towards the best final beam below it, else the deepest leaf. While the search runs, live
 * hypotheses tie and keep the order in which they appeared: following the leader would swap lines at every step.
 */
function orderedChildren(tree: TreeCondition, beamAt: Map<number, number>): TreeNode[][] {
  const reach = tree.nodes.map((node) => ({
    beam: beamAt.get(node.id) ?? (isLive(tree, node) ? 0 : Infinity),
    depth: node.depth,
  }));
  const reachOf = (id: number) => reach[id] ?? { beam: Infinity, depth: 0 };
  const children = tree.nodes.map((): TreeNode[] => []);
  for (const node of [...tree.nodes].reverse()) {
    if (node.parent === null) continue;
    const [own, parent] = [reachOf(node.id), reachOf(node.parent)];
    reach[node.parent] = { beam: Math.min(parent.beam, own.beam), depth: Math.max(parent.depth, own.depth) };
    children[node.parent]?.push(node);
  }
  for (const siblings of children) {
    siblings.sort(
      (a, b) => reachOf(a.id).beam - reachOf(b.id).beam || reachOf(b.id).depth - reachOf(a.id).depth || a.id - b.id,
    );
  }
  return children;
}

function isLive(tree: TreeCondition, node: TreeNode): boolean {
  return tree.ended === null && node.status === "open";
}

export function splitIntoBranches(tree: TreeCondition): Branching {
  const beamAt = new Map(tree.beams.map((beam, index) => [beam.node, index]));
  const children = orderedChildren(tree, beamAt);
  const branches: Branch[] = [];

  const addBranch = (first: TreeNode): Branch => {
    const nodes = [first];
    for (let next = children[first.id]?.[0]; next; next = children[next.id]?.[0]) nodes.push(next);
    const leaf = nodes.at(-1) ?? first;
    const beam = beamAt.get(leaf.id) ?? null;
    const isTop = branches.length === 0;
    const hasLost = beam === null && !isLive(tree, leaf) && (!isTop || (!!tree.ended && !tree.beams.length));
    const role = hasLost ? "dropped" : isTop ? "best" : "beam";
    const branch: Branch = { nodes, leaf, role, isTop, beam, forks: new Map() };
    branches.push(branch);
    return branch;
  };

  const first = children[0]?.[0];
  if (first) addBranch(first);
  // The list grows as it is walked, so a tree of any depth needs no recursion.
  for (const branch of branches) {
    for (const node of branch.nodes) {
      const [continuing, ...others] = children[node.parent ?? 0] ?? [];
      if (continuing === node && others.length) branch.forks.set(node.id, others.map(addBranch));
    }
  }
  return { tree, branches, children };
}

/** The ids from `id` back to the first new token. */
export function pathTo(tree: TreeCondition, id: number): Set<number> {
  return new Set(
    nodesUpTo(tree, id)
      .map((node) => node.id)
      .reverse(),
  );
}

export const noteSeparator = " · ";

/** What became of a branch, in a few words. Null while it is still growing. */
export function endNote(tree: TreeCondition, { leaf, beam }: Branch): string | null {
  if (beam !== null) {
    const ending = leaf.status === "eos" ? "finished" : leaf.status === "length" ? "length limit" : "stopped";
    return `${beam === 0 ? "best" : `beam ${beam + 1}`}${noteSeparator}${ending}`;
  }
  if (leaf.status === "extended") return null;
  if (leaf.status === "dropped") return `dropped at step ${leaf.end_step ?? "?"}`;
  if (leaf.status === "eos" || leaf.status === "length") return tree.ended ? "finished · outscored" : "finished";
  return tree.ended ? "left open" : null;
}

/** By token, the verdict on the text up to it, or else up to the next token of its branch that has one. */
export function verdictsAlong({ branches }: Branching, sentiments: BranchSentiment[]): Map<number, BranchSentiment> {
  const verdicts = new Map(sentiments.map((verdict) => [verdict.node, verdict]));
  for (const { nodes } of sentiments.length ? branches : []) {
    let next: BranchSentiment | undefined;
    for (const { id } of nodes.toReversed()) {
      next = verdicts.get(id) ?? next;
      if (next) verdicts.set(id, next);
    }
  }
  return verdicts;
}
