import type { TreeNode } from "../../api/types";
import { bytesTag, proseGlyphs, unfinishedBytes, type Glyph } from "../../parts/layout/glyphs";
import { probabilityText, wholePercent } from "../../parts/layout/numbers";
import { fonts, glyphsWidth, type Font, type Measure } from "../../parts/layout/type";

/** Space between the start of a token's line and its labels, where a connector may pass. */
export const labelInset = 4;
const labelGap = 4;
const percentGap = 3;

/** One token of a word. Its line and percentage start `offset` after the word's. */
export interface Piece {
  node: TreeNode;
  glyphs: Glyph[];
  percent: string;
  offset: number;
}

/** Tokens that are written with no space between them, and so wrap together. */
export interface Word {
  pieces: Piece[];
  /** Whether an unmarked space comes before it. */
  spaced: boolean;
  /** How much later than its line the text starts. */
  textOffset: number;
  textWidth: number;
  /** The room it takes, which short pieces' percentages can make more than its text needs. */
  width: number;
}

export interface WordOptions {
  font: Font;
  measure: Measure;
  maxWidth: number;
  /** The text just before the branch. */
  before: string;
}

/** What stands for the tokens that a collapsed tree leaves out. Such a node has no probability. */
export const gapText = " …";

const join: Glyph = { kind: "mark", name: "join" };
const startsWithLetter = /^[\p{L}\p{N}\p{M}]/u;
const endsWithLetter = /[\p{L}\p{N}\p{M}]$/u;
/** Characters that are written without spaces, and may each begin a line. */
const standsAlone = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{Emoji_Presentation}](?<!\p{Emoji_Modifier}|\p{RI})/u;

/** The text that follows a prompt or a fork. There is no gap to see, so only a letter is assumed to follow a space. */
export function continuationGlyphs(before: string, text: string): Glyph[] {
  if (hasPlainSpace(before, text) && startsWithLetter.test(text.slice(1))) return proseGlyphs(text.slice(1));
  return [...(continuesWord(before, text) ? [join] : []), ...proseGlyphs(text)];
}

function hasPlainSpace(before: string, text: string): boolean {
  return /\S$/.test(before) && /^ \S/.test(text);
}

export function continuesWord(before: string, text: string): boolean {
  return endsWithLetter.test(before) && startsWithLetter.test(text) && !standsAlone.test(text);
}

/** A character is drawn once, by its last piece. Only where a branch ends inside one are its bytes shown. */
function danglingBytes(nodes: TreeNode[]): Map<TreeNode, number[]> {
  const dangling = new Map<TreeNode, number[]>();
  for (const node of [...nodes].reverse()) {
    const unfinished = unfinishedBytes(node.bytes);
    const bytes = node.added_text === "" && !node.special ? node.bytes : unfinished;
    if (bytes.length) dangling.set(node, bytes);
    if (node.added_text !== "" || unfinished.length || node.special) break;
  }
  return dangling;
}

/** Vocabularies have tokens of over a hundred characters; the inspector shows them whole. */
function shortened(glyphs: Glyph[], { font, measure, maxWidth }: WordOptions): Glyph[] {
  const fits = (candidate: Glyph[]) => glyphsWidth(candidate, font, measure) + labelInset + labelGap <= maxWidth;
  if (fits(glyphs)) return glyphs;
  const kept = glyphs.flatMap((glyph): Glyph[] =>
    glyph.kind === "text" ? Array.from(glyph.text, (text) => ({ kind: "text", text })) : [glyph],
  );
  const ellipsis: Glyph = { kind: "text", text: "…" };
  while (kept.length && !fits([...kept, ellipsis])) kept.pop();
  return [...kept, ellipsis];
}

/** A token is forced in order to learn its probability, which is often far below 1%. */
function percentOf({ logprob, forced }: TreeNode): string {
  if (logprob === null) return "";
  return forced ? probabilityText(logprob) : wholePercent(logprob);
}

