import type { AnyDocument } from "../api/types";

/** What a document's CSV can have a row for: the API's word, and the menu's. */
export function csvRows(document: AnyDocument): Record<string, string> {
  switch (document.kind) {
    case "tree":
      return { node: "token", ...(document.matched_entries && { match: "list match", rank: "branch rank" }) };
    case "score": {
      const hasRegions = document.conditions.some(({ region }) => region);
      return { word: "word", token: "token", text: "text", ...(hasRegions && { region: "region" }) };
    }
    case "samples":
      return { output: "output" };
    case "answers":
      return { answer: "answer", form: "form" };
  }
}
