import { AnswersBench } from "../answers/state.svelte";
import type { ModelCatalog } from "../parts/state/model-catalog.svelte";
import { SamplesBench } from "../samples/state.svelte";
import { TextBench } from "../text/state.svelte";
import { TreeBench } from "../tree/state.svelte";
import type { Bench } from "../parts/state/view-state.svelte";
import type { Journal } from "../parts/state/journal.svelte";

const benches = { text: TextBench, tree: TreeBench, samples: SamplesBench, answers: AnswersBench };

export function newBench(catalog: ModelCatalog, journal: Journal): Bench {
  return new benches[journal.entry.view](catalog, journal);
}
