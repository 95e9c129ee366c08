// A node's id changes when its tree is edited, and the tokens that lead to it do not.
import type { TreeCondition, TreeEdit, TreeNode } from "../../api/types";
import { tokenKey, type TokenKey } from "../../parts/layout/tokens";

/** From the first new token to `id`. */
export function nodesUpTo(tree: TreeCondition, id: number): TreeNode[] {
  const nodes: TreeNode[] = [];
  for (let node = tree.nodes[id]; node && node.parent !== null; node = tree.nodes[node.parent]) nodes.push(node);
  return nodes.reverse();
}

export function tokenPath(tree: TreeCondition, id: number): TokenKey[] {
  return nodesUpTo(tree, id).map(tokenKey);
}

/** Null where a server gives no ids. */
export function idPath(tree: TreeCondition, id: number): number[] | null {
  const path = tokenPath(tree, id);
  return path.every((key) => typeof key === "number") ? path : null;
}

/** How an edit names a node. */
export function editPath(tree: TreeCondition, id: number): Pick<TreeEdit, "path" | "path_texts"> {
  const path = idPath(tree, id);
  return path ? { path } : { path_texts: nodesUpTo(tree, id).map(({ text }) => text) };
}

/** The node at the end of `path`, or the last one on the way that the tree has. */
export function followPath(tree: TreeCondition, path: TokenKey[]): number {
  // A parent comes before its children, so one pass is enough.
  return tree.nodes.reduce(
    (reached, node) => (node.parent === reached && tokenKey(node) === path[node.depth - 1] ? node.id : reached),
    0,
  );
}

export function textOfNodes(nodes: TreeNode[]): string {
  return nodes.map((node) => (node.special ? "" : node.added_text)).join("");
}
