import type { GraphOptions } from "./request";
import type { Choices, GraphDocument, ImportFile, SampleDocument } from "../api/types";
import { shortModelName } from "../parts/view/conditions";
import { mergeWarnings } from "../api/run-status";

/** A document, with the options that its graph was asked for with. */
export interface Drawing {
  document: SampleDocument | GraphDocument;
  options: GraphOptions;
}

/** As many as the theme has colours that can be told apart. */
export const mostReadableConditions = 6;

/** Sampled outputs with the graph that `reply` made of them. Warnings about the earlier graph no longer hold. */
export function withGraphOf<Outputs extends Drawing["document"]>(sampled: Outputs, reply: GraphDocument): Outputs {
  // An import leaves out conditions with no outputs, which a stopped run can have.
  const conditions = sampled.conditions.filter(({ outputs }) => outputs.length > 0);
  // A study names conditions by their places, so it goes if they move. Continuing the run brings it back.
  const fewer = conditions.length < sampled.conditions.length && {
    conditions,
    study: undefined,
    other_studies: undefined,
  };
  // Forks can depend on the embedder. Their tests stay for as long as they do.
  const [before, now] = [sampled, reply].map(({ forks }) => JSON.stringify(forks?.map(({ members }) => members)));
  const otherForks = before !== now && {
    forks: reply.forks,
    ...("test_fork" in sampled.request && { request: { ...sampled.request, test_fork: [] } }),
  };
  return {
    ...sampled,
    ...fewer,
    ...(sampled.complete && { outcomes: reply.outcomes, ...otherForks }),
    graph: reply.graph,
    outline: reply.outline,
    ...mergeWarnings(sampled, [reply], ["unmerged", "graph_sample", "embedder_language"]),
  };
}

export function asImportFile(document: Drawing["document"], name = "These outputs"): ImportFile {
  return { name, content: JSON.stringify({ ...document, graph: undefined }) };
}

/** Beside other files, its name begins the label of each of its conditions, so it is the model's if there is one. */
export function asNamedFile(sampled: Drawing["document"]): ImportFile {
  const [only, other] = new Set(sampled.conditions.map(({ model }) => shortModelName(model?.id ?? "")));
  return asImportFile(sampled, only && other === undefined ? only : "sampled");
}

export function conditionChoices({ conditions }: GraphDocument): Choices {
  const options = conditions.map(({ label, outputs }) => ({
    value: label,
    outputs: outputs.length,
    example: outputs[0]?.text.slice(0, 200) ?? null,
  }));
  return { field: "only", options };
}
