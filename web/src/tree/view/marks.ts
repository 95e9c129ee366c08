// What the server found in a tree's tokens, by the drawn node that shows it.
import type { Annotations } from "../run";
import type { BranchSentiment } from "../../api/types";
import { keywordColour } from "../layout/keyword-plane";
import { textOfNodes } from "../layout/token-paths";
import { verdictsAlong } from "../layout/branches";
import type { Subject } from "./subjects";

export interface Marks {
  /** The list and the entry. */
  matches: Map<number, string>;
  /** Null while keywords are not coloured. */
  colours: Map<number, string> | null;
  sentiments: Map<number, BranchSentiment["label"]>;
  /** The text that each gap leaves out. */
  gaps: Map<number, string>;
  firstDifference: number | undefined;
}

/** Only the part on the line where it ends: before a fork, its first tokens read as part of another word. */
function drawnSpan({ tree, source, children, drawn }: Subject, span: { first_node: number; node: number }): number[] {
  const firstDepth = source.tree.nodes[span.first_node]?.depth ?? Infinity;
  const ids: number[] = [];
  let node = tree.nodes[drawn.get(span.node) ?? 0];
  while (node && node.logprob !== null && node.depth >= firstDepth) {
    ids.push(node.id);
    const parent = node.parent ?? 0;
    node = children[parent]?.[0] === node ? tree.nodes[parent] : undefined;
  }
  return ids;
}

export function marksOf(subject: Subject, { keywords, sentiment }: Annotations): Marks {
  const { index, source, drawn, covers, tree } = subject;
  const over = (span: Parameters<typeof drawnSpan>[1], value: string) =>
    drawnSpan(subject, span).map((id) => [id, value] as const);
  const colours = keywords?.conditions[index]?.keywords?.flatMap((use) => {
    const keyword = keywords.keyword_map?.keywords[use.keyword];
    return keyword ? over(use, keywordColour(keyword)) : [];
  });
  const verdicts = verdictsAlong(source, sentiment?.conditions[index]?.sentiments ?? []);
  const labels = covers.flatMap((tokens, id) => {
    const label = verdicts.get(tokens.at(-1)?.id ?? 0)?.label;
    return label ? [[id, label] as const] : [];
  });
  const gaps = tree.nodes.filter((node) => node.id && node.logprob === null);
  const firstDifference = drawn.get(source.tree.first_difference ?? -1);
  return {
    matches: new Map(source.tree.matches?.flatMap((match) => over(match, `${match.list}: ${match.entry}`))),
    colours: colours ? new Map(colours) : null,
    sentiments: new Map(labels),
    gaps: new Map(gaps.map(({ id }) => [id, textOfNodes(covers[id] ?? [])])),
    // A gap does not show what differs.
    firstDifference: gaps.some(({ id }) => id === firstDifference) ? undefined : firstDifference,
  };
}

// Shapes that the trees and their legend share, as SVG path data relative to a starting point.

export const differenceShape = "h9l-4.5 6z";
export const loopDashes = "4 2";
/** So that colour is not the only sign of a verdict. */
export const sentimentSigns = { negative: "h7", neutral: "", positive: "h7m-3.5-3.5v7" };
