import type { components } from "../api/generated/schema";
import type { AnyDocument } from "../api/types";
import { labelOfKind } from "../parts/kinds";

export function modelsOf({ conditions }: AnyDocument): components["schemas"]["ModelReference"][] {
  const models = conditions.flatMap(({ model }) => model ?? []);
  return [...new Map(models.map((model) => [`${model.id}@${model.revision ?? ""}`, model])).values()];
}

export function seedOf(document: AnyDocument): number | null {
  return document.kind === "samples" && !("imported" in document) ? (document.request.seed ?? null) : null;
}

/** The first prompt with its placeholders unfilled, or the name of the first imported file. */
export function subjectOf(document: AnyDocument): string {
  const [typed] = "prompt" in document.request ? document.request.prompt : [];
  const file = "imported" in document ? document.request.file[0]?.name?.replace(/^.*\/|\.\w+$/g, "") : undefined;
  return Array.from((file || typed || (document.conditions[0]?.prompt ?? "")).slice(0, 200))
    .slice(0, 80)
    .join("");
}

export function titleOf(document: AnyDocument): string {
  return [labelOfKind(document.kind), subjectOf(document)].filter(Boolean).join(": ");
}

/** What made a document, as names and values. */
export function provenanceOf(document: AnyDocument): [name: string, value: string][] {
  const named = ({ id, revision }: { id: string; revision: string | null }) =>
    revision ? `${id}, revision ${revision}` : id;
  const helpers = {
    "Masked model": document.kind === "score" ? document.masked_model : null,
    Embedder: document.kind === "samples" ? document.graph.embedder : null,
    Keywords: document.kind === "tree" ? document.keyword_map?.model : null,
    Sentiment: document.kind === "tree" ? document.sentiment?.model : null,
  };
  const facts = modelsOf(document).flatMap(
    ({ engine, engine_version, precision, device, ...model }): [string, string][] => [
      ["Model", named(model)],
      ...(engine ? [["Engine", `${engine_version}; ${precision}, ${device}`] satisfies [string, string]] : []),
    ],
  );
  for (const [name, model] of Object.entries(helpers)) if (model) facts.push([name, named(model)]);
  const seed = seedOf(document);
  if (seed !== null) facts.push(["Seed", String(seed)]);
  return [...facts, ["Program", `otherwords ${document.version}`]];
}
