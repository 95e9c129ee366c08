import type { components } from "./generated/schema";
import type { ChosenList } from "./word-lists";

type Schemas = components["schemas"];

export type Token = Schemas["Token"];
export type ScoredToken = Schemas["ScoredToken"];
export type Problem = Schemas["Problem"];
export type ErrorReply = Schemas["ErrorReply"];
export type Progress = Schemas["ProgressEvent"];
export type TreeNode = Schemas["TreeNode"];
export type TreeCondition = Schemas["TreeCondition"];
export type TreeEvent = Schemas["TreeEvent"];
export type TreeRequest = Omit<Required<Schemas["TreeRequest"]>, "list" | "max_requests"> & { list: ChosenList[] };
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
export type ChatSettings = Pick<TreeRequest, "chat" | "system" | "prefill" | "reasoning">;
export type Choices = Schemas["Choices"];
export type Output = Schemas["Output"];
export type SampleCondition = Schemas["SampleCondition"];
export type WordGraph = Schemas["WordGraph"];
export type GraphNode = Schemas["GraphNode"];
export type GraphPath = Schemas["GraphPath"];
export type LabelPiece = Schemas["LabelPiece"];
export type Share = Schemas["Share"];
export type Phrase = Schemas["Phrase"];
export type Comparison = Schemas["Comparison"];
export type Mode = Schemas["Mode"];
export type HistogramBin = Schemas["HistogramBin"];
export type ImportSummary = Schemas["ImportSummary"];
export type SampleDocument = Schemas["SampleDocument"];
export type GraphDocument = Schemas["GraphDocument"];
export type SampleEvent = Schemas["SampleEvent"];
export type GraphEvent = Schemas["GraphEvent"];
export type SampleRequest = Required<Schemas["SampleRequest"]>;
export type GraphRequest = Required<Schemas["GraphRequest"]>;
export type ImportFile = Required<GraphRequest["file"][number]>;
export type Answer = Schemas["Answer"];
export type AnswerForm = Schemas["AnswerForm"];
export type AnswersCondition = Schemas["AnswersCondition"];
export type AnswersDocument = Schemas["AnswersDocument"];
export type AnswersEvent = Schemas["AnswersEvent"];
export type AnswersRequest = Omit<Required<Schemas["AnswersRequest"]>, "list" | "max_requests"> & {
  list: ChosenList[];
};
export type TreeDocument = Schemas["TreeDocument"];
export type TreeEdit = TreeRequest["edit"][number];
export type MatchedEntry = Schemas["MatchedEntry"];
export type CoverageRow = Schemas["CoverageRow"];
export type PooledCoverage = Schemas["PooledCoverage"];
export type Keyword = Schemas["Keyword"];
export type KeywordMap = Schemas["KeywordMap"];
export type BranchSentiment = Schemas["BranchSentiment"];
export type SentimentSource = Schemas["SentimentSource"];
export type ScoreDocument = Schemas["ScoreDocument"];
export type AnyDocument = Schemas["Document"];
export type WarningCode = NonNullable<AnyDocument["warning_codes"]>[number];

/** Has a run go on from a document, whose work is then not done again. */
export interface Sequel {
  earlier?: AnyDocument;
  resume?: boolean;
}
