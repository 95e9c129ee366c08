import { counted } from "../../../parts/layout/numbers";
import { labelOf, type Colouring } from "../../layout/colouring";
import type { DetailLevel } from "../../layout/detail-levels";
import { mostStrands } from "../../layout/force-layout";
import type { GraphNode, SampleCondition, WordGraph } from "../../../api/types";
import type { PlacedNode } from "../../layout/picture";
import type { Diagram } from "../../layout/diagram";

const listedWordings = 6;

function leastUse({ share }: DetailLevel, sizes: number[], group: string): string {
  const present = sizes.filter(Boolean);
  const [size = 0] = present;
  if (present.some((other) => other !== size))
    return `${Number((100 * share).toPrecision(2))}% of a ${group}’s outputs`;
  const owner = present.length > 1 ? `a ${group}’s ` : "";
  return `${Math.round(share * size).toLocaleString("en")} of ${owner}${counted(size, "output")}`;
}

/** What the Detail slider's position means. `group` is the word for the outputs of one colour. */
export function describeDetail(
  { levels, level, words, sizes, outputs }: Diagram,
  unit: WordGraph["split"],
  group = "condition",
): string {
  const current = levels[level];
  if (!current || words.shown === words.all) return `all ${counted(words.all, unit)}`;
  return [
    current.share <= 1 && `${unit}s used at one place by at least ${leastUse(current, sizes, group)}`,
    outputs.whole &&
      `${counted(outputs.whole, 2 * outputs.whole > outputs.kept ? "output" : "typical output")} in full`,
  ]
    .filter(Boolean)
    .join(", and ");
}

export function describeLeftOut(diagram: Diagram, unit: WordGraph["split"], group = "condition"): string {
  const { outputs, words } = diagram;
  const isSelection = outputs.kept < outputs.all;
  if (isSelection && !outputs.kept) return "No output matches the whole selection. Escape clears it.";
  const percent = Math.floor((100 * words.shown) / words.all) || "under 1";
  const share = words.shown < words.all ? `: ${percent}% of ${isSelection ? "their" : "all"} ${unit}s` : "";
  return [
    isSelection && `Keeping ${outputs.kept.toLocaleString("en")} of ${counted(outputs.all, "output")}.`,
    words.all && `Showing ${describeDetail(diagram, unit, group)}${share}.`,
    diagram.capped &&
      diagram.level === diagram.levels.length - 1 &&
      "No more can be drawn at once: select or search to see the rest.",
    diagram.panels.some((panel) => panel.rows.length > 1) && "Rows continue like lines of text.",
    diagram.strandsSampled && `Strands are drawn for ${mostStrands} evenly spaced outputs.`,
    outputs.cutOff && `${counted(outputs.cutOff, "output was", "outputs were")} cut off.`,
    outputs.empty && `${counted(outputs.empty, "output is", "outputs are")} empty.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function keptCount({ counts }: PlacedNode): number {
  return counts.reduce((sum, { count }) => sum + count, 0);
}

/** For the tooltip. The graph's wordings count all its outputs, so they are left out where only some are drawn. */
export function describeNode(placed: PlacedNode, node: GraphNode | undefined, colouring: Colouring): string {
  const count = keptCount(placed);
  if (!count) return "In none of the kept outputs";
  const wordings = node?.count === count && node.variants.length > 1 ? node.variants : [];
  const brief = (text: string) => (text.length > 80 ? `${text.slice(0, 80)}…` : text);
  return [
    counted(count, "output"),
    ...(colouring.groups.length > 1 ? placed.counts : []).map(
      (part) => `${brief(labelOf(colouring, part.group))}: ${part.count}`,
    ),
    ...wordings.slice(0, listedWordings).map((wording) => `${wording.count} × ${brief(wording.text)}`),
    ...(wordings.length > listedWordings ? [`and ${counted(wordings.length - listedWordings, "other wording")}`] : []),
  ].join("\n");
}

/** What every output answers, if the labels of the picture do not already say so. Empty otherwise. */
export function sharedPrompt(conditions: SampleCondition[]): string {
  const [first, ...others] = conditions;
  if (!first || !others.length) return first?.prompt || (first?.label ?? "");
  const isShared = others.every(({ prompt }) => prompt === first.prompt);
  return isShared && !first.label.includes(first.prompt) ? first.prompt : "";
}
