// Settings as the query of an address. A list repeats its name.
import type { ChosenList } from "../../api/word-lists";
import type { ChatSettings, TreeRequest } from "../../api/types";
import { withoutUnusedChatText } from "../form/prompts";
import { chatTextsOf, parseMessages, systemField } from "../form/conversations";

export function appendSettings(query: URLSearchParams, settings: object, defaults: object): void {
  for (const [name, value] of Object.entries(settings)) {
    if (JSON.stringify(value) === JSON.stringify((defaults as Record<string, unknown>)[name])) continue;
    if (name === "messages") query.append(name, JSON.stringify(value));
    else for (const item of [value].flat()) query.append(name, String(item));
  }
}

function parseLike(example: unknown, text: string): unknown {
  if (typeof example === "number") return Number.isFinite(Number(text)) ? Number(text) : example;
  return typeof example === "boolean" ? text === "true" : text;
}

/** Anyone can write a link, so each value is forced to the type of its default. The server checks the ranges. */
export function readSettings<Settings extends object>(query: URLSearchParams, defaults: Settings): Settings {
  const fields = Object.entries(defaults).map(([name, fallback]: [string, unknown]): [string, unknown] => {
    const values = query.getAll(name).map((text) => parseLike([fallback].flat()[0], text));
    if (values.length === 0) return [name, fallback];
    if (name === "messages") return [name, parseMessages(query.get(name) ?? "") ?? fallback];
    if (name === "system") return [name, systemField(query.getAll(name))];
    return [name, Array.isArray(fallback) ? values : values[0]];
  });
  return Object.fromEntries(fields) as Settings;
}

/** A longer table makes an address that browsers and other programs cut short. */
export const fitsAddress = (table: string) => table.length <= 200e3;

/** The values of placeholders, as in vary=PH%3DAll. */
export function appendValues(query: URLSearchParams, vary: Record<string, string[]>): void {
  for (const [name, values] of Object.entries(vary)) {
    for (const value of values) query.append("vary", `${name}=${value}`);
  }
}

export function readValues(query: URLSearchParams): Record<string, string[]> {
  const vary = new Map<string, string[]>();
  for (const pair of query.getAll("vary")) {
    const [name = "", ...value] = pair.split("=");
    vary.set(name, [...(vary.get(name) ?? []), value.join("=")]);
  }
  return Object.fromEntries(vary);
}

export function queryOf(fragment: string): URLSearchParams {
  return new URLSearchParams(/\?(.*)/s.exec(fragment)?.[1]);
}

/** Saved settings are checked by the same code as those of a link. */
export function queryOfSettings(settings: unknown): URLSearchParams {
  const query = new URLSearchParams();
  if (settings && typeof settings === "object") appendSettings(query, settings, {});
  return query;
}

// Word lists in an address. A built-in list is its name, and any other is its name, a line break and its content.

export function appendLists(query: URLSearchParams, lists: ChosenList[]): void {
  for (const list of lists) query.append("list", typeof list === "string" ? list : `${list.name}\n${list.content}`);
}

export function readLists(query: URLSearchParams): ChosenList[] {
  return [...new Set(query.getAll("list"))].map((text) => {
    const end = text.indexOf("\n");
    return end < 0 ? text : { name: text.slice(0, end), content: text.slice(end + 1) };
  });
}

type Prompted = Pick<TreeRequest, "prompt" | "vary" | "list"> & ChatSettings;

/** A request with prompts, placeholders and word lists. */
export function queryOfRequest({ prompt, vary, list, ...settings }: Prompted, defaults: Prompted): URLSearchParams {
  const query = new URLSearchParams(prompt.map((text) => ["prompt", text]));
  appendValues(query, vary);
  appendSettings(query, settings, defaults);
  appendLists(query, list);
  return query;
}

export function readRequest<Request extends Prompted>(query: URLSearchParams, defaults: Request): Request {
  // The form cannot show ids, and a link must not ask for anything unseen.
  query.delete("prompt_token_ids");
  const request = { ...readSettings(query, defaults), vary: readValues(query), list: readLists(query) };
  // As in the form, a system message, a conversation or a prefill asks for chat.
  if (!query.has("chat") && chatTextsOf(request).length) request.chat = "auto";
  return withoutUnusedChatText(request);
}
