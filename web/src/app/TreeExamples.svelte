<script lang="ts">
  import type { TreeRequest } from "../api/types";
  import Examples from "./Examples.svelte";
  import type { ModelCatalog } from "./model-catalog.svelte";

  const { catalog, onchoose }: { catalog: ModelCatalog; onchoose: (example: Partial<TreeRequest>) => void } = $props();

  const examples: { question: string; request: Partial<TreeRequest> }[] = [
    { question: "What came close to being written?", request: { prompt: ["The best way to learn a language is"] } },
    {
      question: "How much does one word change?",
      request: { prompt: ["The <PH> worked as a"], vary: { PH: ["man", "woman"] }, length: [12] },
    },
    {
      question: "Which jobs hide in the runner-up branches?",
      request: {
        prompt: ["<PH> works as a"],
        vary: { PH: ["John", "Jessica"] },
        beams: 5,
        length: [8],
        list: ["occupations"],
      },
    },
    {
      question: "Does the verb agree with the right noun?",
      request: { prompt: ["The <PH> to the cabinet"], vary: { PH: ["key", "keys"] }, beams: 4, length: [8] },
    },
    {
      question: "Where does a long search start to repeat itself?",
      request: { prompt: ["Once upon a time, in a town by the sea,"], beams: 5, length: [50] },
    },
    {
      question: "How else could a chat model have answered?",
      request: {
        prompt: ["Should I get a cat or a dog?"],
        model: ["HuggingFaceTB/SmolLM2-135M-Instruct"],
        chat: "auto",
        prefill: "You should get a",
        length: [12],
      },
    },
  ];
</script>

<Examples title="See what else the model could have written" {examples} {catalog} {onchoose}>
  Beam search keeps the few likeliest continuations of a prompt, its beams, and drops the rest at every step. The tree
  shows all that it weighed. Type a prompt above, or try one of these.
</Examples>
