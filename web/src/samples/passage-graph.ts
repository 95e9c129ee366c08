import { streamGraph } from "../api/client";
import type { Passage, SampleCondition, WordGraph } from "../api/types";
import { spanText } from "./output-cuts";
import type { GraphOptions } from "./request";

/** More would only thicken the same ribbons. */
const mostSentences = 30;

/** The word graph of a passage's first members, or why there is none. */
export async function fetchPassageGraph(
  passage: Passage,
  conditions: SampleCondition[],
  options: GraphOptions,
): Promise<WordGraph | string> {
  const sentences = passage.members.slice(0, mostSentences).map((member) => spanText(conditions, member));
  const file = [{ name: "passage.json", content: JSON.stringify(sentences) }];
  const request = { ...options, file, split: "word", outline: "off", no_statistics: true } as const;
  for await (const event of streamGraph(request, new AbortController().signal)) {
    if (event.event === "document") return event.document.graph;
    if (event.event === "error") return `Its word graph could not be made. ${event.error.message}`;
  }
  return "Its word graph could not be made.";
}
