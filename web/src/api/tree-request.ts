import { fields } from "./generated/fields";
import type { TreeRequest } from "./types";

export const treeFields = fields.TreeRequest;

export function defaultRequest(): TreeRequest {
  const defaults = Object.entries(treeFields).flatMap(([name, field]) =>
    "default" in field ? [[name, structuredClone(field.default)] as const] : [],
  );
  return { ...Object.fromEntries(defaults), prompt: [""], vary: {} } as TreeRequest;
}

/**
 * The placeholders in the prompts. A name counts if it has values or is in capitals, so that markup such as
 * `<b>` is not taken for one.
 */
export function placeholderNames(request: Pick<TreeRequest, "prompt" | "vary">): string[] {
  const names = request.prompt.flatMap((prompt) => [...prompt.matchAll(/<(\w+)>/g)].map(([, name = ""]) => name));
  return [...new Set(names)].filter((name) => Object.hasOwn(request.vary, name) || /^[A-Z][A-Z\d_]*$/.test(name));
}

/** The form remembers the values of a deleted placeholder, in case it is typed again; a request must not carry them. */
export function withoutUnusedValues(request: TreeRequest): TreeRequest {
  const used = Object.entries(request.vary).filter(
    ([name, values]) => values.length > 0 && request.prompt.some((prompt) => prompt.includes(`<${name}>`)),
  );
  return { ...request, vary: Object.fromEntries(used) };
}

/** The form also remembers the system message and the prefill while chat is off, when the server would refuse them. */
export function withoutUnusedChatText(request: TreeRequest): TreeRequest {
  return request.chat === "off" ? { ...request, system: "", prefill: "" } : request;
}
