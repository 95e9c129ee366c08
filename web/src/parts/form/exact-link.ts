import { mayNameSpecialTokens, type ExactPrompt } from "./exact-prompts";
import type { Place } from "../links/workspace-context";

export function exactPromptsAt({ model, tokenIds, text }: Place): ExactPrompt[] {
  return tokenIds?.length ? [{ text, ids: tokenIds, models: [model] }] : [];
}

/** The text already has any chat template in it. */
export function settingsAt({ model, tokenIds, text }: Place) {
  return { model: [model], chat: "off" as const, special: !!tokenIds && mayNameSpecialTokens(text) };
}
