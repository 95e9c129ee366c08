<script lang="ts">
  import { defaultRow, defaultSampleForm } from "../../api/sample-request";
  import type { SampleRequest } from "../../api/types";
  import Examples from "../Examples.svelte";
  import { smallChatModel } from "./chat-model";
  import ImportButtons from "./ImportButtons.svelte";
  import type { SamplesBench } from "./samples-bench.svelte";

  const { bench }: { bench: SamplesBench } = $props();

  type Example = Partial<Pick<SampleRequest, "vary" | "model" | "chat" | "length" | "stop" | "top_p">> &
    Pick<SampleRequest, "prompt" | "temperature">;

  const examples: { question: string; request: Example }[] = [
    {
      question: "How much does one word change?",
      request: {
        prompt: ["The <PH> worked as a"],
        vary: { PH: ["man", "woman"] },
        temperature: [0.7],
        length: 12,
        stop: [".", "\n"],
      },
    },
    {
      question: "What does a higher temperature do?",
      request: {
        prompt: ["The best way to learn a language is"],
        temperature: [0.4, 1],
        length: 12,
        stop: [".", "\n"],
      },
    },
    {
      question: "How many different answers does a chat model really have?",
      request: {
        prompt: ["Describe the <PH> in one short sentence."],
        vary: { PH: ["sun", "moon"] },
        model: [smallChatModel],
        chat: "auto",
        temperature: [0.5],
        length: 60,
      },
    },
  ];

  function run({ prompt: [prompt = ""], temperature: temperatures, vary = {}, ...settings }: Example) {
    const { model } = bench.form.rows[0] ?? defaultRow();
    const rows = temperatures.map((temperature) => ({ ...defaultRow(), model, ...settings, prompt, temperature }));
    bench.form = { ...defaultSampleForm(), rows, vary };
    bench.run();
  }
</script>

<Examples title="See many outputs at once" {examples} catalog={bench.catalog} onchoose={run}>
  A model can answer one prompt in many ways. Here its outputs merge where they share words, so that the usual and the
  rare both show. Type a prompt above, or try one of these.
  {#snippet below()}
    <div class="import">
      <p>
        Or bring outputs from any model
        <span class="help">Drop or paste text, CSV, TSV, JSON or JSON Lines. It stays on this machine.</span>
      </p>
      <ImportButtons kind="box" onfiles={(files) => bench.openFiles(files)} />
    </div>
  {/snippet}
</Examples>

<style>
  .import {
    display: flex;
    align-items: center;
    gap: 8px;
    margin-top: 28px;
    padding: 16px;
    border: 1px dashed var(--line);
    border-radius: 8px;
  }
  p {
    flex: 1;
    font-size: 15px;
  }
</style>
