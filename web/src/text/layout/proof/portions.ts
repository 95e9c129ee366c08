import type { Stretch } from "../walk";

/** A second or two of work. */
const shortestPortion = 300;

/** A blank line, or the end of a sentence whose last word is too long to be a title such as "Prof." */
const sureBreak = /\n\s*\n|\p{Ll}{4}[.!?]\s+(?=\p{Lu})/gu;

/**
 * The parts in which to check what is `pending`, so that a long text's mistakes appear as they are found. The program
 * remembers each sentence, so the check of the whole that follows costs little. None if it would not be worth it.
 */
export function portionsOf(text: string, pending: Stretch | null): Stretch[] {
  // A part of a block of code would be taken for prose.
  if (!pending || pending.to - pending.from < 2 * shortestPortion || /```|~~~/.test(text)) return [];
  const portions: Stretch[] = [];
  let from = 0;
  for (const match of text.matchAll(sureBreak)) {
    const to = match.index + match[0].length;
    if (to - from < shortestPortion) continue;
    if (to > pending.from && from < pending.to) portions.push({ from, to });
    from = to;
  }
  return portions;
}
