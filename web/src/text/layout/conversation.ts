import type { Token } from "../../api/types";
import { proseGlyphs, type Glyph } from "../../parts/layout/glyphs";

/** What a chat template made of the turns. Of a long turn both ends are kept, since the start says whose it is. */
export function conversationGlyphs(tokens: Pick<Token, "text" | "bytes" | "special">[], longestTurn: number): Glyph[] {
  const glyphs: Glyph[] = [];
  let bytes: number[] = [];
  function endTurn() {
    const all = Array.from(new TextDecoder().decode(Uint8Array.from(bytes)));
    const half = Math.floor(longestTurn / 2);
    const shown = all.length > longestTurn ? [...all.slice(0, half), "…", ...all.slice(-half)] : all;
    if (shown.length) glyphs.push(...proseGlyphs(shown.join("")));
    bytes = [];
  }
  for (const token of tokens) {
    if (token.special) {
      endTurn();
      glyphs.push({ kind: "tag", text: token.text });
    } else bytes.push(...token.bytes);
  }
  endTurn();
  return glyphs;
}
