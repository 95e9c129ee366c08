<script lang="ts">
  import type { Measure } from "../../api/types";

  const { onchoose }: { onchoose: (text: string, measure: Measure) => void } = $props();

  const examples: { question: string; text: string; measure: Measure }[] = [
    { question: "Can it find the slip?", text: "The dog wagged it's tail.", measure: "unexpectedness" },
    {
      question: "Where does a reader stumble?",
      text: "The parcel sent to the wrong house arrived. The cook handed the knife dropped it.",
      measure: "surprisal",
    },
    {
      question: "What would a proofreader mark?",
      text:
        "Thank you for your letter, which arrived last week. I am sorry that it has taken me so long to reply. " +
        "We have been very busy with the new house, and their is still a great deal of work to do.\n\n" +
        "The kitchen is much bigger then the old one, and the children has already made friends with the family next door. " +
        "I hope that you will come and see us in the summer, when the whether is better.\n\n" +
        "The garden is in a sorry state. Nobody has looked after it for a long time, and it will take us at least a year to get rid off the weeds. On the other hand, there is an old apple tree that is full of fruit, and we could of filled a dozen baskets.\n\n" +
        "Please give my love to you mother. I look forward to hearing from you as soon as possible.",
      measure: "unexpectedness",
    },
    {
      question: "Which sentence is the more predictable?",
      text:
        "At the end of the day, the most important thing is to make sure that you have a good time.\n\n" +
        "By dusk the ferryman had pawned his lantern, so we crossed by the glow of a borrowed cigar.",
      measure: "bands",
    },
  ];
</script>

<section aria-labelledby="examples-title">
  <h2 id="examples-title">See which words the model did not expect</h2>
  <p class="muted">Colours follow your typing. Click a word to see what the model would have written there.</p>
  <ul>
    {#each examples as { question, text, measure } (question)}
      <li>
        <button class="example" onclick={() => onchoose(text, measure)}>
          <span class="help">{question}</span>
          <span class="text">{text}</span>
        </button>
      </li>
    {/each}
  </ul>
</section>

<style>
  h2 {
    margin-bottom: 8px;
    font-size: 22px;
    font-weight: 600;
    letter-spacing: -0.01em;
  }
  ul {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px;
    margin-top: 24px;
  }
  button {
    display: flex;
    flex-direction: column;
    gap: 6px;
  }
  .text {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>
