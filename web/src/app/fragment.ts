// A request as the fragment of a URL, such as #tree?prompt=Hello&beams=5&vary=PH%3DAll. Defaults are left out.
import { withoutUnusedChatText } from "../api/prompts";
import { defaultRequest } from "../api/tree-request";
import type { TreeRequest } from "../api/types";
import { appendSettings, appendValues, readSettings, readValues } from "./query";

const prefix = "#tree?";

export function toFragment(request: TreeRequest): string {
  const { prompt, vary, ...settings } = request;
  const query = new URLSearchParams(prompt.map((text) => ["prompt", text]));
  appendValues(query, vary);
  appendSettings(query, settings, defaultRequest());
  return prefix + query.toString();
}

export function fromFragment(fragment: string): TreeRequest | null {
  if (!fragment.startsWith(prefix)) return null;
  const query = new URLSearchParams(fragment.slice(prefix.length));
  // The form cannot show token ids, and a link must not ask for anything unseen.
  query.delete("prompt_token_ids");
  const request = { ...readSettings(query, defaultRequest()), vary: readValues(query) };
  // As in the form, a system message or a prefill asks for chat.
  if (!query.has("chat") && (request.system || request.prefill)) request.chat = "auto";
  return withoutUnusedChatText(request);
}
