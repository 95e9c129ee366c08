import type { AnyDocument } from "../../api/types";
import type { Model } from "./offers";

/** A condition's model has lost any @revision from its id. It gets its commit back if the request pinned it. */
export function modelName({ id, revision, server }: NonNullable<Model>, requested: readonly string[]): string {
  return revision && !server && requested.some((name) => name.startsWith(`${id}@`)) ? `${id}@${revision}` : id;
}

export function requestedModels({ request }: AnyDocument): string[] {
  const own = "condition" in request ? request.condition : [];
  return [request, ...own].flatMap(({ model }) => model ?? []);
}
