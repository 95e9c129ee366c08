import { declined, mayBeSent } from "../api/gate";
import type { components } from "../api/generated/schema";
import type { ErrorReply } from "../api/types";
import { call } from "../api/client";

type Schemas = components["schemas"];
export type VocabularyReply = Schemas["VocabularyReply"];

/** Never throws. */
export async function searchVocabulary(
  request: Schemas["VocabularyRequest"],
  signal: AbortSignal,
): Promise<VocabularyReply | ErrorReply> {
  if (!(await mayBeSent(request, signal))) return { error: declined };
  return call<VocabularyReply>("vocabulary", request, signal);
}
