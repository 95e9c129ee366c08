import type { ChatText, TreeCondition } from "../../api/types";
import type { Glyph } from "../../parts/layout/glyphs";
import { abridgedGlyphs, promptGlyphs } from "../../parts/layout/prompt-glyphs";
import { fonts, glyphsWidth, type Measure } from "../../parts/layout/type";
import { shortModelName } from "../../parts/view/conditions";
import { chatOf, lastRolesOf } from "../../parts/form/conversations";
import { counted } from "../../parts/layout/numbers";

export interface Turn {
  /** Null outside a chat. */
  role: string | null;
  glyphs: Glyph[];
}

export interface Caption {
  earlier: Turn[];
  /** What the branches continue: the prompt with any start token, or in a chat the assistant's turn. */
  lead: Turn;
}

export const roleWidth = 66;
const mostTurns = 4;

export function captionOf(tree: TreeCondition, chatText: ChatText): Caption {
  if (tree.chat) {
    const { system, messages, prefill } = chatOf(tree, chatText);
    const turn = (role: Turn["role"], text: string): Turn => ({ role, glyphs: abridgedGlyphs(text) });
    const turns = messages.map(({ role, content }) => turn(role, content));
    // A long conversation would push the tree out of sight. The prompt tokens have all of it.
    const count: Turn = { role: null, glyphs: [{ kind: "tag", text: counted(turns.length - 2, "earlier turn") }] };
    const shown = turns.length > mostTurns ? [count, ...turns.slice(-2)] : turns;
    const [asking, replying] = lastRolesOf(tree);
    const earlier = [...(system ? [turn("system", system)] : []), ...shown, turn(asking, tree.prompt)];
    return { earlier, lead: turn(replying, prefill) };
  }
  return { earlier: [], lead: { role: null, glyphs: promptGlyphs(tree) } };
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
