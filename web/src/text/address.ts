// The Text view as the fragment of a URL, such as #text?text=Hello&measure=rank. Defaults are left out.
import { defaultScoreOptions, type ScoreOptions } from "./request";
import type { Measure } from "../api/types";
import { measures } from "./layout/measures";
import { appendSettings, readSettings } from "../parts/state/query";
import { withFirstChat } from "../parts/form/conversations";

export interface TextForm {
  text: string;
  measure: Measure;
  threshold: number;
  continuous: boolean;
  options: ScoreOptions;
}

/** A longer text makes an address that other programs cut short. */
export const longestLinkedText = 2000;

/** The diverging scale has two sides. */
export const mostModels = 2;

const defaultView = { text: "", measure: "unexpectedness" as Measure, threshold: 0, continuous: false };

export function toTextFragment({ options, text, ...colouring }: TextForm): string {
  const query = new URLSearchParams();
  appendSettings(query, { text: text.length > longestLinkedText ? "" : text, ...colouring }, defaultView);
  appendSettings(query, { ...options, prompt_token_ids: [], dictionary: "" }, defaultScoreOptions());
  return query.size ? `#text?${query.toString()}` : "#text";
}

export function fromTextFragment(fragment: string): TextForm {
  return readTextForm(new URLSearchParams(/^#text\?(.*)/s.exec(fragment)?.[1]));
}

export function readTextForm(query: URLSearchParams): TextForm {
  // A link must not ask for anything unseen.
  query.delete("prompt_token_ids");
  query.delete("dictionary");
  const view = readSettings(query, defaultView);
  const options = readSettings(query, defaultScoreOptions());
  return {
    ...view,
    measure: measures.includes(view.measure) ? view.measure : defaultView.measure,
    options: { ...withFirstChat(options), model: [...new Set(options.model)].slice(0, mostModels) },
  };
}
