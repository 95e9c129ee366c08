import type { RowOrder } from "./inspector/output-rows";

export const layoutNames = { flow: "Flow", force: "Force", list: "List" };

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
  layout: keyof typeof layoutNames;
  /** These two are the list layout's. */
  order: RowOrder;
  grouped: boolean;
}

export const defaultSamplesDisplay: SamplesDisplay = { layout: "flow", order: "given", grouped: false };

/** From saved settings, which any program may have written. */
export function readSamplesDisplay(settings: unknown): SamplesDisplay {
  const { layout, order, grouped } = (settings ?? {}) as Record<string, unknown>;
  const among = <Name extends string>(names: Record<Name, string>, given: unknown) =>
    (Object.keys(names) as Name[]).find((name) => name === given);
  return {
    layout: among(layoutNames, layout) ?? defaultSamplesDisplay.layout,
    order: among(orderNames, order) ?? defaultSamplesDisplay.order,
    grouped: grouped === true,
  };
}
