import { expect, test } from "vitest";
import {
  defaultGraphOptions,
  defaultRow,
  defaultSampleForm,
  onlyAddsPrompts,
  toSampleRequest,
  type SampleForm,
} from "../../src/samples/request";
import type { Output } from "../../src/api/types";
import { readImportFiles } from "../../src/samples/import-files";
import { fromSamplesFragment, toSamplesFragment } from "../../src/samples/address";
import { excerpt, foundSpans, nodeSpans, searchPattern, stretches } from "../../src/samples/view/inspector/highlights";
import { groupedRows, sortedRows, totalLogprob, type RowOrder } from "../../src/samples/view/inspector/output-rows";
import { knowTable } from "./value-table";

const formOf = (...prompts: string[]): SampleForm => ({
  ...defaultSampleForm(),
  rows: prompts.map((prompt) => ({ ...defaultRow(), prompt })),
});

const output = (fields: Partial<Output>): Output => ({
  text: "a",
  token_ids: null,
  token_logprobs: null,
  token_ends: null,
  logprob: null,
  sampler_logprob: null,
  finish: null,
  source_line: null,
  prompt: null,
  ...fields,
});

test("each prompt keeps its own settings in the address bar", () => {
  const form: SampleForm = {
    rows: [
      { ...defaultRow(), prompt: "<PH> 100% & #1\n", stop: ["\n", "7"], length: 5, temperature: 0 },
      { ...defaultRow(), prompt: "", model: ["a/b", "c"], top_p: 0.9, system: "Be brief." },
    ],
    vary: { PH: ["", "a=b"] },
    vary_table: "A,B\n1,2",
    count: 60,
    seed: 0,
    engine: "transformers",
    device: "cuda:1",
    study: defaultSampleForm().study,
  };
  for (const merge of ["exact", 0.25] as const) {
    const graph = { ...defaultGraphOptions(), merge, split: "phrase" as const };
    expect(fromSamplesFragment(new URL(toSamplesFragment(form, graph), "http://localhost/").hash)).toEqual({
      form,
      graph,
    });
  }
  expect(fromSamplesFragment("#samples?prompt=Hi&seed=soon&length=&count=many")?.form).toEqual(formOf("Hi"));
});

test("a prompt gets the values of only its own placeholders", () => {
  const { condition } = toSampleRequest({ ...formOf("<PH> is", "It is"), vary: { PH: ["a"] } });
  expect(condition?.map(({ vary }) => vary)).toEqual([{ PH: ["a"] }, {}]);
});

test("a table goes only to the prompts that use it, and a blank one to none", async () => {
  await knowTable("A\nx", ["A"]);
  const tablesOf = (vary_table: string) =>
    toSampleRequest({ ...formOf("<A> is", "It is"), vary_table }).condition?.map((own) => own.vary_table);
  expect(tablesOf("A\nx")).toEqual(["A\nx", ""]);
  expect(tablesOf(" ")).toEqual(["", ""]);
});

test("only a further prompt extends a run", () => {
  expect(onlyAddsPrompts(formOf("a", "b"), formOf("a"))).toBe(true);
  expect(onlyAddsPrompts(formOf("a"), formOf("a"))).toBe(false);
  expect(onlyAddsPrompts(formOf("c", "b"), formOf("a"))).toBe(false);
});

test("the limit on an import is on all its files together, and is checked before reading", async () => {
  const large = (name: string, size: number) => ({ name, size }) as Blob & { name: string };
  expect(await readImportFiles([large("a", 201e6)])).toEqual({ problem: "a is over 200 MB. Open a part of it." });
  expect(await readImportFiles([large("a", 150e6), large("b", 60e6)])).toEqual({
    problem: "These files are over 200 MB together. Open fewer of them.",
  });
});

test("a search is plain text, and may overlap a selected node", () => {
  const text = "🫖 cost $5.00 (net)";
  const steps = ["🫖", " cost", " $5.00", " (net)"].map((word, node) => ({ node, text: word }));
  expect(foundSpans(text, searchPattern("c.st"))).toEqual([]);
  const found = foundSpans(text, searchPattern("ST $5"));
  const selected = nodeSpans({ condition: 0, output: 0, steps }, [2]);
  expect(stretches(text, [0, text.length], found, selected)).toEqual([
    { text: "🫖 co", found: false, selected: false },
    { text: "st ", found: true, selected: false },
    { text: "$5", found: true, selected: true },
    { text: ".00", found: false, selected: true },
    { text: " (net)", found: false, selected: false },
  ]);
});

test("an excerpt has the first match in it, and only whole characters", () => {
  const text = `${"🫖".repeat(2000)}xneedle${"🫖".repeat(2000)}`;
  const shown = text.slice(...excerpt(text, foundSpans(text, searchPattern("needle"))));
  expect(shown).toMatch(/^🫖{1,500}xneedle🫖{1,500}$/u);
});

test("identical outputs are grouped within a condition, apart from those cut off", () => {
  const row = (condition: number, place: number, fields: Partial<Output>) => ({
    condition,
    output: place,
    copies: [output(fields)],
  });
  const groups = groupedRows([row(0, 0, { finish: "length" }), row(1, 0, {}), row(0, 1, {}), row(0, 2, {})]);
  expect(groups.map((group) => [group.condition, group.output, group.copies.length])).toEqual([
    [0, 1, 2],
    [0, 0, 1],
    [1, 0, 1],
  ]);
});

test("a text's probability counts each way of writing it once", () => {
  const way = (id: number, probability: number) => output({ token_ids: [id], logprob: Math.log(probability) });
  expect(totalLogprob([way(1, 0.2), way(1, 0.2), way(2, 0.1)], "logprob")).toBeCloseTo(Math.log(0.3));
  expect(totalLogprob([way(1, 0.2), output({})], "logprob")).toBeNull();
});

test("rows sort by probability, length or text, and those with no probability come last", () => {
  const outputs = [output({ text: "b" }), output({ text: " ccc", logprob: -1 }), output({ text: "Aa", logprob: -2 })];
  const rows = outputs.map((only, place) => ({ condition: 0, output: place, copies: [only] }));
  const orders: RowOrder[] = ["given", "likeliest", "unlikeliest", "shortest", "longest", "alphabetical"];
  const sorted = orders.map((order) =>
    sortedRows(rows, order)
      .map((row) => row.output)
      .join(""),
  );
  expect(sorted).toEqual(["012", "120", "210", "021", "120", "201"]);
});
