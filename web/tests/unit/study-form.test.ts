import { expect, test } from "vitest";
import { fromAnswersFragment, linkToAnswers, toAnswersFragment } from "../../src/answers/address";
import { defaultOrder } from "../../src/answers/layout/order";
import { defaultAnswersRequest } from "../../src/answers/request";
import type { Message } from "../../src/api/types";
import { chatOf, parseMessages } from "../../src/parts/form/conversations";
import { placeholderNames } from "../../src/parts/form/prompts";
import { fromSamplesFragment, toSamplesFragment } from "../../src/samples/address";
import { defaultGraphOptions, defaultRow, defaultSampleForm, toSampleRequest } from "../../src/samples/request";
import { defaultSampleStudy } from "../../src/samples/study-options";
import { comparedIn, differOnlyIn } from "../../src/study/options";
import { likelyPair } from "../../src/text/table-run";
import { knowTable } from "./value-table";

const examples: Message[] = [
  { role: "user", content: "1 + 1 & <A>?" },
  { role: "assistant", content: '{"answer": 2}' },
];
const hashOf = (fragment: string) => new URL(fragment, "http://localhost/").hash;

test("a study of answers survives the address bar, beside the order that shares the name `by`", () => {
  const request = {
    ...defaultAnswersRequest(),
    chat: "on" as const,
    system: ["", "Be brief."],
    messages: [[], examples],
    versus: "he",
    item: "job",
    by: ["1", "sector"],
    pool: ["prompt"],
    correlate: ["share"],
  };
  const order = { ...defaultOrder, by: 2 };
  expect(fromAnswersFragment(hashOf(toAnswersFragment(request, order)))).toEqual({ request, order });
  expect(linkToAnswers({ ...request, vary_table: "A\n".repeat(200e3) }, order)).toBeNull();
});

test("a study of samples survives the address bar", () => {
  const study = { ...defaultSampleStudy(), extract: "(\\d+)", expect: "<A>", check: "json" as const, phrase: ["so"] };
  const form = { ...defaultSampleForm(), rows: [{ ...defaultRow(), messages: examples }], study };
  expect(fromSamplesFragment(hashOf(toSamplesFragment(form, defaultGraphOptions())))?.form).toEqual(form);
});

test("placeholders count in a chat's texts, and a table goes to the prompts whose chat uses it", async () => {
  const request = { prompt: ["<P>"], vary: {}, vary_table: "", system: ["<S>"], messages: examples, versus: "<V>" };
  expect(placeholderNames(request).sort()).toEqual(["A", "P", "S", "V"]);
  await knowTable("A\nx", ["A"]);
  const rows = ["Say <A>.", ""].map((system) => ({ ...defaultRow(), prompt: "Go on.", system }));
  const form = { ...defaultSampleForm(), rows, vary_table: "A\nx" };
  expect(toSampleRequest(form).condition?.map((own) => own.vary_table)).toEqual(["A\nx", ""]);
});

test("only lists of turns are taken for a conversation", () => {
  expect(parseMessages(JSON.stringify({ messages: examples }))).toEqual(examples);
  expect(parseMessages(JSON.stringify([[], examples]))).toEqual([[], examples]);
  const others = ["", "7", "[null]", '[{"role": "tool", "content": ""}]', '[{"role": "user"}]', "[[], 1]"];
  expect(others.map(parseMessages)).toEqual(others.map(() => null));
});

test("a condition's chat is its own, or else what its request gives to all", () => {
  expect(chatOf({}, { system: "One", messages: examples })).toEqual({ system: "One", messages: examples, prefill: "" });
  const compared = { system: ["", "Two"], messages: [[], examples], prefill: "<A>" };
  expect(chatOf({ prefill: "x" }, compared)).toEqual({ system: "", messages: [], prefill: "x" });
  expect(comparedIn([{ ...compared, model: ["a"], prompt: ["b", "b"] }])).toEqual(["system", "messages"]);
});

test("a result is reused only if nothing but its study has changed", () => {
  const before = { prompt: ["a"], by: [] };
  const afters = [{ prompt: ["a"], by: ["x"] }, { prompt: ["b"], by: ["x"] }, before];
  expect(afters.map((after) => differOnlyIn({ by: [] }, after, before))).toEqual([true, false, false]);
});

test("columns of minimal pairs are known by their names", () => {
  expect(likelyPair(["UID", "sentence_bad", "sentence_good"])).toEqual({ good: "sentence_good", bad: "sentence_bad" });
  expect(likelyPair(["Ungrammatical", "Grammatical"])).toEqual({ good: "Grammatical", bad: "Ungrammatical" });
  expect(likelyPair(["sentence", "grammatical", "badge"])).toBeNull();
});
