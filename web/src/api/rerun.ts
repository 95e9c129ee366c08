// Whether running a document's request again gave the same result, which the program judges as `replay` does.
import { call } from "./client";
import type { AnyDocument } from "./types";

export interface RerunVerdict {
  /** The labels of the conditions that changed. */
  differing: string[];
  /** Whether some numbers of the others moved, by less than the tolerance. */
  rounded: boolean;
  /** The models that are now at another revision. */
  revised: string[];
  /** What has been corrected since the earlier run, and changes the parts that differ. */
  corrected: string[];
}

/** What the page fetches after the run itself, and the settings that ask for it. */
const fetchedLater: Partial<Record<AnyDocument["kind"], string[]>> = {
  tree: [
    "keywords",
    "sentiment",
    "sentiments",
    "sentiment_model",
    "sentiment_prompt",
    "sentiment_words",
    "neutral_band",
  ],
  samples: ["diversity", "no_statistics", "phrase", "pattern", "list"],
};

/** Null unless both are whole runs of one request. A text is scored piece by piece, and so is left to `replay`. */
export async function judgeRerun(saved: AnyDocument, fresh: AnyDocument): Promise<RerunVerdict | null> {
  if (saved.kind === "score" || "imported" in saved) return null;
  const ignored = ["max_requests", ...(fetchedLater[saved.kind] ?? [])];
  const reply = await call<{ verdict: RerunVerdict | null }>("page/rerun", { saved, fresh, ignored });
  return "error" in reply ? null : reply.verdict;
}
