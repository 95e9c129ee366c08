// What the inspector says about a mark.
import { counted } from "../../parts/layout/numbers";
import { itemLabel, overallLabel, sidesOf, type Design } from "./design";
import { estimateText, meanNotation } from "./figures";
import type { Mark } from "./marks";
import { shortened } from "./rows";

export function describeMark(design: Design, { kind, index }: Mark): { title: string; detail: string } {
  const { study } = design;
  const [cell, effect] = [design.cells[index], design.effects[index]];
  if (kind === "cell" && cell) {
    const over = cell.mean === null ? "" : ` over ${counted(cell.items, "item")}`;
    const lacking = cell.no_outcome ? ` ${counted(cell.no_outcome, "output has", "outputs have")} no outcome.` : "";
    return {
      title: index < study.cells.length ? cell.label || "All items" : overallLabel(cell.label),
      detail: `${study.title}: ${estimateText(cell.mean, cell, meanNotation(study))}${over}.${lacking}`,
    };
  }
  if (kind === "effect" && effect) {
    const { a, b } = sidesOf(design, effect);
    const [leader, ahead, behind] =
      effect.higher < effect.lower ? [b, effect.lower, effect.higher] : [a, effect.higher, effect.lower];
    const counts = `${shortened(leader, 44)} is higher in ${ahead.toLocaleString("en")} of ${counted(effect.items, "item")}`;
    const title = ahead + behind < effect.items ? `${counts}, and lower in ${behind.toLocaleString("en")}` : counts;
    return { title: ahead ? title : effect.label, detail: effect.sentence };
  }
  if (kind === "item") return { title: shortened(itemLabel(study, index), 200), detail: study.meaning };
  const test = (kind === "interaction" ? study.interactions : study.correlations)[index];
  return { title: kind === "interaction" ? "Interaction" : "Correlation", detail: test?.sentence ?? "" };
}
