// Every request that names a model passes here first, so that no control can reach a server that the user has not agreed to.
import type { Problem } from "./types";

type Gate = (models: string[], signal: AbortSignal) => Promise<boolean>;

let gate: Gate = () => Promise.resolve(true);

export const declined: Problem = { code: "cancelled", message: "The server was not contacted." };

export function setGate(next: Gate): void {
  gate = next;
}

/** The models, embedders and classifiers of a request and of its conditions. */
export function modelsNamedIn(request: object): string[] {
  return Object.entries(request).flatMap(([name, value]: [string, unknown]) => {
    if (name === "condition" && Array.isArray(value)) return value.flatMap(modelsNamedIn);
    if (!name.endsWith("model") && name !== "embedder") return [];
    return [value].flat().filter((model) => typeof model === "string");
  });
}

export function mayBeSent(request: object, signal: AbortSignal): Promise<boolean> {
  return gate(modelsNamedIn(request), signal);
}
