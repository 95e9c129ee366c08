import type { components } from "../../api/generated/schema";

type Schemas = components["schemas"];

export type WordGraph = Schemas["WordGraph"];
export type GraphNode = Schemas["GraphNode"];
export type GraphPath = Schemas["GraphPath"];
export type LabelPiece = Schemas["LabelPiece"];
export type SampleCondition = Schemas["SampleCondition"];
