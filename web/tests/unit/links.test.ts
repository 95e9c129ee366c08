import { describe, expect, test } from "vitest";
import type { ServerFacts } from "../../src/api/servers";
import type {
  AnswerForm,
  AnswersCondition,
  AnyDocument,
  GraphNode,
  Output,
  SampleCondition,
  Token,
  TokenScore,
  TreeCondition,
} from "../../src/api/types";
import { Offsets } from "../../src/parts/layout/offsets";
import { toPieces } from "../../src/text/layout/pieces";
import type { ModelScores } from "../../src/text/layout/scores";
import { Spans } from "../../src/text/layout/spans";
import { formOffers } from "../../src/answers/links";
import { graphNodeOffers, outputOffers, pathThrough, phraseOffers } from "../../src/samples/links";
import { pieceOffers } from "../../src/text/links";
import { nodeOffers, rootOffers } from "../../src/tree/links";
import { modelName, requestedModels } from "../../src/parts/links/places";
import type { Offers } from "../../src/parts/links/offers";
import { cutOutput } from "../../src/samples/output-cuts";

const token = (token_id: number | null, text: string): Token => ({
  token_id,
  text,
  bytes: [...new TextEncoder().encode(text)],
  special: text.startsWith("<"),
});
const model = { id: "gpt2", revision: "abc", server: null };
const prompted = {
  label: "Hi",
  model,
  prompt: "Hi",
  prompt_token_ids: [0, 1],
  prompt_tokens: [token(0, "<s>"), token(1, "Hi")],
  start_tokens: 1,
  chat: false,
};

function offerOf(offers: Offers | null, label: string, to: string) {
  return offers?.groups.find((group) => group.label === label)?.offers.find((offer) => offer.to === to);
}
const linkOf = (offers: Offers | null, label: string, to: string) => offerOf(offers, label, to)?.link();

function onServer(abilities: Partial<ServerFacts["text"]>) {
  const text = { accepted: true, token_ids: false, top_k: 5, continues: true, scores: true, ...abilities };
  return { model: { id: "s:m", revision: null, server: { text } as ServerFacts }, prompt_token_ids: null };
}

describe("from Text", () => {
  /** The text is abcdefgh, a token to a letter, with ids from 10. */
  function offersAt(index: number, overview: object = {}, freshTo = 8) {
    const tokens = Array.from("abcdefgh", (letter, at) => {
      const top = [token(7, " x"), token(8, "\n"), token(9, "|"), token(0, "<s>"), token(10 + at, letter)];
      return { ...token(10 + at, letter), start: at, end: at + 1, top } as TokenScore;
    });
    const pieces = toPieces(tokens, new Offsets("abcdefgh"));
    const scores = {
      pieces: new Spans().splice(0, 8, pieces),
      freshTo,
      overview: { ...prompted, method: "causal", window: 100, stride: 50, ...overview },
    } as unknown as ModelScores;
    return pieceOffers(scores, pieces[index] as (typeof pieces)[number]);
  }

  test("the start token and the context come first", () => {
    expect(linkOf(offersAt(2), "In its place", "tree")?.after).toEqual({
      model: "gpt2",
      tokenIds: [0, 1, 10, 11],
      text: "Hiab",
    });
    expect(linkOf(offersAt(2), "After it", "samples")?.after.tokenIds).toEqual([0, 1, 10, 11, 12]);
  });

  test("a long text gives the window that scored the token", () => {
    const before = (index: number) =>
      linkOf(offersAt(index, { window: 5, stride: 2 }), "In its place", "tree")?.after.tokenIds;
    expect([2, 3, 4, 5].map(before)).toEqual([
      [0, 1, 10, 11],
      [0, 11, 12],
      [0, 11, 12, 13],
      [0, 13, 14],
    ]);
  });

  test("the candidates are the alternatives that can be typed", () => {
    expect(linkOf(offersAt(2), "In its place", "answers")).toMatchObject({ candidates: ["c", " x"], exact: true });
  });

  test("a masked model, a stale score and an empty context each give their reason", () => {
    expect(offerOf(offersAt(2, { method: "pll_word" }), "After it", "tree")?.obstacle).toMatch(/masked/);
    expect(offerOf(offersAt(2, {}, 2), "After it", "tree")?.obstacle).toMatch(/until the text is scored/);
    const first = offersAt(0, { prompt_tokens: [], start_tokens: 0 });
    expect(offerOf(first, "In its place", "tree")?.obstacle).toMatch(/Nothing comes before/);
    expect(offerOf(first, "After it", "tree")?.obstacle).toBeNull();
  });
});

describe("from Tree", () => {
  const nodes = [token(null, ""), token(5, " you"), token(6, " all"), token(0, "<s>")].map((each, id) => ({
    ...each,
    id,
    parent: id ? id - 1 : null,
    status: id === 3 ? "eos" : "extended",
    top: [],
  }));
  const treeWith = (changes: object = {}) => ({ ...prompted, nodes, ...changes }) as unknown as TreeCondition;

  test("a node gives the path to it, and its whole branch", () => {
    const offers = nodeOffers(treeWith(), 1, 3, []);
    expect(linkOf(offers, "In its place", "samples")?.after.tokenIds).toEqual([0, 1]);
    expect(linkOf(offers, "After it", "samples")?.after).toMatchObject({ tokenIds: [0, 1, 5], text: "Hi you" });
    expect(linkOf(offers, "Open in", "text")).toMatchObject({
      after: { tokenIds: [0, 1] },
      text: " you all",
      tokenIds: [5, 6],
    });
    expect(offerOf(nodeOffers(treeWith(), 3, 3, []), "After it", "samples")).toBeUndefined();
    expect(linkOf(rootOffers(treeWith()), "After it", "answers")).toMatchObject({ candidates: [" you"] });
  });

  test("a chat's text is its whole template", () => {
    expect(linkOf(rootOffers(treeWith({ chat: true })), "After it", "samples")?.after.text).toBe("<s>Hi");
  });

  test("a server without ids gets text, if it can use it", () => {
    const offers = nodeOffers(treeWith(onServer({ scores: false })), 1, 3, []);
    expect(offerOf(offers, "After it", "samples")?.obstacle).toBeNull();
    expect(linkOf(offers, "After it", "samples")?.after).toEqual({ model: "s:m", tokenIds: null, text: "Hi you" });
    expect(offerOf(offers, "Open in", "text")?.obstacle).toMatch(/cannot score/);
    const chat = rootOffers(treeWith({ ...onServer({}), chat: true }));
    expect(offerOf(chat, "After it", "samples")?.obstacle).toMatch(/no token ids/);
  });
});

