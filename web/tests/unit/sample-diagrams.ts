import type { GraphNode, WordGraph } from "../../src/api/types";
import type { DiagramRequest } from "../../src/samples/layout/diagram";
import type { Measure } from "../../src/parts/layout/type";

export const fixedWidth: Measure = (text, font) => 0.52 * font.size * text.length;

/** What the page asks for first in a window of 1440 by 900. */
export const openingRequest: DiagramRequest = {
  layout: "flow",
  sideBySide: false,
  parent: 1,
  width: 1068,
  height: 620,
  zoom: 1,
  detail: null,
  kept: null,
  selected: [],
  traced: null,
  cutOff: [],
};

/** `nodes` are texts in topological order, and each condition lists its outputs as rising indices into them. */
export function graphOf(nodes: string[], conditions: number[][][]): WordGraph {
  const paths = conditions.flatMap((outputs, condition) =>
    outputs.map((ids, output) => ({
      condition,
      output,
      steps: ids.map((node, index) => ({ node, text: `${index ? " " : ""}${nodes[node]?.replace(/\/\S+/g, "")}` })),
    })),
  );
  const nodeOf = (label: string, id: number): GraphNode => {
    const counts = conditions.map((outputs) => outputs.filter((ids) => ids.includes(id)).length);
    const pieces = label.split(" ").map((word) => ({ texts: word.split("/"), gap: " " as const, others: 0 }));
    return { id, label, counts, count: counts.reduce((a, b) => a + b), pieces, variants: [], mean_probability: null };
  };
  return { split: "word", threshold: null, embedder: null, sample_seed: null, nodes: nodes.map(nodeOf), paths };
}
