import { expect, test } from "vitest";
import type { TreeNode } from "../../src/api/types";
import { proseGlyphs, readsRightToLeft, tokenGlyphs, type Glyph } from "../../src/parts/layout/glyphs";
import { fonts } from "../../src/parts/layout/type";
import { continuationGlyphs, groupIntoWords } from "../../src/tree/layout/words";
import { makeNode, measure } from "./random-tree";

const spell = (glyphs: Glyph[]) =>
  glyphs
    .map((glyph) => (glyph.kind === "text" ? glyph.text : `{${glyph.kind === "tag" ? glyph.text : glyph.name}}`))
    .join("");

function words(tokens: (string | Partial<TreeNode>)[], before = "the") {
  const root = makeNode(0, null);
  const nodes = tokens.map((token, index) =>
    makeNode(index + 1, root, typeof token === "string" ? { text: token } : token),
  );
  return groupIntoWords(nodes, { font: fonts.word, measure, maxWidth: 200, before }).map((word) =>
    spell(word.pieces.flatMap((piece) => piece.glyphs)),
  );
}

test("pieces read as one word", () => {
  expect(words([" harp", "sich", "ord", ".", " It"])).toEqual(["harpsichord.", "It"]);
});

test("an opening mark moves up to its word, and the word keeps within its room", () => {
  const word = (...texts: string[]) => {
    const nodes = texts.map((text, index) => makeNode(index + 1, makeNode(0, null), { text }));
    return groupIntoWords(nodes, { font: fonts.word, measure, maxWidth: 200, before: "\n" })[0];
  };
  const quoted = word('"', "He");
  expect((quoted?.textOffset ?? 0) + measure('"', fonts.word)).toBeCloseTo(quoted?.pieces[1]?.offset ?? NaN);
  expect(word('"', "Nevertheless")?.textOffset).toBeCloseTo(0);
  expect(word("a", ",")?.textOffset).toBe(0);
});

test("a fork shows a space that is unexpectedly absent or present", () => {
  expect(words(["ball"], "foot")).toEqual(["{join}ball"]);
  expect(words([" ball"], "foot")).toEqual(["ball"]);
  expect(words(['"'])).toEqual(['"']);
  expect(words([' "'])).toEqual(['{space}"']);
  expect([" ball", "ball", " 😀"].map((text) => spell(continuationGlyphs("foot", text)))).toEqual([
    "ball",
    "{join}ball",
    "{space}😀",
  ]);
  expect(words([" door"], "the ")).toEqual(["{space}door"]);
});

test("white space, controls and special tokens are visible", () => {
  expect(words([" ", " a", "\n", "\n", "b", "\u200b", "\t"])).toEqual([
    "{space}",
    "{space}a",
    "{newline}",
    "{newline}",
    "b{U+200B}",
    "{tab}",
  ]);
  expect(words([" end", { text: "<|endoftext|>", special: true }])).toEqual(["end", "{<|endoftext|>}"]);
  expect(spell(proseGlyphs("a b  c "))).toBe("a b{space}{space}c{space}");
  expect(spell(proseGlyphs("👩‍🔬"))).toBe("👩‍🔬");
});

const teapot = [
  { bytes: [0x20, 0xf0, 0x9f], added_text: " " },
  { bytes: [0xab], added_text: "" },
  { bytes: [0x96], added_text: "🫖" },
];

test("a character split over tokens is drawn once, or as bytes if the branch ends inside it", () => {
  expect(words([" tea", ...teapot])).toEqual(["tea", "🫖"]);
  expect(words([" tea", ...teapot.slice(0, 2)])).toEqual(["tea", "{F0 9F}{AB}"]);
  expect(spell(tokenGlyphs({ text: "", special: false, bytes: [0x96, 0x20, 0x61, 0xe2, 0x80] }))).toBe(
    "{96}{space}a{E2 80}",
  );
});

test("text without spaces can wrap", () => {
  expect(words(["東", "京", "。", "は"], "、")).toEqual(["東", "京。", "は"]);
  expect(words(["😀", "👍", "🏽", "👩", "\u200d", "🔬"])).toEqual(["😀", "👍🏽", "👩\u200d🔬"]);
  expect(words(["😀", " 😀"])).toEqual(["😀", "{space}😀"]);
  expect(words([" a", "b".repeat(15), "c".repeat(15)])).toEqual([`a${"b".repeat(15)}`, `{join}${"c".repeat(15)}`]);
  expect(words(["=".repeat(100)])).toEqual([`${"=".repeat(21)}…`]);
});

test("the first letter decides the direction", () => {
  expect(["1. שלום world", "«مرحبا", "Hello שלום", ""].map(readsRightToLeft)).toEqual([true, true, false, false]);
});
