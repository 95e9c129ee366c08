import type { PathSet } from "./path-set";
import { shownNodes, wholeOutputs, type DetailLevel } from "./detail-levels";
import type { GraphPath, LabelPiece } from "../../api/types";
import { restGroup, type PlacedNode } from "./picture";
import { ledBy, wordingOf } from "./wording";

/** The outputs of one group at a node. A group is a condition, or all that the selection leaves out. */
export interface Band {
  group: number;
  count: number;
  starts: number;
  ends: number;
  cutOff: number;
}

/** A node that is shown. */
export interface Stop {
  id: number;
  /** Among the nodes that are shown. */
  index: number;
  pieces: LabelPiece[];
  /** Of kept outputs, so 0 if it is dimmed. */
  count: number;
  /** From 0 to 1, beside the commonest node. */
  prominence: number;
  bands: Band[];
  /** Whether it goes on with a word that the node before it began. */
  joined: boolean;
  traced: boolean;
  /** Whether it is part of an output that is shown whole. */
  inWhole: boolean;
  ins: Link[];
  outs: Link[];
}

export interface Strand {
  group: number;
  /** Whether these outputs have hidden words between the link's ends. */
  skips: boolean;
  count: number;
}

export interface Link {
  from: Stop;
  to: Stop;
  strands: Strand[];
  /** How much it matters that it is short and straight. */
  weight: number;
  traced: boolean;
  inWhole: boolean;
}

/** What is drawn at one level of detail, before any of it has a place. */
export interface Scene {
  pathSet: PathSet;
  /** In topological order. */
  stops: Stop[];
  /** Heaviest first. */
  links: Link[];
  /** Each output, kept ones last, with the shown nodes that it passes through. */
  routes: { path: GraphPath; group: number; stops: Stop[] }[];
  /** Whether some links were too rare to draw. */
  thinned: boolean;
}

const mostLinks = 2400;
/** Beside the least share of a shown node, the least share of a link that is drawn for its own sake. */
const linkShare = { direct: 0.45, skipping: 0.7, rest: 0.25 };

function bandOf(stop: Stop, group: number): Band {
  // Outputs come group by group, so the last band is nearly always the one.
  for (let index = stop.bands.length - 1; index >= 0; index--) {
    const band = stop.bands[index];
    if (band?.group === group) return band;
  }
  const band = { group, count: 0, starts: 0, ends: 0, cutOff: 0 };
  stop.bands.push(band);
  return band;
}

function strandOf(link: Link, group: number, skips: boolean): Strand {
  for (const strand of link.strands) if (strand.group === group && strand.skips === skips) return strand;
  const strand = { group, skips, count: 0 };
  link.strands.push(strand);
  return strand;
}

function createStops(pathSet: PathSet, level: DetailLevel): Map<number, Stop> {
  const commonest = pathSet.shares.reduce((a, b) => Math.max(a, b), 0) || 1;
  const stops = new Map<number, Stop>();
  for (const id of shownNodes(pathSet, level))
    stops.set(id, {
      id,
      index: stops.size,
      pieces: pathSet.graph.nodes[id]?.pieces ?? [],
      count: pathSet.counts[id] ?? 0,
      prominence: (pathSet.shares[id] ?? 0) / commonest,
      bands: [],
      joined: false,
      traced: false,
      inWhole: false,
      ins: [],
      outs: [],
    });
  return stops;
}

/** The graph's labels speak for all its outputs, so a node that only some of them reach here is labelled again. */
function reword(pathSet: PathSet, stops: Map<number, Stop>): void {
  const texts = new Map<number, string[]>();
  for (const { id, count } of stops.values()) if (count && count !== pathSet.graph.nodes[id]?.count) texts.set(id, []);
  if (texts.size) for (const path of pathSet.kept) for (const step of path.steps) texts.get(step.node)?.push(step.text);
  for (const step of pathSet.traced?.steps ?? []) texts.set(step.node, [step.text]);

  for (const stop of stops.values()) {
    const [node, own] = [pathSet.graph.nodes[stop.id], texts.get(stop.id)];
    if (node && own) stop.pieces = wordingOf(node, own);
    const [first] = stop.pieces;
    stop.joined =
      first?.gap === "" && /^\p{LC}/u.test(first.texts[0] ?? "") && stop.bands.every((band) => !band.starts);
  }
}

/** A node that is shown only for the sake of a whole output has that output's words on the line, so that it reads. */
function readAsWhole(pathSet: PathSet, level: DetailLevel, stops: Map<number, Stop>): void {
  const done = new Set<Stop>();
  for (const step of wholeOutputs(pathSet, level).flatMap((path) => path.steps)) {
    const [stop, node] = [stops.get(step.node), pathSet.graph.nodes[step.node]];
    if (!stop || !node || stop.traced || done.has(stop) || (pathSet.shares[stop.id] ?? 0) >= level.share) continue;
    stop.pieces = ledBy(stop.pieces, wordingOf(node, [step.text]));
    done.add(stop);
  }
}

const strandCount = (link: Link, group: number) =>
  link.strands.reduce((sum, strand) => sum + (strand.group === group ? strand.count : 0), 0);

