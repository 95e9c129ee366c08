import type { Study } from "../api/types";
import { choice, named, place, type Control } from "../parts/view/controls";
import { shownItem, type StudyDisplay } from "./display";
import type { Design } from "./layout/design";
import { keyOf, markInRegion, type Mark } from "./layout/marks";

interface Layouts<Own extends string> {
  study: Study | undefined;
  display: StudyDisplay;
  /** The kind's own, and the one that shows if the Summary does not. */
  own: Own[];
  current: Own;
  /** `own` is missing for one of the Summary's. */
  onchange: (change: Partial<StudyDisplay>, own?: Own) => void;
}

/** One choice among the Summary's pictures and the kind's own. */
export function layoutControls<Own extends string>({ study, display, own, current, onchange }: Layouts<Own>) {
  const pictures: StudyDisplay["picture"][] = study
    ? ["means", ...(study.items.length > 1 ? ["items" as const] : []), "table"]
    : [];
  const set = (name: string) => {
    const picture = pictures.find((each) => each === name);
    onchange(
      picture ? { summary: true, picture } : { summary: false },
      own.find((each) => each === name),
    );
  };
  const value = study && display.summary ? display.picture : current;
  const item = study && !display.summary && shownItem(study, display);
  return {
    layout: choice<string>([...pictures, ...own], value, set, study ? "" : own[0]),
    shown_item: study && place(item || null, study.items.length, (item) => onchange({ item })),
  };
}

/** A region, cell, difference, interaction or correlation, by its label. */
export function markControl(design: Design, mark: Mark, isChosen: boolean, onchoose: (key: string) => void): Control {
  const { cells, effects, region, study } = design;
  const lists = { effect: effects, cell: cells, interaction: study.interactions, correlation: study.correlations };
  const labels = Object.entries(lists).flatMap(([kind, list]) =>
    list.map(({ label }, index) => ({ label, key: keyOf(kind as Mark["kind"], index) })),
  );
  function find(text: string) {
    const index = Math.max(region?.levels.indexOf(text) ?? -1, region?.labels.indexOf(text) ?? -1);
    return index < 0 ? labels.find(({ label }) => label === text)?.key : markInRegion(design, index, mark);
  }
  const own = labels.filter(({ key }) => isChosen && key === keyOf(mark.kind, mark.index));
  const takes = region ? `a region: ${region.levels.join(", ")}` : "the label of a cell or a difference";
  return named(
    own.map(({ label }) => label),
    takes,
    find,
    onchoose,
  );
}
