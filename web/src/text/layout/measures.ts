import marks from "../../../../src/score/marks.json" with { type: "json" };
import type { Measure } from "../../api/types";
import { pieceMaximum, pieceSum, type Piece } from "./pieces";

/** Two models are always coloured by their difference. */
export type ScaleName = Measure | "difference";

/** A threshold of 0 stands for the scale's own. */
export interface Colouring {
  scale: ScaleName;
  threshold: number;
  /** A ramp in place of the three levels. The bands have none. */
  continuous: boolean;
}

interface Scale {
  label: string;
  explanation: string;
  unit: string;
  threshold: number;
  /** The three levels begin above these multiples of the threshold. */
  multiples: number[];
  /** The slider's stops. None if the threshold is fixed. */
  stops: number[];
}

const steps = (step: number, count: number) => Array.from({ length: count }, (_, index) => step * (index + 1));

export const scales: Record<ScaleName, Scale> = {
  unexpectedness: {
    label: "Unexpectedness",
    explanation:
      "How much more surprising a token is than the model expected there, in standard deviations, so an open choice is not marked.",
    unit: "SD",
    ...marks.unexpectedness,
    stops: steps(0.25, 24),
  },
  surprisal: {
    label: "Surprisal",
    explanation: "How unlikely a token was: it gains a bit each time the probability halves.",
    unit: "bits",
    ...marks.surprisal,
    stops: steps(1, 24),
  },
  entropy: {
    label: "Entropy",
    explanation: "How open the choice was, whichever token came: 6 bits is like 64 equally likely tokens.",
    unit: "bits",
    ...marks.entropy,
    stops: steps(0.5, 24),
  },
  rank: {
    label: "Rank",
    explanation: "A token’s place among all that the model could have written there, where 1 is the likeliest.",
    unit: "",
    ...marks.rank,
    stops: [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000],
  },
  bands: {
    label: "Bands",
    explanation: "GLTR’s bands of rank. Text that a model wrote tends to stay in its top 10, and people stray further.",
    unit: "",
    ...marks.bands,
    stops: [],
  },
  difference: {
    label: "Difference",
    explanation:
      "A word takes the colour of the model that finds it likelier. Each bit of difference doubles the ratio of the probabilities.",
    unit: "bits",
    threshold: 1,
    multiples: [1, 2, 4],
    stops: steps(0.25, 24),
  },
};

export const measures = Object.keys(marks) as Measure[];

/** These need the whole distribution, and a server gives only its likeliest tokens. */
export const needsEntropy = (scale: ScaleName) => scale === "unexpectedness" || scale === "entropy";
export const isByRank = (scale: ScaleName) => scale === "rank" || scale === "bands";

export function levelBounds({ scale, threshold }: Pick<Colouring, "scale" | "threshold">): number[] {
  const { multiples, stops, threshold: own } = scales[scale];
  return multiples.map((multiple) => multiple * (stops.length && threshold > 0 ? threshold : own));
}

export function pieceValue(piece: Piece, measure: Measure): number | null {
  if (measure === "surprisal") return pieceSum(piece, measure);
  return pieceMaximum(piece, measure === "bands" ? "rank" : measure);
}

/** From 0, which is not marked, to 3. */
export function levelOf(value: number | null, bounds: number[]): number {
  return value === null ? 0 : bounds.findLastIndex((bound) => value > bound) + 1;
}
