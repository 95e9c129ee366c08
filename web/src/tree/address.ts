// A request as the fragment of a URL, such as #tree?prompt=Hello&beams=5&vary=PH%3DAll. Defaults are left out.
import { withoutUnusedChatText } from "../parts/form/prompts";
import { defaultRequest } from "./request";
import type { TreeEdit, TreeRequest } from "../api/types";
import { defaultDisplay, type Display } from "./view/display";
import { appendLists, readLists } from "../parts/state/list-query";
import { appendSettings, appendValues, readSettings, readValues } from "../parts/state/query";

const prefix = "#tree?";

export function toFragment(request: TreeRequest, display = defaultDisplay): string {
  const { prompt, vary, list, edit, ...settings } = request;
  const query = new URLSearchParams(prompt.map((text) => ["prompt", text]));
  appendValues(query, vary);
  appendSettings(query, settings, defaultRequest());
  appendLists(query, list);
  for (const each of edit) query.append("edit", JSON.stringify(each));
  appendSettings(query, display, defaultDisplay);
  return prefix + query.toString();
}

/** The server checks what is in them. */
function readEdits(query: URLSearchParams): TreeEdit[] {
  try {
    return query.getAll("edit").map((text) => JSON.parse(text) as TreeEdit);
  } catch {
    // Later edits depend on earlier ones, so none is kept.
    return [];
  }
}

export function fromFragment(fragment: string): TreeRequest | null {
  if (!fragment.startsWith(prefix)) return null;
  const query = new URLSearchParams(fragment.slice(prefix.length));
  // The form cannot show these, and a link must not ask for anything unseen.
  for (const name of ["prompt_token_ids", "embedder"]) query.delete(name);
  if (query.get("sentiment") !== "true") query.delete("sentiment_model");
  const settings = readSettings(query, defaultRequest());
  const request = { ...settings, vary: readValues(query), list: readLists(query), edit: readEdits(query) };
  // As in the form, a system message or a prefill asks for chat.
  if (!query.has("chat") && (request.system || request.prefill)) request.chat = "auto";
  return withoutUnusedChatText(request);
}

/** Null for a request that has what `fromFragment` refuses. */
export function linkTo(request: TreeRequest, display: Display): string | null {
  const isUnseen = request.prompt_token_ids.length || request.embedder !== defaultRequest().embedder;
  return isUnseen ? null : toFragment(request, display);
}

export function displayOf(query: URLSearchParams): Display {
  const show = query.get("show");
  return {
    nodes: query.get("nodes") === "words" ? "words" : "tokens",
    show: show === "branches" || show === "matches" ? show : "all",
    coverage: query.get("coverage") === "true",
    sideBySide: query.get("sideBySide") === "true",
  };
}
