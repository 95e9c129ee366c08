import { declined, mayBeSent } from "../api/gate";
import type { components } from "../api/generated/schema";
import type { ErrorReply } from "../api/types";

type Schemas = components["schemas"];
export type VocabularyReply = Schemas["VocabularyReply"];

/** Never throws. */
export async function searchVocabulary(
  request: Schemas["VocabularyRequest"],
  signal: AbortSignal,
): Promise<VocabularyReply | ErrorReply> {
  if (!(await mayBeSent(request, signal))) return { error: declined };
  try {
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch("api/vocabulary", { method: "POST", headers, body: JSON.stringify(request), signal });
    return (await reply.json()) as VocabularyReply | ErrorReply;
  } catch {
    return { error: { code: "network", message: "The search failed. Check that otherwords is still running." } };
  }
}
