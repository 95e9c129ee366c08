import { expect, test } from "vitest";
import { placeholderNames, withoutUnusedValues } from "../../src/parts/form/prompts";
import { tableColumns } from "../../src/parts/form/value-table.svelte";

test.each([
  ["job title,Größe\nx,y", ["job title", "Größe"]],
  ['"last, first"; job title\nx;y', ["last, first", "job title"]],
  ["first name\tage\nx\t1", ["first name", "age"]],
  ["| first name | age |\n|---|---|", ["first name", "age"]],
  ['{"first name": "x", "Größe": 1}', ["first name", "Größe"]],
])("the columns of %j are whole names", (table, columns) => {
  expect(tableColumns(table)).toEqual(columns);
});

test("a column fills only the placeholder of its whole name", () => {
  const form = {
    prompt: ["<job> <job title> <Größe> <b>"],
    vary: { job: ["cook"] },
    vary_table: "job title,Größe\nx,y",
  };
  expect(placeholderNames(form)).toEqual(["job", "job title", "Größe"]);
  expect(withoutUnusedValues(form).vary).toEqual({ job: ["cook"] });
});

test("a placeholder in a candidate keeps its values", () => {
  const form = { prompt: ["They said"], answer: ["<PRON>"], vary: { PRON: ["he"] }, vary_table: "" };
  expect([placeholderNames(form), withoutUnusedValues(form).vary]).toEqual([["PRON"], form.vary]);
});
