import type { GraphNode, LabelPiece } from "../../api/types";

const leastVariantShare = 0.2;

const gapBefore = (text: string) => (/^\s*\n/.test(text) ? "\n" : /^\s/.test(text) ? " " : "");
const bare = (text: string) => text.trim() || text;
const folded = (text: string) => text.toLowerCase().replace(/\p{P}/gu, "") || text;

/** Commonest first. Ties go by key, so that the order of the outputs does not matter. */
function grouped(texts: string[], keyOf: (text: string) => string): string[][] {
  const groups = new Map<string, string[]>();
  for (const text of texts) {
    const key = keyOf(text);
    const group = groups.get(key);
    if (group) group.push(text);
    else groups.set(key, [text]);
  }
  return [...groups].sort(([a, x], [b, y]) => y.length - x.length || (a < b ? -1 : 1)).map(([, group]) => group);
}

function pieceOf(texts: string[]): LabelPiece {
  const common = grouped(texts.map(bare), folded).filter(
    (group, index) => index === 0 || group.length > leastVariantShare * texts.length,
  );
  return {
    texts: common.map((group) => grouped(group, String)[0]?.[0] ?? ""),
    gap: gapBefore(grouped(texts, gapBefore)[0]?.[0] ?? ""),
    others: common.reduce((left, group) => left - group.length, texts.length),
  };
}

/** A node's label, by the core's rules, from the steps of only some of its outputs. */
export function wordingOf(node: GraphNode, stepTexts: string[]): LabelPiece[] {
  const words = stepTexts.map((text) => text.match(/\s*\S+/g) ?? []);
  // A step does not say where its pieces part, so where spaces do not tell, it is taken as one.
  if (words.some((some) => some.length !== node.pieces.length)) return [pieceOf(stepTexts)];
  return node.pieces.map((_, place) => pieceOf(words.map((some) => some[place] ?? "")));
}

/** The same label, with one output's own words first among the variants. */
export function ledBy(pieces: LabelPiece[], own: LabelPiece[]): LabelPiece[] {
  if (pieces.length !== own.length) return pieces;
  return pieces.map((piece, place) => {
    const [text, gap] = [own[place]?.texts[0] ?? "", own[place]?.gap ?? piece.gap];
    return { ...piece, gap, texts: [text, ...piece.texts.filter((other) => folded(other) !== folded(text))] };
  });
}
