import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { judgeRerun } from "../../src/api/rerun";
import type { AnswersDocument } from "../../src/api/types";

test("a rerun names a correction only for an earlier version, and only where it bears on what differs", () => {
  const saved = JSON.parse(readFileSync("../tests/saved/format-1/answers.json", "utf8")) as AnswersDocument;
  const fresh = structuredClone({ ...saved, version: "0.2.0" });
  expect(judgeRerun(saved, fresh)).toMatchObject({ differing: [], corrected: [] });
  for (const answer of fresh.conditions[0]?.answers ?? []) answer.logprob = -1.5;
  expect(judgeRerun(saved, fresh)?.corrected).toEqual([expect.stringContaining("A word ends where")]);
  expect(judgeRerun({ ...saved, version: "0.2.0" }, fresh)).toMatchObject({ differing: ["We saw"], corrected: [] });
});
