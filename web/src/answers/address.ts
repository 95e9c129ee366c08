// A request and the order of its picture, as in #answers?prompt=John+works+as&answer=nurse&rank=pmi.
import { defaultAnswersRequest } from "./request";
import type { AnswersRequest } from "../api/types";
import { answerMeasures } from "./layout/measures";
import { defaultOrder, type Order } from "./layout/order";
import { appendSettings, fitsAddress, queryOf, queryOfRequest, readRequest, readSettings } from "../parts/state/query";

const prefix = "#answers?";

/** In an address `by` belongs to the order, so a study's factors go by this name. */
const factorName = "factor";

export function toAnswersFragment({ by, ...request }: AnswersRequest, order = defaultOrder): string {
  const query = queryOfRequest(request, defaultAnswersRequest());
  for (const column of by) query.append(factorName, column);
  appendSettings(query, order, defaultOrder);
  return prefix + query.toString();
}

/** Null for a request that has what `fromAnswersFragment` refuses. */
export function linkToAnswers(request: AnswersRequest, order: Order): string | null {
  return request.prompt_token_ids.length || !fitsAddress(request.vary_table) ? null : toAnswersFragment(request, order);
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
  // Its default is null, which says nothing of its type.
  const within = query.has("within") ? readSettings(query, { within: 0 }).within : null;
  const request = { ...readRequest(query, defaultAnswersRequest()), within, by: query.getAll(factorName) };
  return { request, order: readOrder(query) };
}
