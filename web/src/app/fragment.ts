// A request as the fragment of a URL, such as #tree?prompt=Hello&beams=5&vary=PH%3DAll. Defaults are left out.
import { defaultRequest, withoutUnusedChatText } from "../api/tree-request";
import type { TreeRequest } from "../api/types";

const prefix = "#tree?";

export function toFragment(request: TreeRequest): string {
  const { prompt, vary, ...settings } = request;
  const defaults: Record<string, unknown> = defaultRequest();
  const query = new URLSearchParams(prompt.map((text) => ["prompt", text]));
  for (const [name, values] of Object.entries(vary)) {
    for (const value of values) query.append("vary", `${name}=${value}`);
  }
  for (const [name, value] of Object.entries(settings)) {
    if (JSON.stringify(value) === JSON.stringify(defaults[name])) continue;
    for (const item of [value].flat()) query.append(name, String(item));
  }
  return prefix + query.toString();
}

function parseLike(example: unknown, text: string): unknown {
  if (typeof example === "number") return Number.isFinite(Number(text)) ? Number(text) : example;
  return typeof example === "boolean" ? text === "true" : text;
}

/** Anyone can write a link, so each value is forced to its field's type. The server checks the ranges. */
export function fromFragment(fragment: string): TreeRequest | null {
  if (!fragment.startsWith(prefix)) return null;
  const query = new URLSearchParams(fragment.slice(prefix.length));
  // The form cannot show token ids, and a link must not ask for anything unseen.
  query.delete("prompt_token_ids");
  const fields = Object.entries(defaultRequest()).map(([name, fallback]): [string, unknown] => {
    const values = query.getAll(name).map((text) => parseLike([fallback].flat()[0], text));
    if (values.length === 0) return [name, fallback];
    return [name, Array.isArray(fallback) ? values : values[0]];
  });
  const vary = new Map<string, string[]>();
  for (const pair of query.getAll("vary")) {
    const [name = "", ...value] = pair.split("=");
    vary.set(name, [...(vary.get(name) ?? []), value.join("=")]);
  }
  const request = { ...Object.fromEntries(fields), vary: Object.fromEntries(vary) } as TreeRequest;
  // As in the form, a system message or a prefill asks for chat.
  if (!query.has("chat") && (request.system || request.prefill)) request.chat = "auto";
  return withoutUnusedChatText(request);
}
