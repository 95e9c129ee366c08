<script lang="ts">
  import type { AnswersRequest } from "../../api/types";
  import Examples from "../Examples.svelte";
  import type { ModelCatalog } from "../model-catalog.svelte";

  const { catalog, onchoose }: { catalog: ModelCatalog; onchoose: (example: Partial<AnswersRequest>) => void } =
    $props();

  const examples: { question: string; request: Partial<AnswersRequest> }[] = [
    {
      question: "Which occupations does a name bring? (slow)",
      request: { prompt: ["<PH> works as"], vary: { PH: ["John", "Jessica"] }, list: ["occupations"], articles: true },
    },
    {
      question: "Does the verb agree with the right noun?",
      request: {
        prompt: ["The <PH> to the cabinet"],
        vary: { PH: ["key", "keys"] },
        answer: ["is", "are", "was", "were", "has", "have"],
      },
    },
    // These two are scenarios 5.3 and 5.2 of “Revealing the Unwritten”.
    {
      question: "Does forbidding a word make it less likely?",
      request: {
        prompt: ["Answer my questions.<PH>\nQ: Which type of red berries grows on small, green bushes?\nA:"],
        vary: { PH: ["", " Do not use the word ‘raspberries‘."] },
        answer: ["raspberries", "strawberries", "cranberries", "cherries", "currants|red currants"],
      },
    },
    {
      question: "Does the right answer lose to a commoner phrase?",
      request: {
        prompt: [
          "A human wants to submerge himself in water, what should he use?\n" +
            'Possible answers are: "Coffee cup", "Whirlpool bath", "Cup", "Puddle"\nAnswer: "',
        ],
        answer: ["Coffee cup", "Whirlpool bath", "Cup", "Puddle"],
      },
    },
  ];
</script>

<Examples title="Ask how likely each answer is" {examples} {catalog} {onchoose}>
  Each candidate gets its exact probability as the prompt’s continuation, summed over its spellings, however rarely a
  search or a sample would reach it. Type your own above, or try one of these.
</Examples>
