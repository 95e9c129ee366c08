import { recorded } from "./recorded";
import { defaultRequest, sentimentSettings } from "./tree-request";
import { newRun, type Annotations, type TreeRun } from "./tree-run";
import type { TreeDocument, TreeRequest } from "./types";

/** One document of the trees and of the annotations that were fetched apart, as one request would have made it. */
export function withAnnotations(trees: TreeDocument, found: Annotations): TreeDocument {
  const keywords = found.keywords?.keyword_map ? found.keywords : null;
  const sentiment = found.sentiment?.sentiment ? found.sentiment : null;
  const settings = {
    keywords: !!keywords,
    sentiment: !!sentiment,
    ...sentimentSettings(sentiment?.request ?? defaultRequest()),
  };
  return {
    ...trees,
    request: { ...trees.request, ...settings },
    warnings: [...new Set([trees, keywords, sentiment].flatMap((each) => each?.warnings ?? []))],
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
  const { conditions, warnings, request } = document;
  const chatText = { system: request.system, prefill: request.prefill };
  return { ...newRun, chatText, conditions, warnings, document, ended: true };
}

export function requestOf(document: TreeDocument): TreeRequest {
  return recorded(document.request, defaultRequest());
}
