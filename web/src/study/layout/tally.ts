import { counted } from "../../parts/layout/numbers";
import { seriesOf, sidesOf, type Design } from "./design";
import type { Mark } from "./marks";
import { shortened } from "./rows";

export interface Tally {
  title: string;
  /** The first side, the ties and the second side, as shares of the items. */
  parts: { label: string; from: number; share: number; series: number | null }[];
}

/** Undefined unless the mark is a difference of shares, paired by item, between two series. */
export function tallyOf(design: Design, { kind, index }: Mark): Tally | undefined {
  const effect = kind === "effect" ? design.effects[index] : undefined;
  const isPaired = effect?.method === "mcnemar" || effect?.method === "paired_t";
  if (!isPaired || design.study.unit !== "share") return undefined;
  const [first = null, second = null] = [effect.a, effect.b].map((cell) => seriesOf(design, design.cells[cell]));
  if (first === second) return undefined;
  const { a, b, within } = sidesOf(design, effect);
  const { higher, lower, items } = effect;
  const isVerdict = effect.method === "mcnemar" && ["accuracy", "correct"].includes(design.study.measure);
  const only = (side: string, count: number) =>
    `${isVerdict ? "only " : ""}${shortened(side, 44)} is ${isVerdict ? "right" : "higher"}: ${count.toLocaleString("en")}`;
  const same = items - higher - lower;
  return {
    title: [`Where they differ, in ${counted(items, "item")}`, shortened(within)].filter(Boolean).join(" · "),
    parts: [
      { label: only(a, higher), from: 0, share: higher / items, series: first },
      { label: `the same: ${same.toLocaleString("en")}`, from: higher / items, share: same / items, series: null },
      { label: only(b, lower), from: 1 - lower / items, share: lower / items, series: second },
    ],
  };
}
