import { expect, test } from "vitest";
import { defaultAnswersRequest, requestOfForm, withoutLastArticle } from "../../src/answers/request";
import { fromAnswersFragment, toAnswersFragment } from "../../src/answers/address";
import { defaultOrder } from "../../src/answers/layout/order";

test("an address keeps the request and the order, and tells an empty premise from none", () => {
  const order = { rank: "pmi", sort: "ratio", by: 2 } as const;
  for (const premise of [null, "", "as a"]) {
    const request = {
      ...defaultAnswersRequest(),
      prompt: ["<PH> & co"],
      vary: { PH: ["", "a=b"] },
      vary_table: "NAME,HE\nJohn,he",
      answer: ["doctor|physician", " 7"],
      list: ["occupations", { name: "mine", content: "a\nb" }],
      premise,
    };
    expect(fromAnswersFragment(toAnswersFragment(request, order))).toEqual({ request, order });
  }
});

test("a link cannot ask for what the form does not show, or for an unknown order", () => {
  expect(fromAnswersFragment("#answers?prompt_token_ids=1&rank=constructor&sort=up&by=-2")).toEqual({
    request: defaultAnswersRequest(),
    order: defaultOrder,
  });
});

test("blank lines are no candidates, but exact spaces are", () => {
  const form = { ...defaultAnswersRequest(), answer: ["a", "", " "] };
  expect(requestOfForm(form).answer).toEqual(["a"]);
  expect(requestOfForm({ ...form, exact: true }).answer).toEqual(["a", " "]);
});

test("only a whole last article is removed", () => {
  const prompts = ["He is a", "He is an ", "Q:\nAn", "Jessica", "a man"];
  expect(prompts.map(withoutLastArticle)).toEqual(["He is", "He is", "Q:\n", "Jessica", "a man"]);
});
