import type { Diagram, DiagramRequest } from "../../layout/diagram";
import type { Typeface } from "../../../parts/view/page-typeface";

export interface LayoutJob {
  request: DiagramRequest;
  /** As JSON, which crosses faster than objects do. It is sent only when it changes. */
  graph?: string;
  typeface?: Typeface;
}

export type LayoutReply = { diagram: Diagram } | { error: string };
