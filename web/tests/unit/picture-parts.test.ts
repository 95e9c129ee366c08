import { expect, test } from "vitest";
import type { BranchSentiment, HistogramBin, Token } from "../../src/api/types";
import { verdictsAlong, type Branching } from "../../src/tree/layout/branches";
import { promptGlyphs } from "../../src/parts/layout/prompt-glyphs";
import { numberAxis } from "../../src/samples/layout/statistics-charts";
import { withoutLongLabels } from "../../src/samples/view/statistics/figures";

test("one huge number is left off a histogram's axis, and a wide spread is not", () => {
  const beyond = (...values: number[]) => [
    ...(numberAxis(values.map((value) => ({ value, shares: [{ count: 1 }] }) as HistogramBin))?.beyond ?? []),
  ];
  expect(beyond(1, 7, 37, 42, 100, 1e9)).toEqual([1e9]);
  expect(beyond(1, 7, 37, 42, 100, 300)).toEqual([]);
});

test("the tokens of a word take the verdict at its end, within their own branch", () => {
  const branches = [
    [1, 2, 3],
    [4, 5],
  ].map((ids) => ({ nodes: ids.map((id) => ({ id })) }));
  const judged = [
    { node: 2, label: "positive" },
    { node: 3, label: "negative" },
    { node: 5, label: "neutral" },
  ];
  const verdicts = verdictsAlong({ branches } as Branching, judged as BranchSentiment[]);
  expect([1, 2, 3, 4, 5].map((id) => verdicts.get(id)?.label)).toEqual([
    "positive",
    "positive",
    "negative",
    "neutral",
    "neutral",
  ]);
});

test("a special token in a prompt is a tag, and text that spells its name is not", () => {
  const tags = (special: boolean) => {
    const prompt_tokens = [
      { text: "<end>", special },
      { text: "Hi", bytes: [72, 105], special: false },
    ] as Token[];
    return promptGlyphs({ prompt: "<end>Hi", prompt_tokens, start_tokens: 0, chat: false }).filter(
      ({ kind }) => kind === "tag",
    );
  };
  expect(tags(true)).toEqual([{ kind: "tag", text: "<end>" }]);
  expect(tags(false)).toEqual([]);
});

test("long labels leave a verdict, even if the program has cut them", () => {
  const labels = ["Say “hello” ".repeat(20), "b"];
  expect(withoutLongLabels("“Say “hello” Say…” and “b” differ (p = 0.01).", labels)).toBe("They differ (p = 0.01).");
  expect(withoutLongLabels("“a” and “b” differ (p = 0.01).", ["a", "b"])).toBeNull();
});
