import type { PathSet } from "./path-set";
import { shownNodes, wordsIn, type DetailLevel } from "./detail-levels";

/** What a level of detail would look like. */
export interface Trial {
  /** Their heights. */
  rows: number[];
  links: number;
  nodes: number;
  /** Whether it needs no scrolling. */
  fits: boolean;
}

/** Until this share of the words is shown, more detail is worth scrolling for. */
const worthScrolling = 0.5;
/** With fewer links than this, even a tall row reads well, as a list. */
const fewLinks = 90;
/** Each link beyond one a node closes a loop, and a row with more loops than this is a tangle. */
const loopsInRow = 14;
const plainRow = 300;
/** About what one screen holds, and so where the search begins. */
const usual = { nodes: 70, characters: 900 };

function fillsScreen(pathSets: PathSet[], level: DetailLevel): boolean {
  const nodes = pathSets.flatMap((pathSet) => shownNodes(pathSet, level).map((id) => pathSet.graph.nodes[id]));
  const characters = nodes
    .flatMap((node) => node?.pieces ?? [])
    .reduce((sum, { texts }) => sum + (texts[0]?.length ?? 0), 0);
  return nodes.length > usual.nodes || characters > usual.characters;
}

/** A taller row has too many branches to follow. Colour tells conditions apart, so each may add a line or two. */
function tallestRow(pathSets: PathSet[]): number {
  const conditions = Math.max(...pathSets.map(({ kept }) => new Set(kept.map((path) => path.condition)).size));
  return plainRow + 45 * Math.max(0, conditions - 2);
}

/** The last index that passes, or 0. It steps out from `guess`, since the trials far above the answer are slowest. */
function lastPassing(count: number, guess: number, passes: (index: number) => boolean): number {
  let [good, bad] = [0, count];
  for (let index = guess, step = 1; bad - good > 1; step *= 2) {
    if (index <= good || index >= bad) index = Math.floor((good + bad) / 2);
    if (passes(index)) [good, index] = [index, index + step];
    else [bad, index] = [index, index - step];
  }
  return good;
}

/** The index of the most detail that stays legible. */
export function legibleLevel(
  pathSets: PathSet[],
  levels: DetailLevel[],
  attempt: (level: DetailLevel) => Trial,
): number {
  const total = (value: (pathSet: PathSet) => number) => pathSets.reduce((sum, pathSet) => sum + value(pathSet), 0);
  const [words, tallest] = [total((pathSet) => pathSet.words), tallestRow(pathSets)];
  const crowded = levels.findIndex((level) => fillsScreen(pathSets, level));

  return lastPassing(levels.length, crowded < 0 ? levels.length - 1 : Math.max(1, crowded), (index) => {
    const [coarser, level] = [levels[index - 1], levels[index]];
    if (!coarser || !level) return false;
    const { rows, links, nodes, fits } = attempt(level);
    const meanRow = rows.reduce((sum, row) => sum + row, 0) / rows.length;
    if (links - nodes > (loopsInRow * Math.max(2, rows.length) * tallest) / plainRow) return false;
    if (fits) return links < fewLinks || meanRow <= tallest;
    const showsTooLittle = total((pathSet) => wordsIn(pathSet, shownNodes(pathSet, coarser))) < worthScrolling * words;
    return showsTooLittle && meanRow <= 0.7 * tallest;
  });
}
