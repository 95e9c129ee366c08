import { readsRightToLeft } from "../glyphs";
import type { Measure } from "../type";
import { zoomToFit } from "../zoom";
import { byCondition, createCast, type Cast } from "./cast";
import { detailLevels, mostNodes, wholeOutputs, wordsIn, type DetailLevel } from "./detail-levels";
import { layOutFlow, outputThickness } from "./flow-layout";
import { layOutForce, mostForceNodes, mostStrands } from "./force-layout";
import type { GraphPath, WordGraph } from "./graph";
import { rowsHeight, type Row } from "./picture";
import { createScene } from "./scene";

/** Outputs are named by their indices in the graph's paths. */
export interface SheetRequest {
  layout: "flow" | "force";
  sideBySide: boolean;
  /** For the force layout, from 0 for the leftmost parent to 1 for the rightmost. */
  parent: number;
  /** The room on the screen, before zooming. */
  width: number;
  height: number;
  zoom: number | "fit";
  /** Null chooses the most that stays legible. */
  detail: DetailLevel | null;
  /** Null keeps every output. */
  kept: number[] | null;
  selected: number[];
  traced: number | null;
  cutOff: number[];
}

export interface Panel {
  /** Null if it holds them all. */
  condition: number | null;
  outputs: number;
  rightToLeft: boolean;
  rows: Row[];
}

/** Everything that the view draws, and what its footer needs to say what is left out. */
export interface Sheet {
  layout: SheetRequest["layout"];
  panels: Panel[];
  columns: number;
  zoom: number;
  levels: DetailLevel[];
  level: number;
  /** How many outputs each condition has. */
  sizes: number[];
  outputs: { all: number; kept: number; empty: number; cutOff: number; whole: number };
  words: { all: number; shown: number };
  /** Whether even the last level leaves words out. */
  capped: boolean;
  /** Whether some outputs have no strand in the force layout. */
  strandsSampled: boolean;
}

export const panelGap = 32;
export const panelTitleHeight = 30;
const narrowestPanel = 440;
const narrowestRow = 280;
/** A taller row has too many branches to follow. */
const tallestLegibleRow = 300;
/** Until this share of the words is shown, more detail is worth scrolling for. */
const worthScrolling = 0.6;

const sumOf = <Item>(items: Item[], value: (item: Item) => number) => items.reduce((sum, item) => sum + value(item), 0);

function createCasts(graph: WordGraph, request: SheetRequest): Map<number | null, Cast> {
  const pathsAt = (indices: number[]) => new Set(indices.flatMap((index) => graph.paths[index] ?? []));
  const [kept, cutOff] = [request.kept && pathsAt(request.kept), pathsAt(request.cutOff)];
  const traced = graph.paths[request.traced ?? -1];
  const groups: [number | null, GraphPath[]][] = request.sideBySide
    ? [...byCondition(graph.paths)]
    : [[null, graph.paths]];
  return new Map(
    groups.map(([condition, paths]) => [
      condition,
      createCast({
        graph,
        kept: kept ? paths.filter((path) => kept.has(path)) : paths,
        rest: kept ? paths.filter((path) => !kept.has(path)) : [],
        traced: traced && paths.includes(traced) ? traced : undefined,
        selected: request.selected,
        cutOff,
      }),
    ]),
  );
}

function mostlyRightToLeft({ kept, rest }: Cast): boolean {
  const some = [...kept.slice(0, 50), ...rest.slice(0, 50)];
  const texts = some.map((path) => path.steps.map((step) => step.text).join(""));
  return 2 * texts.filter(readsRightToLeft).length > some.length;
}

function sheetHeight({ panels, columns }: Pick<Sheet, "panels" | "columns">): number {
  let height = -panelGap;
  for (let first = 0; first < panels.length; first += columns) {
    const heights = panels
      .slice(first, first + columns)
      .map((panel) => rowsHeight(panel.rows) + (panel.condition === null ? 0 : panelTitleHeight));
    height += Math.max(...heights) + panelGap;
  }
  return height;
}

