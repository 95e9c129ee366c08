import { ChangeSet, Text, type ChangeSpec } from "@codemirror/state";
import { describe, expect, test } from "vitest";
import type { Correction } from "../../src/api/types";
import { fromTextFragment, toTextFragment } from "../../src/text/address";
import {
  changesOf,
  dismissedIn,
  findingsOf,
  mistakeBeyond,
  noProof,
  openMistakes,
  proofAfterEdit,
  withAllFindings,
  withFindings,
  writePlaces,
  type Proof,
} from "../../src/text/layout/proof/mistakes";
import { portionsOf } from "../../src/text/layout/proof/portions";
import { beforeAndAfter, verdictOf } from "../../src/text/layout/proof/wording";
import { defaultScoreOptions, sentOptions } from "../../src/text/request";

interface Checked {
  text: Text;
  proof: Proof;
}

const judged = { kind: "spelling", gain_bits: 9, margin_bits: 5, rule: "", causal_bits: 9, masked_bits: null } as const;

/** From a text with its corrections as [mistake>replacement]. */
function conditionOf(marked: string): { prompt: string; corrections: Correction[] } {
  const plain = (text: string) => text.replace(/\[(.*?)>.*?\]/g, "$1");
  const corrections = [...marked.matchAll(/\[(.*?)>(.*?)\]/g)].map(
    ({ index, 1: mistake = "", 2: replacement = "" }) => {
      const start = Array.from(plain(marked.slice(0, index))).length;
      return { ...judged, start, end: start + Array.from(mistake).length, replacement };
    },
  );
  return { prompt: plain(marked), corrections };
}

function checked(marked: string, unchecked: { start: number; end: number }[] = []): Checked {
  const condition = { ...conditionOf(marked), unchecked };
  const text = Text.of(condition.prompt.split(/\r?\n/));
  return { text, proof: withAllFindings(noProof, findingsOf(condition), text.length) };
}

function edited({ text, proof }: Checked, change: ChangeSpec): Checked {
  const changes = ChangeSet.of(change, text.length);
  const after = changes.apply(text);
  return { text: after, proof: proofAfterEdit(proof, changes, text, after) };
}

const corrected = (state: Checked) => edited(state, changesOf(openMistakes(state.proof))).text.toString();
const verdict = ({ proof, text }: Checked) => verdictOf(proof, text.toString(), false);

test("corrections find their places after emoji and two-character line breaks", () => {
  const state = checked("😀 [teh>the] cat\r\n𝒳 saw [>a ]dog[>,] and\r\nthe[ the>] end");
  expect(corrected(state)).toBe("😀 the cat\n𝒳 saw a dog, and\nthe end");
  expect(state.proof.found.map((each) => beforeAndAfter(state.text, each))).toEqual([
    ["teh", "the"],
    ["dog", "a dog"],
    ["dog", "dog,"],
    ["the the", "the"],
  ]);
});

describe("an edit", () => {
  test("elsewhere moves the marks, dismissed or not", () => {
    const state = checked("Well. I saw [teh>the] big cat and [>a ]dog, [freinds>friends]");
    state.proof.dismissed = [{ from: 12, to: 15 }];
    const after = edited(edited(state, { from: state.text.length, insert: " too" }), { from: 0, to: 4, insert: "😀" });
    expect(corrected(after)).toBe("😀. I saw teh big cat and a dog, friends too");
  });

  test("after the next word leaves an insertion or a deletion", () => {
    const state = checked("in the[ the>] garden.");
    expect(corrected(edited(state, { from: 17, insert: " too" }))).toBe("in the garden too.");
  });

  test.each([
    ["inside the word", "a [teh>the] b", { from: 3, insert: "c" }],
    ["at its end", "a [teh>the] b", { from: 5, insert: "ran" }],
    ["at its start", "a [teh>the] b", { from: 2, insert: "s" }],
    ["that joins it to another", "a [teh>the] b", { from: 5, to: 6 }],
    ["that removes it", "a [teh>the] b", { from: 1, to: 6 }],
    ["that adds the comma", "Yes[>,] sir", { from: 3, insert: "," }],
    ["that adds the word", "saw [>a ]dog", { from: 4, insert: "a " }],
    ["that adds it before the space", "saw [>a ]dog", { from: 3, insert: " a" }],
    ["that removes the other of two words", "in the[ the>] end", { from: 2, to: 6 }],
  ])("%s takes the mark away", (_, marked, change) => {
    expect(edited(checked(marked), change).proof.found).toEqual([]);
  });
});

