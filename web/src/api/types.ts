import type { components } from "./generated/schema";

type Schemas = components["schemas"];

export type Token = Schemas["Token"];
export type ScoredToken = Schemas["ScoredToken"];
export type Problem = Schemas["Problem"];
export type ErrorReply = Schemas["ErrorReply"];
export type Progress = Schemas["ProgressEvent"];
export type TreeNode = Schemas["TreeNode"];
export type TreeCondition = Schemas["TreeCondition"];
export type TreeEvent = Schemas["TreeEvent"];
export type TreeRequest = Required<Schemas["TreeRequest"]>;
export type ChatText = Pick<TreeRequest, "system" | "prefill">;
export type ModelEntry = Schemas["ModelEntry"];
export type ModelList = Schemas["ModelList"];
export type TokenScore = Schemas["TokenScore"];
export type WordScore = Schemas["WordScore"];
export type WordDifference = Schemas["WordDifference"];
export type Suggestion = Schemas["Suggestion"];
export type ScoreCondition = Schemas["ScoreCondition"];
export type ScoreEvent = Schemas["ScoreEvent"];
export type ScoreRequest = Partial<Schemas["ScoreRequest"]>;
export type Measure = NonNullable<ScoreRequest["measure"]>;
