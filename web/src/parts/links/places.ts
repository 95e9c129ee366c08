import { fields } from "../../api/generated/fields";
import type { AnyDocument, SampleCondition, Token } from "../../api/types";
import { textOfTokens } from "../layout/tokens";
import type { Model, Start } from "./offers";

/** What the conditions of every view say about their prompt. */
export type Prompted = Pick<
  SampleCondition,
  "model" | "prompt" | "prompt_token_ids" | "prompt_tokens" | "start_tokens" | "chat"
>;

/** It reads imported outputs, whose own model is unknown. */
export const standInModel = fields.ScoreRequest.model.default[0];

/** Null if a server left any of them without one. */
export function idsOf(tokens: Token[]): number[] | null {
  const ids = tokens.map((token) => token.token_id);
  return ids.every((id) => id !== null) ? ids : null;
}

/** After a condition's prompt, and then `text`, whose tokens are `ids`. */
export function startAfter(condition: Prompted, text = "", ids: number[] | null = []): Start {
  const { model, prompt, prompt_token_ids, prompt_tokens, chat } = condition;
  const tokenIds = prompt_token_ids && ids && [...prompt_token_ids, ...ids];
  // A start token stays out of the text, since a prompt that is sent as text gets its own.
  const lead = chat && prompt_tokens ? textOfTokens(prompt_tokens) : prompt;
  return {
    place: () => ({ model: model?.id ?? standInModel, tokenIds, text: lead + text }),
    server: model?.server ?? null,
    obstacle: chat && !tokenIds ? "This server gives no token ids, without which a chat cannot be passed on." : null,
  };
}

/** A condition's model has lost any @revision from its id. It gets its commit back if the request pinned it. */
export function modelName({ id, revision, server }: NonNullable<Model>, requested: readonly string[]): string {
  return revision && !server && requested.some((name) => name.startsWith(`${id}@`)) ? `${id}@${revision}` : id;
}

export function requestedModels({ request }: AnyDocument): string[] {
  const own = "condition" in request ? request.condition : [];
  return [request, ...own].flatMap(({ model }) => model ?? []);
}
