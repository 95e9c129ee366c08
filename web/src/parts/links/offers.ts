// What an inspector offers: links, each with any reason that it cannot be followed.
import type { ServerFacts } from "../../api/servers";
import type { SampleCondition, Token } from "../../api/types";
import type { Link, Place } from "./workspace-context";
import { insertableText } from "../layout/tokens";

export type Model = SampleCondition["model"];

export interface Offer {
  to: Link["to"];
  /** Made only on a click, since it may have to count the tokens of a long text. */
  link: () => Link;
  obstacle: string | null;
  /** In place of the view's own. */
  name?: { label: string; hint: string };
}

export interface Offers {
  model: Model;
  /** "Open in" is for the thing itself. A group may be empty. */
  groups: { label: "In its place" | "After it" | "After the prompt" | "Open in" | "Ask"; offers: Offer[] }[];
  note?: string;
}

/** A place from which links can start. */
export interface Start {
  place: () => Place;
  server: ServerFacts | null;
  /** Holds for every link from here. */
  obstacle: string | null;
}

/** A link is sent as a plain prompt, even from a chat. */
function serverObstacle({ text }: ServerFacts, to: Link["to"]): string | null {
  if (!text.accepted) return "This server takes only chat messages.";
  if (to === "samples") return null;
  if (text.top_k === 0) return "This server gives no probabilities.";
  if (to === "tree") return text.continues ? null : "This server cannot continue a text as it stands.";
  return text.scores ? null : "This server cannot score a given text.";
}

function offer({ server, obstacle }: Start, to: Link["to"], link: () => Link): Offer {
  return { to, link, obstacle: obstacle ?? (server && serverObstacle(server, to)) };
}

export function toContinue(start: Start, ...views: ("tree" | "samples")[]): Offer[] {
  return views.map((to) => offer(start, to, () => ({ to, after: start.place() })));
}

export function toText(start: Start, text: string, tokenIds: number[] | null, inspected = 0): Offer[] {
  const link = (): Link => {
    const after = start.place();
    return { to: "text", after, text, tokenIds: after.tokenIds && tokenIds, inspected };
  };
  return text ? [offer(start, "text", link)] : [];
}

/** Leaves out what cannot be a candidate, which has a line to itself and `|` between its forms. */
export function toAnswers(start: Start, texts: string[], exact: boolean): Offer[] {
  const candidates = [...new Set(texts)].filter((text) => text.trim() && !/[|\r\n]/.test(text));
  const link = (): Link => ({ to: "answers", after: start.place(), candidates, exact });
  return candidates.length ? [offer(start, "answers", link)] : [];
}

export function tokensToAnswers(start: Start, tokens: Token[]): Offer[] {
  const texts = tokens.flatMap((token) => insertableText(token) ?? []);
  return toAnswers(start, texts, true);
}

/** Asks which words before `start` made this token likely. */
export function toWhy(start: Start, token: Token | undefined): Offer[] {
  const name = { label: "Why?", hint: "See in Answers which earlier words make it likely" };
  return tokensToAnswers(start, token ? [token] : []).map((each) => ({
    ...each,
    name,
    link: () => ({ ...each.link(), why: true }),
  }));
}
