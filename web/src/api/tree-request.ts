import { fields } from "./generated/fields";
import type { TreeRequest } from "./types";

export const treeFields = fields.TreeRequest;

export function defaultRequest(): TreeRequest {
  const defaults = Object.entries(treeFields).flatMap(([name, field]) =>
    "default" in field ? [[name, structuredClone(field.default)] as const] : [],
  );
  return { ...Object.fromEntries(defaults), prompt: [""], vary: {} } as TreeRequest;
}
