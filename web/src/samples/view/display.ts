import type { RowOrder } from "./inspector/output-rows";
import { defaultStudyDisplay, readStudyDisplay, type StudyDisplay } from "../../study/display";
import type { Drawing } from "../drawing";
import { colourNames, type ColourBy } from "../layout/colouring";

export const layoutNames = { outline: "Outline", flow: "Flow", force: "Force", list: "List" };

export const orderNames: Record<RowOrder, string> = {
  given: "original order",
  likeliest: "likeliest first",
  unlikeliest: "least likely first",
  shortest: "shortest first",
  longest: "longest first",
  alphabetical: "A to Z",
};

/** How the outputs are shown. None of it needs the server. */
export interface SamplesDisplay {
  /** Null leaves each of these two to the view. */
  layout: keyof typeof layoutNames | null;
  colour: ColourBy | null;
  /** These two are the list layout's. */
  order: RowOrder;
  grouped: boolean;
  /** In a study, what shows in place of the Summary. */
  beside: "items" | "graph";
  study: StudyDisplay;
}

export const defaultSamplesDisplay: SamplesDisplay = {
  layout: null,
  colour: null,
  order: "given",
  grouped: false,
  beside: "items",
  study: defaultStudyDisplay,
};

/** The usual one first. */
export function layoutsOf({ outline }: Drawing["document"]): (keyof typeof layoutNames)[] {
  return [...(outline ? ["outline" as const] : []), "flow", "force", "list"];
}

export function shownLayout({ outline }: Drawing["document"], { layout }: SamplesDisplay): keyof typeof layoutNames {
  if (outline) return layout ?? "outline";
  return layout && layout !== "outline" ? layout : "flow";
}

/** A study with too many conditions has no graph. */
export function showsGraph(document: Drawing["document"] | undefined, { beside, study }: SamplesDisplay): boolean {
  return !document?.study || (!study.summary && beside === "graph" && document.graph.paths.length > 0);
}

/** From saved settings, which any program may have written. */
export function readSamplesDisplay(settings: unknown): SamplesDisplay {
  const { layout, colour, order, grouped, beside } = (settings ?? {}) as Record<string, unknown>;
  const among = <Name extends string>(names: Record<Name, string>, given: unknown) =>
    (Object.keys(names) as Name[]).find((name) => name === given);
  return {
    layout: among(layoutNames, layout) ?? null,
    colour: among(colourNames, colour) ?? null,
    order: among(orderNames, order) ?? defaultSamplesDisplay.order,
    grouped: grouped === true,
    beside: beside === "graph" ? beside : "items",
    study: readStudyDisplay(settings),
  };
}
