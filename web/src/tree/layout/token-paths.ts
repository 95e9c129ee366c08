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

const textUpTo = (tree: TreeCondition, id: number) =>
  nodesUpTo(tree, id)
    .map((node) => (node.special ? node.text : node.added_text))
    .join("")
    .trimStart();

/** As `findNode` takes it. */
export function nameOfNode(trees: (TreeCondition | null)[], condition: number, id: number): string {
  const tree = trees[condition];
  return (trees.length > 1 ? `${condition + 1}:` : "") + (tree ? textUpTo(tree, id) : "");
}

/** The node that this text leads to, or else the first whose text ends so. Among several trees, 2:TEXT names one. */
export function findNode(
  trees: (TreeCondition | null)[],
  name: string,
): { condition: number; node: number } | undefined {
  const [, number, text = name] = (trees.length > 1 && /^(\d+):(.*)/s.exec(name)) || [];
  const places = trees.flatMap((tree, condition) =>
    !tree || (number && Number(number) !== condition + 1)
      ? []
      : tree.nodes.slice(1).map(({ id }) => ({ condition, node: id, text: textUpTo(tree, id) })),
  );
  return places.find((each) => each.text === text.trimStart()) ?? places.find((each) => each.text.endsWith(text));
}