/** A node's likeliest way in or out for each of its main groups, unless more outputs have no shown node that way. */
function mainLinks(stop: Stop, links: Link[]): Link[] {
  const kept = stop.bands.filter((band) => band.group !== restGroup);
  const largest = Math.max(...kept.map((band) => band.count));
  return (kept.length ? kept.filter((band) => band.count >= 0.4 * largest) : stop.bands).flatMap(({ group, count }) => {
    let [best, most, unlinked]: [Link | undefined, number, number] = [undefined, 0, count];
    for (const link of links) {
      const carried = strandCount(link, group);
      const nearness = 1 / (2 + link.to.id - link.from.id);
      if (carried && carried + nearness > most) [best, most] = [link, carried + nearness];
      unlinked -= carried;
    }
    return best && 3 * most > unlinked ? [best] : [];
  });
}

/** Rare links are left out, as rare words are, so that more outputs do not mean more lines. */
function commonLinks(pathSet: PathSet, level: DetailLevel, stops: Stop[]): Link[] {
  const needed = new Set(stops.flatMap((stop) => stop.outs.filter((link) => link.inWhole)));
  for (const stop of stops)
    for (const link of [...mainLinks(stop, stop.ins), ...mainLinks(stop, stop.outs)]) needed.add(link);
  const showsAll = pathSet.shares.every((share) => !share || share >= level.share);
  const isCommon = ({ group, count, skips }: Strand) => {
    if (group === restGroup) return count >= linkShare.rest * pathSet.rest.length;
    if (showsAll) return true;
    const least = level.share * (pathSet.sizes[group] ?? 1);
    return count >= least - 1e-9 || (count > 1 && count >= least * (skips ? linkShare.skipping : linkShare.direct));
  };
  return stops
    .flatMap((stop) => stop.outs)
    .filter((link) => needed.has(link) || link.strands.some(isCommon))
    .sort((a, b) => b.weight - a.weight || a.to.id - a.from.id - (b.to.id - b.from.id) || a.from.id - b.from.id)
    .filter((link, index) => index < mostLinks || needed.has(link));
}

export function createScene(pathSet: PathSet, level: DetailLevel): Scene {
  const stopsById = createStops(pathSet, level);
  const whole = new Set(wholeOutputs(pathSet, level));
  const linksByEnds = new Map<number, Link>();

  function linkBetween(from: Stop, to: Stop): Link {
    const key = from.index * stopsById.size + to.index;
    let link = linksByEnds.get(key);
    if (!link) {
      link = { from, to, strands: [], weight: 0, traced: false, inWhole: false };
      linksByEnds.set(key, link);
      from.outs.push(link);
      to.ins.push(link);
    }
    return link;
  }

  function follow(path: GraphPath, group: number): Scene["routes"][number] {
    const [traced, inWhole] = [path === pathSet.traced, path === pathSet.traced || whole.has(path)];
    const stops: Stop[] = [];
    let previous: Stop | undefined;
    let skips = false;
    for (const { node } of path.steps) {
      const stop = stopsById.get(node);
      if (!stop) {
        skips = true;
        continue;
      }
      const band = bandOf(stop, group);
      band.count++;
      stop.traced ||= traced;
      stop.inWhole ||= inWhole;
      if (previous) {
        const link = linkBetween(previous, stop);
        strandOf(link, group, skips).count++;
        link.traced ||= traced;
        link.inWhole ||= inWhole;
      } else if (!skips) band.starts++;
      stops.push(stop);
      previous = stop;
      skips = false;
    }
    if (previous && !skips) bandOf(previous, group)[pathSet.cutOff.has(path) ? "cutOff" : "ends"]++;
    return { path, group, stops };
  }

  const routes = [
    ...pathSet.rest.map((path) => follow(path, restGroup)),
    ...pathSet.kept.map((path) => follow(path, path.condition)),
  ];
  reword(pathSet, stopsById);
  readAsWhole(pathSet, level, stopsById);

  const stops = [...stopsById.values()];
  for (const link of linksByEnds.values()) {
    link.strands.sort((a, b) => a.group - b.group || Number(a.skips) - Number(b.skips));
    for (const { group, skips, count } of link.strands)
      link.weight +=
        ((skips ? 0.5 : 1) * count) / (group === restGroup ? 20 * pathSet.rest.length : pathSet.kept.length);
    if (link.traced) link.weight += 2;
  }
  const links = commonLinks(pathSet, level, stops);
  for (const stop of stops) {
    stop.bands.sort((a, b) => a.group - b.group);
    [stop.ins, stop.outs] = [[], []];
  }
  for (const link of links) {
    link.from.outs.push(link);
    link.to.ins.push(link);
  }
  return { pathSet, stops, links, routes, thinned: links.length < linksByEnds.size };
}

/** What a drawn node says about itself, whichever layout placed it. */
export function describeStop(stop: Stop): Pick<PlacedNode, "id" | "counts" | "traced" | "previous" | "next"> {
  return {
    id: stop.id,
    counts: stop.bands.filter((band) => band.group !== restGroup).map(({ group, count }) => ({ group, count })),
    traced: stop.traced,
    previous: stop.ins[0]?.from.id,
    next: stop.outs[0]?.to.id,
  };
}
