// Which passages of an outline are shown, and what each row says.
import type { Outline, Passage } from "../../api/types";
import type { Measure } from "../../parts/layout/type";
import type { Colouring } from "./colouring";

type Place = { condition: number; output: number };

export interface PassageBar {
  colour: number;
  count: number;
  of: number;
  /** How many members begin in each of `stripSteps` parts of their outputs. Sparse. */
  steps: number[];
}

export interface PassageRow {
  /** Among the outline's passages. */
  index: number;
  passage: Passage;
  label: string;
  bars: PassageBar[];
}

export const stripSteps = 100;
export const labelFont = { size: 14, weight: 400 };
export const outlineSizes = { line: 18, bar: 15, padding: 5, heading: 26 };

/** The widths beside the labels. One column of a paper leaves them little. */
export function outlineColumns(room: number): { gap: number; bars: number; strip: number } {
  if (room < 500) return { gap: 8, bars: 64, strip: 60 };
  return { gap: 16, bars: 132, strip: Math.round(Math.min(260, Math.max(100, 0.2 * room))) };
}

/** Without Markdown's emphasis. A long block of code keeps its start. */
export function plainLabel({ label, form }: Pick<Passage, "label" | "form">): string {
  // A speech of several sentences has its quotation marks in the first and the last.
  if (form !== "code") return label.replaceAll("**", "").replace(/^[“"]([^“”"]*)$|^([^“”"]*)[”"]$/, "“$1$2”");
  const characters = Array.from(label.replace(/\s+/g, " "));
  return characters.slice(0, 160).join("") + (characters.length > 160 ? "…" : "");
}

/** In the outline's order, counting only the outputs that are kept. A passage that none of them has gets no row. */
export function passageRows(outline: Outline, colouring: Colouring, keeps: (place: Place) => boolean): PassageRow[] {
  const sizes = new Map(colouring.groups.map(({ colour }) => [colour, 0]));
  for (const colour of outline.outputs.filter(keeps).map(colouring.colourOf))
    sizes.set(colour, (sizes.get(colour) ?? 0) + 1);
  return outline.passages.flatMap((passage, index) => {
    const members = passage.members.filter(keeps);
    const bars = [...sizes].flatMap(([colour, of]) => {
      const own = members.filter((member) => colouring.colourOf(member) === colour);
      const steps: number[] = [];
      for (const step of own.map(({ position }) => Math.min(stripSteps - 1, Math.floor(position * stripSteps))))
        steps[step] = (steps[step] ?? 0) + 1;
      const count = new Set(own.map(({ condition, output }) => `${condition} ${output}`)).size;
      return of ? [{ colour, count, of, steps }] : [];
    });
    return members.length ? [{ index, passage, label: plainLabel(passage), bars }] : [];
  });
}

/** For each colour, the two passages in which it most exceeds the others. Ranks go by all outputs, and would hide these. */
function typicalOfEach(rows: PassageRow[]): PassageRow[] {
  const excess = ({ bars }: PassageRow, at: number) => {
    const [own, others] = [bars[at], bars.filter((_, index) => index !== at)];
    const sum = (field: "count" | "of") => others.reduce((total, bar) => total + bar[field], 0);
    return own ? own.count / own.of - sum("count") / (sum("of") || 1) : 0;
  };
  return (rows[0]?.bars ?? []).flatMap((_, at) =>
    rows
      .filter((row) => excess(row, at) > 0)
      .sort((one, other) => excess(other, at) - excess(one, at))
      .slice(0, 2),
  );
}

/** The order in which Detail adds them. The first `fewest` are always shown. */
export function byImportance(
  rows: PassageRow[],
  { forks, coversColours }: { forks: string[]; coversColours: boolean },
): { order: PassageRow[]; fewest: number } {
  const needed = new Set([
    ...rows.filter(({ passage }) => forks.includes(passage.label)),
    ...(coversColours ? typicalOfEach(rows) : []),
  ]);
  const ranked = rows.toSorted((one, other) => one.passage.rank - other.passage.rank);
  return { order: [...new Set([...needed, ...ranked])], fewest: Math.min(rows.length, Math.max(3, needed.size)) };
}

function linesOf(text: string, width: number, measure: Measure): number {
  let [lines, used] = [1, 0];
  for (const word of text.split(/(?<=[\s—-])/u)) {
    const own = measure(word, labelFont);
    if (used && used + measure(word.trimEnd(), labelFont) > width) [lines, used] = [lines + 1, 0];
    lines += Math.floor((used + own - 1) / width) * Number(own > width);
    used = own > width ? own % width : used + own;
  }
  return lines;
}

/** How many of them, in this order, need no scrolling. */
export function rowsThatFit(order: PassageRow[], room: { width: number; height: number }, measure: Measure): number {
  const { line, bar, padding, heading } = outlineSizes;
  const { gap, bars, strip } = outlineColumns(room.width);
  const width = room.width - bars - strip - 2 * gap;
  const sections = new Set<number | null>();
  let height = 0;
  const first = order.findIndex(({ label, passage, bars }) => {
    height += Math.max(line * linesOf(label, width, measure), bar * bars.length) + 2 * padding;
    return height + heading * sections.add(passage.commoner_in).size > room.height;
  });
  return first < 0 ? order.length : first;
}