/** A level that was chosen for another graph or selection may not be among these. */
function nearestLevel(levels: DetailLevel[], { share, whole }: DetailLevel): number {
  const distances = levels.map(
    (level) => (Math.abs(Math.log(level.share / share)) || 0) + 1e-4 * Math.abs(level.whole - whole),
  );
  return distances.indexOf(Math.min(...distances));
}

export function layOutSheet(graph: WordGraph, request: SheetRequest, measure: Measure): Sheet {
  const casts = createCasts(graph, request);
  const all = [...casts.values()];
  const levels = detailLevels(all, request.layout === "force" ? mostForceNodes : mostNodes);
  const thickness = Math.min(...all.map(outputThickness));
  const words = sumOf(all, (cast) => cast.words);

  function draw(level: DetailLevel, layout: SheetRequest["layout"], zoom: number, traces = true) {
    const room = request.width / zoom;
    const fitting = Math.floor((room + panelGap) / (narrowestPanel + panelGap));
    const columns = layout === "force" ? 1 : Math.max(1, Math.min(casts.size, fitting));
    const width = Math.max(narrowestRow, Math.floor((room + panelGap) / columns - panelGap));
    let shown = 0;
    const panels = [...casts].map(([condition, cast]): Panel => {
      const scene = createScene(traces || !cast.traced ? cast : { ...cast, traced: undefined }, level);
      shown += wordsIn(
        cast,
        scene.stops.map((stop) => stop.id),
      );
      const rows =
        layout === "flow"
          ? layOutFlow(scene, { width, thickness, measure })
          : layOutForce(scene, { parent: request.parent, measure });
      return { condition, outputs: cast.kept.length, rightToLeft: mostlyRightToLeft(cast), rows };
    });
    return { panels, columns, shown };
  }

  /** Judged on the flow layout at 100% with nothing traced, so that none of those choices changes the words shown. */
  function legibleLevel(): number {
    let [best, bestShown, misses] = [0, 0, 0];
    for (const [index, level] of levels.entries()) {
      const trial = draw(level, "flow", 1, false);
      const rows = trial.panels.flatMap((panel) => panel.rows);
      const fits = sheetHeight(trial) <= request.height;
      const isSparse = sumOf(rows, (row) => row.height) <= tallestLegibleRow * rows.length * (fits ? 1 : 0.7);
      // A few short outputs read well as one tall list.
      const isList = fits && rows.length <= casts.size && sumOf(rows, (row) => row.ribbons.length) < 120;
      const isScarce = bestShown < 0.1 * words;
      if (isList || isScarce || (isSparse && (fits || bestShown < worthScrolling * words)))
        [best, bestShown, misses] = [index, trial.shown, 0];
      else if (++misses === 2) break;
    }
    return best;
  }

  const index = request.detail ? nearestLevel(levels, request.detail) : legibleLevel();
  const level = levels[index] ?? { share: 1, whole: 0 };

  function fittingZoom(): number {
    if (request.layout === "flow") return zoomToFit(request.height, (zoom) => sheetHeight(draw(level, "flow", zoom)));
    const trial = draw(level, "force", 1);
    const widest = Math.max(0, ...trial.panels.flatMap((panel) => panel.rows.map((row) => row.width)));
    return zoomToFit(request.height, (zoom) => (zoom * widest > request.width ? Infinity : sheetHeight(trial)));
  }

  const zoom = request.zoom === "fit" ? fittingZoom() : request.zoom;
  const { panels, columns, shown } = draw(level, request.layout, zoom);
  const kept = all.flatMap((cast) => cast.kept);
  const finest = levels.at(-1)?.share ?? 0;
  return {
    layout: request.layout,
    panels,
    columns,
    zoom,
    levels,
    level: index,
    sizes: all[0]?.sizes ?? [],
    outputs: {
      all: graph.paths.length,
      kept: kept.length,
      empty: kept.filter((path) => !path.steps.length).length,
      cutOff: kept.filter((path) => all[0]?.cutOff.has(path)).length,
      whole: sumOf(all, (cast) => wholeOutputs(cast, level).length),
    },
    words: { all: words, shown },
    capped: all.some((cast) => cast.shares.some((share) => share > 0 && share < finest)),
    strandsSampled: request.layout === "force" && all.some((cast) => cast.kept.length + cast.rest.length > mostStrands),
  };
}
