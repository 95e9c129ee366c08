import { expect, test } from "vitest";
import { defaultScoreOptions } from "../../src/text/request";
import { fromTextFragment, toTextFragment, type TextForm } from "../../src/text/address";

const empty: TextForm = {
  text: "",
  measure: "unexpectedness",
  threshold: 0,
  continuous: false,
  options: defaultScoreOptions(),
};

test("the form survives the address bar", () => {
  const options = { ...empty.options, model: ["a/b", "/c"], context: "Q: ", window: 8, special: true };
  const form: TextForm = { text: "100% & #1+1\n🫖 ", measure: "rank", threshold: 50, continuous: true, options };
  expect(fromTextFragment(new URL(toTextFragment(form), "http://localhost/").hash)).toEqual(form);
});

test("defaults and long texts stay out of the address, and nonsense falls back", () => {
  expect(toTextFragment({ ...empty, text: "a".repeat(2001) })).toBe("#text");
  expect(fromTextFragment("#text?measure=mood&threshold=high")).toEqual(empty);
  expect(fromTextFragment("#text?model=a&model=a&model=b&model=c").options.model).toEqual(["a", "b"]);
});
