// A request as the fragment of a URL, such as #tree?prompt=Hello&beams=5&vary=PH%3DAll. Defaults are left out.
import { defaultRequest, withoutUnusedChatText } from "../api/tree-request";
import type { TreeRequest } from "../api/types";
import { appendSettings, readSettings } from "./query";

const prefix = "#tree?";

export function toFragment(request: TreeRequest): string {
  const { prompt, vary, ...settings } = request;
  const query = new URLSearchParams(prompt.map((text) => ["prompt", text]));
  for (const [name, values] of Object.entries(vary)) {
    for (const value of values) query.append("vary", `${name}=${value}`);
  }
  appendSettings(query, settings, defaultRequest());
  return prefix + query.toString();
}

export function fromFragment(fragment: string): TreeRequest | null {
  if (!fragment.startsWith(prefix)) return null;
  const query = new URLSearchParams(fragment.slice(prefix.length));
  // The form cannot show token ids, and a link must not ask for anything unseen.
  query.delete("prompt_token_ids");
  const vary = new Map<string, string[]>();
  for (const pair of query.getAll("vary")) {
    const [name = "", ...value] = pair.split("=");
    vary.set(name, [...(vary.get(name) ?? []), value.join("=")]);
  }
  const request = { ...readSettings(query, defaultRequest()), vary: Object.fromEntries(vary) };
  // As in the form, a system message or a prefill asks for chat.
  if (!query.has("chat") && (request.system || request.prefill)) request.chat = "auto";
  return withoutUnusedChatText(request);
}
