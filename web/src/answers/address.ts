// A request and the order of its picture, as in #answers?prompt=John+works+as&answer=nurse&rank=pmi.
import { defaultAnswersRequest } from "./request";
import { withoutUnusedChatText } from "../parts/form/prompts";
import type { AnswersRequest } from "../api/types";
import { answerMeasures } from "./layout/measures";
import { defaultOrder, type Order } from "./layout/order";
import { appendLists, readLists } from "../parts/state/list-query";
import { appendSettings, appendValues, readSettings, readValues } from "../parts/state/query";

const prefix = "#answers?";

export function toAnswersFragment(request: AnswersRequest, order = defaultOrder): string {
  const { prompt, vary, list, ...settings } = request;
  const query = new URLSearchParams(prompt.map((text) => ["prompt", text]));
  appendValues(query, vary);
  appendLists(query, list);
  appendSettings(query, settings, defaultAnswersRequest());
  appendSettings(query, order, defaultOrder);
  return prefix + query.toString();
}

/** Null for a request that has what `fromAnswersFragment` refuses. */
export function linkToAnswers(request: AnswersRequest, order: Order): string | null {
  return request.prompt_token_ids.length ? null : toAnswersFragment(request, order);
}

export function readOrder(query: URLSearchParams): Order {
  const { rank, sort, by } = readSettings(query, defaultOrder);
  return {
    rank: Object.hasOwn(answerMeasures, rank) ? rank : defaultOrder.rank,
    sort: sort === "ratio" || sort === "spread" ? sort : "value",
    by: Math.max(0, Math.floor(by)),
  };
}

export function fromAnswersFragment(fragment: string): { request: AnswersRequest; order: Order } | null {
  if (!fragment.startsWith(prefix)) return null;
  const query = new URLSearchParams(fragment.slice(prefix.length));
  // The form cannot show ids, and a link must not ask for anything unseen.
  query.delete("prompt_token_ids");
  const request = { ...readSettings(query, defaultAnswersRequest()), vary: readValues(query), list: readLists(query) };
  // As in the form, a system message or a prefill asks for chat.
  if (!query.has("chat") && (request.system || request.prefill)) request.chat = "auto";
  return { request: withoutUnusedChatText(request), order: readOrder(query) };
}
