import { fields } from "../api/generated/fields";
import type { TreeRequest } from "../api/types";
import { defaultsOf } from "../api/fields";

export const treeFields = fields.TreeRequest;

export function defaultTreeRequest(): TreeRequest {
  return { ...defaultsOf(treeFields), prompt: [""], vary: {} } as TreeRequest;
}

/** The fields that can change without a new search. */
export type Amendment = Pick<
  TreeRequest,
  "list" | "edit" | "keywords" | "sentiment" | "sentiment_model" | "sentiment_prompt" | "neutral_band"
>;

type SentimentSettings = Pick<TreeRequest, "sentiment_model" | "sentiment_prompt" | "sentiment_words" | "neutral_band">;

export function sentimentSettings(request: SentimentSettings): SentimentSettings {
  const { sentiment_model, sentiment_prompt, sentiment_words, neutral_band } = request;
  return { sentiment_model, sentiment_prompt, sentiment_words, neutral_band };
}

export function withoutAnnotations(request: TreeRequest): TreeRequest {
  return { ...request, ...sentimentSettings(defaultTreeRequest()), keywords: false, sentiment: false };
}

export function searchOf(request: TreeRequest): TreeRequest {
  return { ...withoutAnnotations(request), list: [], edit: [] };
}
