import { readsRightToLeft } from "../../parts/layout/glyphs";
import type { Measure } from "../../parts/layout/type";
import { zoomToFit } from "../../parts/layout/navigation";
import { byCondition, createPathSet, type PathSet } from "./path-set";
import { detailLevels, mostNodes, shownNodes, wholeOutputs, wordsIn, type DetailLevel } from "./detail-levels";
import { flowHeights, layOutFlow, outputThickness } from "./flow-layout";
import { layOutForce, mostForceNodes, mostStrands } from "./force-layout";
import type { GraphPath, WordGraph } from "../../api/types";
import { legibleLevel } from "./legible-level";
import { rememberedOpeningLevel } from "./opening-levels";
import { rowGap, type Row } from "./picture";
import { createScene } from "./scene";

/** Outputs are named by their indices in the graph's paths. */
export interface DiagramRequest {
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
export interface Diagram {
  layout: DiagramRequest["layout"];
  panels: Panel[];
  columns: number;
  /** Rows move apart where there is height to spare. */
  rowGap: number;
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

const sumOf = <Item>(items: Item[], value: (item: Item) => number) => items.reduce((sum, item) => sum + value(item), 0);

function createPathSets(graph: WordGraph, request: DiagramRequest): Map<number | null, PathSet> {
  const pathsAt = (indices: number[]) => new Set(indices.flatMap((index) => graph.paths[index] ?? []));
  const [kept, cutOff] = [request.kept && pathsAt(request.kept), pathsAt(request.cutOff)];
  const traced = graph.paths[request.traced ?? -1];
  const groups: [number | null, GraphPath[]][] = request.sideBySide
    ? [...byCondition(graph.paths)]
    : [[null, graph.paths]];
  return new Map(
    groups.map(([condition, paths]) => [
      condition,
      createPathSet({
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

function mostlyRightToLeft({ kept, rest }: PathSet): boolean {
  const some = [...kept.slice(0, 50), ...rest.slice(0, 50)];
  const texts = some.map((path) => path.steps.map((step) => step.text).join(""));
  return 2 * texts.filter(readsRightToLeft).length > some.length;
}

/** `panels` gives the heights of each one's rows. */
function diagramHeight(panels: number[][], columns: number): number {
  const title = panels.length > 1 ? panelTitleHeight : 0;
  let height = -panelGap;
  for (let first = 0; first < panels.length; first += columns) {
    const heights = panels.slice(first, first + columns).map((rows) => sumOf(rows, (row) => row + rowGap) - rowGap);
    height += title + Math.max(...heights) + panelGap;
  }
  return height;
}

function gridOf(room: number, panels: number): { columns: number; width: number } {
  const columns = Math.max(1, Math.min(panels, Math.floor((room + panelGap) / (narrowestPanel + panelGap))));
  return { columns, width: Math.max(narrowestRow, Math.floor((room + panelGap) / columns - panelGap)) };
}

/** A level that was chosen for another graph or selection may not be among these. */
export function nearestLevel(levels: DetailLevel[], { share, whole }: DetailLevel): number {
  const distances = levels.map(
    (level) => (Math.abs(Math.log(level.share / share)) || 0) + 1e-4 * Math.abs(level.whole - whole),
  );
  return distances.indexOf(Math.min(...distances));
}

export function layOutDiagram(graph: WordGraph, request: DiagramRequest, measure: Measure): Diagram {
  const pathSets = createPathSets(graph, request);
  const all = [...pathSets.values()];
  const levels = detailLevels(all, request.layout === "force" ? mostForceNodes : mostNodes);
  const thickness = Math.min(...all.map(outputThickness));

  /** Judged on the flow layout at 100% with nothing traced, so that none of those choices changes the words shown. */
  function openingLevel(): number {
    const { columns, width } = gridOf(request.width, all.length);
    const untraced = all.map((pathSet) => (pathSet.traced ? { ...pathSet, traced: undefined } : pathSet));
    return legibleLevel(untraced, levels, (level) => {
      const scenes = untraced.map((pathSet) => createScene(pathSet, level));
      const panels = scenes.map((scene) => flowHeights(scene, { width, thickness, measure }));
      const links = sumOf(scenes, (scene) => scene.links.length);
      const nodes = sumOf(scenes, (scene) => scene.stops.length);
      return { rows: panels.flat(), links, nodes, fits: diagramHeight(panels, columns) <= request.height };
    });
  }

  const index = request.detail
    ? nearestLevel(levels, request.detail)
    : rememberedOpeningLevel(graph, request, levels.length, openingLevel);
  const level = levels[index] ?? { share: 1, whole: 0 };
  const scenes = [...pathSets].map(([condition, pathSet]) => ({ condition, scene: createScene(pathSet, level) }));

  function draw(zoom: number) {
    const { columns, width } = gridOf(request.width / zoom, all.length);
    const panels = scenes.map(({ condition, scene }): Panel => {
      const rows =
        request.layout === "flow"
          ? layOutFlow(scene, { width, thickness, measure })
          : layOutForce(scene, { width, parent: request.parent, measure });
      return { condition, outputs: scene.pathSet.kept.length, rightToLeft: mostlyRightToLeft(scene.pathSet), rows };
    });
    const heights = panels.map((panel) => panel.rows.map((row) => row.height));
    return { panels, columns, height: diagramHeight(heights, columns) };
  }

  function heightAt(zoom: number): number {
    if (request.layout === "force") return draw(zoom).height;
    const { columns, width } = gridOf(request.width / zoom, all.length);
    return diagramHeight(
      scenes.map(({ scene }) => flowHeights(scene, { width, thickness, measure })),
      columns,
    );
  }

  const zoom = request.zoom === "fit" ? zoomToFit(request.height, heightAt) : request.zoom;
  const { panels, columns, height } = draw(zoom);
  const spare = request.height / zoom - height;
  const mostRows = Math.max(1, ...panels.map((panel) => panel.rows.length)) * Math.ceil(panels.length / columns);
  const kept = all.flatMap((pathSet) => pathSet.kept);
  const finest = levels.at(-1)?.share ?? 0;
  return {
    layout: request.layout,
    panels,
    columns,
    rowGap: rowGap + Math.max(0, Math.min(rowGap, Math.floor(spare / mostRows))),
    zoom,
    levels,
    level: index,
    sizes: all[0]?.sizes ?? [],
    outputs: {
      all: graph.paths.length,
      kept: kept.length,
      empty: kept.filter((path) => !path.steps.length).length,
      cutOff: kept.filter((path) => all[0]?.cutOff.has(path)).length,
      whole: sumOf(all, (pathSet) => wholeOutputs(pathSet, level).length),
    },
    words: {
      all: sumOf(all, (pathSet) => pathSet.words),
      shown: sumOf(all, (pathSet) => wordsIn(pathSet, shownNodes(pathSet, level))),
    },
    capped: all.some((pathSet) => pathSet.shares.some((share) => share > 0 && share < finest)),
    strandsSampled:
      request.layout === "force" && all.some((pathSet) => pathSet.kept.length + pathSet.rest.length > mostStrands),
  };
}
