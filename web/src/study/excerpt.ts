import type { Member } from "../api/types";

/** What a value of a study came from, in words. Only the document's kind can say. */
export interface Excerpt {
  /** What led to the text, such as an output's prompt. */
  context?: string;
  text: string;
  /** The part that was measured, in code points. */
  measured?: { start: number; end: number };
  note?: string;
}

export type Quote = (member: Member) => Excerpt;
