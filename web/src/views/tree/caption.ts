import type { ChatText, TreeCondition } from "../../api/types";
import { proseGlyphs, type Glyph } from "../../layout/glyphs";
import { counted } from "../../layout/numbers";
import { fonts, glyphsWidth, type Measure } from "../../layout/type";
import { shortModelName } from "../conditions";

export interface Turn {
  /** Null outside a chat. */
  role: "system" | "user" | "assistant" | null;
  glyphs: Glyph[];
}

export interface Caption {
  earlier: Turn[];
  /** What the branches continue: the prompt with any start token, or in a chat the assistant's turn. */
  lead: Turn;
}

export const roleWidth = 66;

/** A long text would push its tree out of sight, so its middle is counted and not shown. */
function abridgedGlyphs(text: string): Glyph[] {
  const characters = Array.from(text);
  const [head, tail] = [100, 200];
  const middle = characters.length - head - tail;
  if (middle < head) return proseGlyphs(text);
  return [
    ...proseGlyphs(characters.slice(0, head).join("")),
    { kind: "tag", text: counted(middle, "more character") },
    ...proseGlyphs(characters.slice(-tail).join("")),
  ];
}

export function captionOf(tree: TreeCondition, { system, prefill }: ChatText): Caption {
  if (tree.chat) {
    const turn = (role: Turn["role"], text: string): Turn => ({ role, glyphs: abridgedGlyphs(text) });
    const earlier = [...(system ? [turn("system", system)] : []), turn("user", tree.prompt)];
    return { earlier, lead: turn("assistant", prefill) };
  }
  const starts = tree.prompt_tokens
    .slice(0, tree.start_tokens)
    .flatMap(({ text, special }): Glyph[] => (special ? [{ kind: "tag", text }] : proseGlyphs(text)));
  return { earlier: [], lead: { role: null, glyphs: [...starts, ...abridgedGlyphs(tree.prompt)] } };
}

/** The model or length, where the trees differ in it. */
export function settingOf(tree: TreeCondition, all: { tree: TreeCondition }[]): string {
  const models = new Set(all.map((other) => other.tree.model.id));
  const ambiguous = new Set([...models].map(shortModelName)).size < models.size;
  const model = ambiguous ? tree.model.id : shortModelName(tree.model.id);
  const lengthsDiffer = all.some((other) => other.tree.length !== tree.length);
  return [models.size > 1 && model, lengthsDiffer && `length ${tree.length}`].filter(Boolean).join(" · ");
}

export function leadWidth({ lead }: Caption, measure: Measure): number {
  return (lead.role ? roleWidth : 0) + glyphsWidth(lead.glyphs, fonts.word, measure);
}