describe("from Samples", () => {
  const outputOf = (text: string, token_ends: number[], finish: Output["finish"]) =>
    ({ text, token_ends, token_ids: token_ends.map((_, at) => 10 + at), finish, prompt: null }) as Output;
  const conditionOf = (outputs: Output[], changes: object = {}) =>
    ({ ...prompted, settings: {}, outputs, ...changes }) as SampleCondition;
  const whole = (output: Output) => cutOutput(output, output.text.length, "keep").ids;

  test("the tokens that ended an output are left out", () => {
    expect(whole(outputOf(" a b", [2, 4, 4], "eos"))).toEqual([10, 11]);
    expect(whole(outputOf(" a b", [2, 4, 4, 4], "stop"))).toEqual([10, 11]);
    expect(whole(outputOf("", [0], "stop"))).toEqual([]);
  });

  test("a cut splits neither a token nor a character", () => {
    const output = outputOf("😀 ab", [1, 1, 4], "length");
    expect(cutOutput(output, 2, "omit")).toEqual({ text: "😀", ids: [10, 11] });
    expect(cutOutput(output, 4, "omit")).toEqual({ text: "😀", ids: [10, 11] });
    expect(cutOutput(output, 4, "keep")).toEqual({ text: "😀 ab", ids: [10, 11, 12] });
    expect(cutOutput(output, 0, "omit")).toEqual({ text: "", ids: [] });
  });

  test("a merged node follows an output with its commonest wording, and names it", () => {
    const outputs = [outputOf(" a hound", [2, 8], "length"), outputOf(" the dog ran", [4, 6, 8, 12], "length")];
    const paths = outputs.map(({ text }, output) => ({
      condition: 0,
      output,
      steps: text.split(/(?= )/).map((text, node) => ({ node, text })),
    }));
    const node = { id: 1, variants: [{ text: "dog" }, { text: "hound" }] } as GraphNode;
    const path = pathThrough(node, paths);
    const offers = path ? graphNodeOffers([conditionOf(outputs)], node, path) : null;
    expect(offers?.note).toBe("These follow output 2.");
    expect(linkOf(offers, "In its place", "tree")?.after).toMatchObject({ tokenIds: [0, 1, 10], text: "Hi the" });
    expect(linkOf(offers, "In its place", "answers")).toMatchObject({ candidates: ["dog", "hound"], exact: false });
    expect(linkOf(offers, "After it", "tree")?.after.tokenIds).toEqual([0, 1, 10, 11, 12]);
    expect(linkOf(offers, "Open in", "text")).toMatchObject({ text: " the dog ran", tokenIds: [10, 11, 12, 13] });
  });

  test("a phrase is weighed before its space, even where that is a token of its own", () => {
    const conditions = [conditionOf([outputOf("It is 42", [2, 5, 6, 7, 8], "length")])];
    const offers = phraseOffers(conditions, ["42", "7"], { condition: 0, output: 0, offset: 6 });
    expect(linkOf(offers, "In its place", "answers")?.after.text).toBe("HiIt is");
    expect(linkOf(offers, "After the prompt", "answers")?.after.tokenIds).toEqual([0, 1]);
  });

  test("an import goes as text, to a model that the note names", () => {
    const output = { text: "Yes.", token_ids: null, token_ends: null, prompt: "Well?" } as Output;
    const offers = outputOffers(conditionOf([output], { model: null, prompt_token_ids: null, settings: null }), output);
    const link = linkOf(offers, "Open in", "text");
    expect(link).toMatchObject({ after: { tokenIds: null, text: "Well?\n\n" }, text: "Yes.", tokenIds: null });
    expect(offers.note).toContain(link?.after.model);
  });
});

test("an answer's form keeps its own tokens", () => {
  const offers = formOffers(prompted as AnswersCondition, { text: " cup", token_ids: [4, 5] } as AnswerForm);
  expect(linkOf(offers, "After it", "tree")?.after).toMatchObject({ tokenIds: [0, 1, 4, 5], text: "Hi cup" });
  expect(linkOf(offers, "Open in", "text")).toMatchObject({ after: { tokenIds: [0, 1] }, tokenIds: [4, 5] });
});

test("a model keeps its commit if the request pinned a revision", () => {
  expect(modelName(model, ["gpt2", "other@step1"])).toBe("gpt2");
  expect(modelName(model, ["gpt2", "gpt2@step1"])).toBe("gpt2@abc");
  const document = { request: { model: ["a"], condition: [{ model: ["b@1"] }, {}] } } as AnyDocument;
  expect(requestedModels(document)).toEqual(["a", "b@1"]);
});
