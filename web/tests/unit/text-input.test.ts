import { expect, test } from "vitest";
import { defaultScoreOptions } from "../../src/text/request";
import { readTextFile } from "../../src/parts/form/text-file";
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

const read = (bytes: Buffer) => readTextFile(Object.assign(new Blob([Uint8Array.from(bytes)]), { name: "a.txt" }));

test("a file is read as UTF-8, without its byte order mark", async () => {
  expect(await read(Buffer.from("\ufeffcafé 🫖"))).toEqual({ text: "café 🫖" });
});

test.each([
  ["UTF-16", Buffer.from("\ufeffhello", "utf16le")],
  ["line 2", Buffer.from("tea\ncafé au lait", "latin1")],
  ["zero bytes", Buffer.from([0x50, 0x4b, 0, 0])],
])("a file that is not UTF-8 is refused with the cause: %s", async (cause, bytes) => {
  expect(await read(bytes)).toHaveProperty("problem", expect.stringContaining(cause));
});
