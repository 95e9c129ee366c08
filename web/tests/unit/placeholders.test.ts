import { expect, test } from "vitest";
import { placeholderNames, withoutUnusedValues } from "../../src/parts/form/prompts";
import { knowTable } from "./value-table";

test("a column fills only the placeholder of its whole name, once the program has read it", async () => {
  const form = {
    prompt: ["<job> <job title> <Größe> <b>"],
    vary: { job: ["cook"] },
    vary_table: "job title,Größe\nx,y",
  };
  await knowTable(form.vary_table, ["job title", "Größe"]);
  expect(placeholderNames(form)).toEqual(["job", "job title", "Größe"]);
  expect(withoutUnusedValues(form).vary).toEqual({ job: ["cook"] });
});

test("a placeholder in a candidate keeps its values", () => {
  const form = { prompt: ["They said"], answer: ["<PRON>"], vary: { PRON: ["he"] }, vary_table: "" };
  expect([placeholderNames(form), withoutUnusedValues(form).vary]).toEqual([["PRON"], form.vary]);
});