function extended(word: Word, node: TreeNode, glyphs: Glyph[], { font, measure }: WordOptions): Word {
  const roomFor = (piece: Piece) => piece.offset + labelInset + measure(piece.percent, fonts.percent) + percentGap;
  const last = word.pieces.at(-1);
  const offset = last ? Math.max(word.textWidth, roomFor(last)) : 0;
  const piece = { node, glyphs, percent: percentOf(node), offset };
  const pieces = [...word.pieces, piece];
  const allGlyphs = pieces.flatMap((each) => each.glyphs);
  const textWidth = glyphsWidth(allGlyphs, font, measure);
  const width = Math.max(labelInset + textWidth + labelGap, roomFor(piece));
  // An opening mark is narrower than its percentage. Set at the end of its line, it leaves no hole after the word.
  const opensWithMark = last && word.pieces.length === 1 && /^[\p{Ps}\p{Pi}"'*]+$/u.test(last.node.added_text.trim());
  const wanted = opensWithMark ? offset - word.textWidth : word.textOffset;
  const textOffset = Math.max(0, Math.min(wanted, width - labelInset - textWidth - labelGap));
  return { ...word, pieces, textOffset, textWidth, width };
}

/** The first text from `index` on. A character has at most four pieces. */
function nextText(nodes: TreeNode[], index: number): string {
  return nodes.slice(index, index + 4).find((node) => node.added_text)?.added_text ?? "";
}

/** Groups a branch's tokens into words, none wider than `maxWidth`. */
export function groupIntoWords(nodes: TreeNode[], options: WordOptions): Word[] {
  const dangling = danglingBytes(nodes);
  const words: Word[] = [];
  let before = options.before;
  let previous: TreeNode | undefined;

  for (const [index, node] of nodes.entries()) {
    const text = node.special ? "" : node.added_text;
    const midCharacter = previous !== undefined && unfinishedBytes(previous.bytes).length > 0;
    const upcoming = text || nextText(nodes, index);
    // A token such as a space and half a quotation mark adds only the space; its character comes with the next.
    const ahead = text === " " && node.bytes.length > 1 ? text + (nextText(nodes, index + 1) || "\ufffd") : text;
    // Characters that stand alone have gaps between them anyway, so a space between two of them needs its mark.
    const gapIsAmbiguous = standsAlone.test(before.trimStart()) && standsAlone.test(ahead.slice(1));
    const spaced =
      node.logprob === null ||
      (hasPlainSpace(before, ahead) && !gapIsAmbiguous && (index > 0 || startsWithLetter.test(ahead.slice(1))));
    const glyphs: Glyph[] = node.special ? [{ kind: "tag", text: node.text }] : proseGlyphs(text.slice(spaced ? 1 : 0));
    const bytes = dangling.get(node);
    if (bytes) glyphs.push(bytesTag(bytes));

    const continuesCharacter = text[0] !== " " && (midCharacter || (previous?.added_text === "" && !previous.special));
    const breaksBefore =
      !continuesCharacter &&
      (/^\s/.test(text) ||
        before.endsWith("\n") ||
        node.special ||
        previous?.special ||
        (standsAlone.test(upcoming) && !before.endsWith("\u200d")));
    const current = words.at(-1);
    const longer = current && !breaksBefore ? extended(current, node, glyphs, options) : null;
    if (longer && longer.width <= options.maxWidth) {
      words[words.length - 1] = longer;
    } else {
      const splitsWord = index > 0 || continuesWord(before, upcoming);
      const marked = !breaksBefore && splitsWord ? [join, ...glyphs] : glyphs;
      words.push(
        extended(
          { pieces: [], spaced, textOffset: 0, textWidth: 0, width: 0 },
          node,
          shortened(marked, options),
          options,
        ),
      );
    }
    before = (node.special ? node.text : text) || before;
    previous = node;
  }
  return words;
}

/** Whether `text`, typed to follow `before`, is most likely a new word that lacks its space. */
export function wantsSpace(before: string, text: string): boolean {
  const endsOpen = /(^|\s|[\p{Ps}\p{Pi}]|(^|\s)["'`])$/u.test(before);
  const unspacedScript = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
  return !endsOpen && /^[\p{L}\p{N}\p{Sc}\p{Ps}]/u.test(text) && !unspacedScript.test(text);
}
