import type { Sheet, SheetRequest } from "../../layout/diagram";

/** The page's typeface, which a worker must load for itself. */
export interface Typeface {
  family: string;
  faces: { family: string; source: string; descriptors: FontFaceDescriptors }[];
}

export interface LayoutJob {
  request: SheetRequest;
  /** As JSON, which crosses faster than objects do. It is sent only when it changes. */
  graph?: string;
  typeface?: Typeface;
}

export type LayoutReply = { sheet: Sheet } | { error: string };
