import type { Token, TreeCondition } from "../api/types";
import { textOfTokens } from "../parts/layout/tokens";
import { nodesUpTo } from "./layout/token-paths";
import { toContinue, tokensToAnswers, toText, toWhy, type Offers, type Start } from "../parts/links/offers";
import { idsOf, startAfter } from "../parts/links/places";

function startAfterNode(tree: TreeCondition, id: number): Start {
  const nodes = nodesUpTo(tree, id);
  return startAfter(tree, textOfTokens(nodes), idsOf(nodes));
}

/** `leaf` ends the node's branch, and `alternatives` are the tokens that could stand in its place. */
export function nodeOffers(tree: TreeCondition, id: number, leaf: number, alternatives: Token[]): Offers {
  const node = tree.nodes[id];
  const before = startAfterNode(tree, node?.parent ?? 0);
  const branch = nodesUpTo(tree, leaf).filter(({ status }) => status !== "eos");
  const offset = textOfTokens(nodesUpTo(tree, node?.parent ?? 0)).length;
  return {
    model: tree.model,
    groups: [
      { label: "In its place", offers: [...toContinue(before, "samples"), ...tokensToAnswers(before, alternatives)] },
      { label: "After it", offers: node?.status === "eos" ? [] : toContinue(startAfterNode(tree, id), "samples") },
      { label: "Open in", offers: toText(startAfter(tree), textOfTokens(branch), idsOf(branch), offset) },
      { label: "Ask", offers: toWhy(before, node) },
    ],
  };
}

export function rootOffers(tree: TreeCondition): Offers {
  const start = startAfter(tree);
  const firstTokens = tree.nodes.filter(({ parent }) => parent === 0).flatMap((node) => [node, ...node.top]);
  const offers = [...toContinue(start, "samples"), ...tokensToAnswers(start, firstTokens)];
  return { model: tree.model, groups: [{ label: "After it", offers }] };
}
