// A request and the order of its picture, as in #answers?prompt=John+works+as&answer=nurse&rank=pmi.
import { defaultAnswersRequest } from "./request";
import type { AnswersRequest } from "../api/types";
import { answerMeasures } from "./layout/measures";
import { defaultOrder, type Order } from "./layout/order";
import { appendSettings, queryOf, queryOfRequest, readRequest, readSettings } from "../parts/state/query";

const prefix = "#answers?";

export function toAnswersFragment(request: AnswersRequest, order = defaultOrder): string {
  const query = queryOfRequest(request, defaultAnswersRequest());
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
  const query = queryOf(fragment);
  return { request: readRequest(query, defaultAnswersRequest()), order: readOrder(query) };
}
