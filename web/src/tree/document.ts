import { recorded } from "../api/fields";
import { defaultTreeRequest, searchOf, sentimentSettings } from "./request";
import { newTreeRun, type Annotations, type TreeRun } from "./run";
import type { Sequel, TreeDocument, TreeRequest } from "../api/types";
import { endedWith, mergeWarnings } from "../api/run-status";

/** One document of the trees and of the annotations that were fetched apart, as one request would have made it. */
export function withAnnotations(trees: TreeDocument, found: Annotations): TreeDocument {
  const keywords = found.keywords?.keyword_map ? found.keywords : null;
  const sentiment = found.sentiment?.sentiment ? found.sentiment : null;
  const settings = {
    keywords: !!keywords,
    sentiment: !!sentiment,
    ...sentimentSettings(sentiment?.request ?? defaultTreeRequest()),
  };
  return {
    ...trees,
    request: { ...trees.request, ...settings },
    ...mergeWarnings(
      trees,
      [keywords, sentiment].flatMap((each) => each ?? []),
    ),
    keyword_map: keywords?.keyword_map ?? null,
    sentiment: sentiment?.sentiment ?? null,
    conditions: trees.conditions.map((tree, index) => ({
      ...tree,
      keywords: keywords?.conditions[index]?.keywords ?? null,
      sentiments: sentiment?.conditions[index]?.sentiments ?? null,
    })),
  };
}

export function annotationsOf(document: TreeDocument): Annotations {
  return {
    keywords: document.keyword_map ? document : undefined,
    sentiment: document.sentiment ? document : undefined,
  };
}

export function runOf(document: TreeDocument): TreeRun {
  const { conditions, request } = document;
  const chatText = { system: request.system, messages: request.messages, prefill: request.prefill };
  return { ...endedWith(newTreeRun, document), chatText, conditions };
}

export function requestOf(document: TreeDocument): TreeRequest {
  return recorded(document.request, defaultTreeRequest());
}

/** Whether `request`, for the same search, can be met by adding to these trees. */
export function canLeadTo({ request: { edit } }: TreeDocument, request: TreeRequest): boolean {
  return JSON.stringify(edit) === JSON.stringify(request.edit.slice(0, edit.length));
}

/** The request's edits, lists and annotations, on the document's trees. */
export function appliedTo(earlier: TreeDocument, request: TreeRequest): TreeRequest & Sequel {
  const { edit, list, keywords, sentiment } = request;
  return { ...searchOf(requestOf(earlier)), ...sentimentSettings(request), edit, list, keywords, sentiment, earlier };
}
