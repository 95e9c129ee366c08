import { AnswersBench } from "../answers/answers-bench.svelte";
import type { ModelCatalog } from "../model-catalog.svelte";
import { SamplesBench } from "../samples/samples-bench.svelte";
import { TextBench } from "../text/text-bench.svelte";
import { TreeBench } from "../tree/tree-bench.svelte";
import type { Bench } from "./bench";
import type { Journal } from "./journal.svelte";

const benches = { text: TextBench, tree: TreeBench, samples: SamplesBench, answers: AnswersBench };

export function newBench(catalog: ModelCatalog, journal: Journal): Bench {
  return new benches[journal.entry.view](catalog, journal);
}
