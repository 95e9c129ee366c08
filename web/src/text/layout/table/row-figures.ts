import type { ScoreCondition } from "../../../api/types";

export type FigureName = "mistakes" | "region" | "correctedRegion" | "text" | "perplexity";

interface Figure {
  label: string;
  explanation: string;
  of: (condition: ScoreCondition) => number | null;
}

export const bitsOf = (logprob: number | null | undefined) =>
  typeof logprob === "number" ? 0 - logprob / Math.LN2 : null;

export const rowFigures: Record<FigureName, Figure> = {
  mistakes: {
    label: "Likely mistakes",
    explanation: "How many corrections proofreading found.",
    of: ({ corrections }) => corrections?.length ?? null,
  },
  region: {
    label: "Region surprisal",
    explanation: "The sum over the region’s tokens, in bits.",
    of: ({ region }) => bitsOf(region?.logprob),
  },
  correctedRegion: {
    label: "Region, corrected",
    explanation: "The region’s surprisal in bits, counting also the chance that its last word ends there.",
    of: ({ region }) => bitsOf(region?.boundary_logprob),
  },
  text: {
    label: "Text surprisal",
    explanation: "The sum over all of the text’s tokens, in bits.",
    of: ({ summary }) => bitsOf(summary.logprob),
  },
  perplexity: {
    label: "Perplexity",
    explanation: "As if each token were picked from this many equally likely ones.",
    of: ({ summary }) => summary.perplexity,
  },
};

export function figureNames(hasRegions: boolean): [FigureName, ...FigureName[]] {
  return hasRegions ? ["region", "correctedRegion", "text", "perplexity"] : ["text", "perplexity"];
}

/** Those by which the list of rows can go. */
export function listedFigures(table: { hasRegions: boolean; isProofread: boolean }): [FigureName, ...FigureName[]] {
  return table.isProofread ? ["mistakes", ...figureNames(table.hasRegions)] : figureNames(table.hasRegions);
}

const twoDecimals = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });

export function figureText(value: number | null): string {
  if (value === null) return "–";
  return value < 1e6 ? twoDecimals.format(value).replace("-", "−") : value.toExponential(1).replace("+", "");
}

export function listedFigure(name: FigureName, condition: ScoreCondition): string {
  const value = rowFigures[name].of(condition);
  return name === "mistakes" && value !== null ? value.toLocaleString("en") : figureText(value);
}
