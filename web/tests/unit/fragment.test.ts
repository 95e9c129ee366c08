import { expect, test } from "vitest";
import { placeholderNames, withoutUnusedValues } from "../../src/parts/form/prompts";
import { defaultTreeRequest } from "../../src/tree/request";
import type { TreeRequest } from "../../src/api/types";
import { fromTreeFragment, toTreeFragment } from "../../src/tree/address";
import { knowTable } from "./value-table";

test("a request survives the address bar", () => {
  const request: TreeRequest = {
    ...defaultTreeRequest(),
    prompt: ["<PH> 100% & #1+1\n🫖 ", ""],
    vary: { PH: ["", " ", "a=b"] },
    vary_table: "NAME\tHE\nJohn\the\n",
    model: ["a/b@main", "/models/c"],
    length: [5, 50],
    length_penalty: -0.5,
    early_stopping: "true",
    special: true,
    chat: "on",
    system: "Be brief.\nBe kind.",
    prefill: "Well, ",
    list: ["negation", { name: "mine", content: "a | b\nc & d" }],
    edit: [{ action: "force", condition: 1, path: [3, 4], text: " 100%", length: 0 }],
    sentiment: true,
    sentiment_model: "a/classifier",
  };
  expect(fromTreeFragment(new URL(toTreeFragment(request), "http://localhost/").hash)).toEqual(request);
});

test("defaults stay out of the address, and nonsense falls back to them", () => {
  const request = { ...defaultTreeRequest(), prompt: ["Hi"] };
  expect(toTreeFragment(request)).toBe("#tree?prompt=Hi");
  expect(
    fromTreeFragment(
      "#tree?prompt=Hi&beams=many&colour=red&prompt_token_ids=7&edit={&embedder=a/b&sentiment_model=a/b",
    ),
  ).toEqual(request);
  expect(fromTreeFragment("#elsewhere")).toBeNull();
});

test("a link never asks for a prefill with chat off", () => {
  expect(fromTreeFragment("#tree?prompt=Hi&prefill=Well")).toMatchObject({ chat: "auto", prefill: "Well" });
  expect(fromTreeFragment("#tree?prompt=Hi&prefill=Well&chat=off")).toMatchObject({ chat: "off", prefill: "" });
});

test("markup is not a placeholder, and a deleted placeholder's values are not sent", () => {
  const request = {
    ...defaultTreeRequest(),
    prompt: ["<b><PH> <who></b> <NEW>"],
    vary: { PH: ["a"], who: ["b"], OLD: ["c"] },
  };
  expect(placeholderNames(request)).toEqual(["PH", "who", "NEW"]);
  expect(withoutUnusedValues(request).vary).toEqual({ PH: ["a"], who: ["b"] });
});

test("a table's columns are placeholders, and take the place of their own values", async () => {
  const vary_table = "name,who\nJohn,he";
  await knowTable(vary_table, ["name", "who", "NAME", "WHO"]);
  const request = { prompt: ["<NAME> <who> <PH> <John>"], vary: { NAME: ["a"], PH: ["b"] }, vary_table };
  expect(placeholderNames(request)).toEqual(["NAME", "who", "PH"]);
  expect(withoutUnusedValues(request)).toEqual({ ...request, vary: { PH: ["b"] } });
});
