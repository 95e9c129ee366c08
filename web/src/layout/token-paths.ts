// A node's id changes when its tree is edited, and the tokens that lead to it do not.
import type { TreeCondition, TreeNode } from "../api/types";

/** From the first new token to `id`. */
export function nodesUpTo(tree: TreeCondition, id: number): TreeNode[] {
  const nodes: TreeNode[] = [];
  for (let node = tree.nodes[id]; node && node.parent !== null; node = tree.nodes[node.parent]) nodes.push(node);
  return nodes.reverse();
}

export function tokenPath(tree: TreeCondition, id: number): number[] {
  return nodesUpTo(tree, id).flatMap((node) => node.token_id ?? []);
}

/** The node at the end of `path`, or the last one on the way that the tree has. */
export function followPath(tree: TreeCondition, path: number[]): number {
  // A parent comes before its children, so one pass is enough.
  return tree.nodes.reduce(
    (reached, node) => (node.parent === reached && node.token_id === path[node.depth - 1] ? node.id : reached),
    0,
  );
}

export function textOfNodes(nodes: TreeNode[]): string {
  return nodes.map((node) => (node.special ? "" : node.added_text)).join("");
}