test("a text has no mistakes only once all of it is checked", () => {
  expect(verdict(checked("All is well."))).toBe("No mistakes found");
  expect(verdict(edited(checked("All is well."), { from: 3, to: 6 }))).toBe("Not checked yet");
  const [first, second] = [
    { start: 0, end: 5 },
    { start: 6, end: 11 },
  ];
  expect(verdict(checked("Hola. Adiós", [first, second]))).toBe("Not checked");
  expect(verdict(checked("Hola. Hello", [first]))).toBe("No mistakes in what was checked");
  const { text, proof } = checked("[teh>the] end");
  expect(verdict({ text, proof: { ...proof, dismissed: proof.found } })).toBe("No mistakes left");
  expect(verdict({ text, proof: withAllFindings(proof, findingsOf({ prompt: "teh end" }), 7) })).toBe(
    "Not checked yet",
  );
});

test("a part's findings replace only its own marks", () => {
  const state = edited(checked("[a>A] one. [b>B] two. [c>C] three."), { from: 9, to: 12, insert: "too" });
  const findings = findingsOf(conditionOf("b [too>two]. "), 7) ?? noProof;
  const after = { ...state, proof: withFindings(state.proof, findings, { from: 7, to: 14 }) };
  expect(corrected(after)).toBe("A one. b two. C three.");
  expect(after.proof.pending).not.toBeNull();
});

test("a long text is checked in parts that end with sentences, and only where it changed", () => {
  const text = "We wrote to Prof. Okonkwo about the garden. ".repeat(60);
  const portions = portionsOf(text, { from: 0, to: text.length });
  expect(portions.length).toBeGreaterThan(5);
  expect(portions.map(({ from }) => from)).toEqual([0, ...portions.slice(0, -1).map(({ to }) => to)]);
  expect(portions.filter(({ to }) => !text.slice(0, to).endsWith("garden. "))).toEqual([]);
  expect(portionsOf(text, { from: 700, to: 1400 })).toEqual(portions.slice(2, 5));
  expect(portionsOf(text, { from: 700, to: 720 })).toEqual([]);
});

test("stepping reaches marks that touch, and goes round", () => {
  const { found } = checked("[Ys>Yes][>,] [sr>sir]").proof;
  const places = (direction: 1 | -1) => found.map((each) => mistakeBeyond(found, each, direction));
  expect(places(1)).toEqual([found[1], found[2], found[0]]);
  expect(places(-1)).toEqual([found[2], found[0], found[1]]);
});

test("saved dismissals are read back, but not beyond the text", () => {
  const places = [
    { from: 2, to: 5 },
    { from: 9, to: 9 },
  ];
  expect(dismissedIn({ dismissed: `${writePlaces(places)} 7-3 8-99` }, 10)).toEqual(places);
  expect(dismissedIn({ dismissed: 4 }, 10)).toEqual([]);
});

test("the dictionary is in no address, and in no request but one to proofread", () => {
  const options = { ...defaultScoreOptions(), proofread: true, caution: 2, masked_model: "", dictionary: "Okonkwo" };
  const fragment = toTextFragment({ ...fromTextFragment("#text"), options });
  expect(fragment).not.toContain("Okonkwo");
  expect(fromTextFragment(`${fragment}&dictionary=teh`).options).toEqual({ ...options, dictionary: "" });
  expect(sentOptions(options)).toEqual(options);
  expect(sentOptions({ ...options, proofread: false })).toEqual(defaultScoreOptions());
});
