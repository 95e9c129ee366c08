// The items behind a mark, in the order in which a reader should look at them.
import type { Cell, ItemValue, Member, Study } from "../../api/types";
import type { Design } from "./design";
import { cellsOf, type Mark } from "./marks";

export interface Entry {
  item: number;
  /** Its value, or the difference of its values. */
  value: number;
  /** Its value in each of the mark's cells. */
  parts: { cell: number; own: ItemValue }[];
}

const lookups = new WeakMap<Cell, Map<number, ItemValue>>();

export function valueIn(cell: Cell | undefined, item: number): ItemValue | undefined {
  if (!cell) return undefined;
  const lookup = lookups.get(cell) ?? new Map(cell.values.map((own) => [own.item, own]));
  lookups.set(cell, lookup);
  return lookup.get(item);
}

/** The items that all of the cells have. Of two cells the value is a − b, and of four (a − b) − (c − d). */
export function pairedEntries({ cells }: Design, indices: number[]): Entry[] {
  const signs = [1, -1, -1, 1];
  return (cells[indices[0] ?? 0]?.values ?? []).flatMap(({ item }) => {
    const parts = indices.flatMap((cell) => {
      const own = valueIn(cells[cell], item);
      return own ? { cell, own } : [];
    });
    const value = parts.reduce((sum, { own }, place) => sum + (signs[place] ?? 0) * own.value, 0);
    return parts.length === indices.length ? { item, value, parts } : [];
  });
}

export interface Listing {
  entries: Entry[];
  /** Says what comes first. */
  order: string;
  /** How many are left out for being the same on both sides. */
  tied: number;
}

const sortedBy = (entries: Entry[], key: (entry: Entry) => number) => entries.sort((a, b) => key(a) - key(b));

function listCell(design: Design, cell: number): Listing {
  const entries = pairedEntries(design, [cell]);
  if (design.study.measure === "surprisal")
    return { entries: sortedBy(entries, ({ value }) => -value), order: "Highest first.", tied: 0 };
  sortedBy(entries, ({ parts }) => parts[0]?.own.margin_bits ?? 0);
  const order = design.study.unit === "share" ? "Worst first." : "Lowest first.";
  return { entries: sortedBy(entries, ({ value }) => value), order, tied: 0 };
}

export function listItems(design: Design, mark: Mark): Listing {
  const { study } = design;
  const cells = cellsOf(design, mark);
  if (mark.kind === "cell") return listCell(design, mark.index);
  if (mark.kind === "item") {
    const parts = partsOfItem(study, mark.index);
    return { entries: [{ item: mark.index, value: NaN, parts }], order: "", tied: 0 };
  }
  const paired = pairedEntries(design, cells);
  const fit = mark.kind === "correlation" ? study.correlations[mark.index] : undefined;
  if (fit) {
    const xOf = ({ parts }: Entry) => parts[0]?.own.covariates?.[fit.covariate] ?? NaN;
    const known = paired.filter((entry) => !Number.isNaN(xOf(entry)));
    const entries = sortedBy(known, (entry) => -Math.abs(entry.value - fit.intercept - fit.slope * xOf(entry)));
    return { entries, order: "Farthest from the line first.", tied: 0 };
  }
  if (!paired.length) {
    const entries = cells.flatMap((cell) => listCell(design, cell).entries);
    return { entries, order: "The cells share no items, so each is listed in turn.", tied: 0 };
  }
  const estimate = (mark.kind === "effect" ? design.effects : study.interactions)[mark.index]?.estimate ?? 0;
  const differing = study.unit === "share" ? paired.filter(({ value }) => value !== 0) : paired;
  const sign = estimate < 0 ? -1 : 1;
  sortedBy(differing, ({ parts: [a, b] }) => sign * ((a?.own.margin_bits ?? 0) - (b?.own.margin_bits ?? 0)));
  return {
    entries: sortedBy(differing, ({ value }) => sign * value),
    order: "Those that go most against it come first.",
    tied: paired.length - differing.length,
  };
}

export function partsOfItem({ cells }: Study, item: number): Entry["parts"] {
  return cells.flatMap((each, cell) => {
    const own = valueIn(each, item);
    return own ? { cell, own } : [];
  });
}

/** All that an item's values come from, over all cells. */
export function membersOfItem(study: Study, item: number): Member[] {
  return partsOfItem(study, item).flatMap(({ own }) => own.members);
}
