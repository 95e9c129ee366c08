// A request as the fragment of a URL, such as #tree?prompt=Hello&beams=5&vary=PH%3DAll. Defaults are left out.
import { defaultTreeRequest } from "./request";
import type { TreeEdit, TreeRequest } from "../api/types";
import { defaultDisplay, type Display } from "./view/display";
import { appendSettings, fitsAddress, queryOf, queryOfRequest, readRequest } from "../parts/state/query";

const prefix = "#tree?";

export function toTreeFragment({ edit, ...request }: TreeRequest, display = defaultDisplay): string {
  const query = queryOfRequest(request, defaultTreeRequest());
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

export function fromTreeFragment(fragment: string): TreeRequest | null {
  if (!fragment.startsWith(prefix)) return null;
  const query = queryOf(fragment);
  // The form cannot show these, and a link must not ask for anything unseen.
  query.delete("embedder");
  if (query.get("sentiment") !== "true") query.delete("sentiment_model");
  return { ...readRequest(query, defaultTreeRequest()), edit: readEdits(query) };
}

/** Null for a request that has what `fromTreeFragment` refuses. */
export function linkToTree(request: TreeRequest, display: Display): string | null {
  const isUnseen = request.prompt_token_ids.length || request.embedder !== defaultTreeRequest().embedder;
  return isUnseen || !fitsAddress(request.vary_table) ? null : toTreeFragment(request, display);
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
