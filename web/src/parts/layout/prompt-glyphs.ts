// A prompt as it is drawn over a picture.
import type { Token } from "../../api/types";
import { proseGlyphs, type Glyph } from "./glyphs";
import { counted } from "./numbers";
import { textOfTokens } from "./tokens";

/** Characters, with a tag for each special token. */
type Piece = string | Glyph;

interface Prompted {
  prompt: string;
  prompt_tokens: Token[] | null;
  start_tokens: number;
  chat: boolean;
}

const [head, tail] = [100, 200];

/** Cuts `items` before and after each that `standsAlone`. */
function runsOf<Item>(items: Item[], standsAlone: (item: Item) => boolean): Item[][] {
  const runs: Item[][] = [[]];
  for (const item of items) {
    if (standsAlone(item)) runs.push([item], []);
    else runs.at(-1)?.push(item);
  }
  return runs.filter((run) => run.length);
}

function piecesOf(tokens: Token[]): Piece[] {
  return runsOf(tokens, ({ special }) => special).flatMap((run): Piece[] =>
    run[0]?.special ? [{ kind: "tag", text: run[0].text }] : Array.from(textOfTokens(run)),
  );
}

/** A long text would push its picture out of sight, so its middle is counted and not shown. */
function abridged(pieces: Piece[]): Glyph[] {
  const middle = pieces.length - head - tail;
  const count: Piece = { kind: "tag", text: counted(middle, "more character") };
  const shown = middle < head ? pieces : [...pieces.slice(0, head), count, ...pieces.slice(-tail)];
  return runsOf(shown, (piece) => typeof piece !== "string").flatMap((run) =>
    typeof run[0] === "object" ? run[0] : proseGlyphs(run.filter((piece) => typeof piece === "string").join("")),
  );
}

export function abridgedGlyphs(text: string): Glyph[] {
  return abridged(Array.from(text));
}

/** With any start token. Only the tokens can tell a special one from text that spells its name. */
export function promptGlyphs({ prompt, prompt_tokens, start_tokens, chat }: Prompted): Glyph[] {
  const tokens = chat ? [] : (prompt_tokens ?? []);
  const own = tokens.slice(start_tokens);
  const pieces = own.some(({ special }) => special) ? piecesOf(own) : Array.from(prompt);
  return abridged([...piecesOf(tokens.slice(0, start_tokens)), ...pieces]);
}
