// The flow layout's working state. Its x runs on from row to row, as if the rows were laid end to end.
import type { Label } from "./picture";
import type { Link, Stop, Strand } from "./scene";

/** The room in which a ribbon climbs or falls from one track to another. */
export const bendWidth = 24;

/** Nodes and links that follow one another on one line, so that they read as a sentence. */
export interface Track {
  /** Tracks that share some x lie in the order of their ranks, from the top. */
  rank: number;
  left: number;
  right: number;
  nodes: FlowNode[];
  weight: number;
  /** The top of its bars in each row that it crosses. */
  tops: Map<number, number>;
}

/** As much of a node as one row holds. */
export interface Segment {
  x: number;
  width: number;
  label: Label;
}

export interface FlowNode {
  stop: Stop;
  depth: number;
  segments: Segment[];
  left: number;
  right: number;
  ins: FlowLink[];
  outs: FlowLink[];
  track: Track;
}

/** `leaves`, `runs` and `arrives` are how far its middle is below the top of the track there. */
export interface FlowStrand extends Strand {
  width: number;
  leaves: number;
  runs: number;
  arrives: number;
}

export interface FlowLink {
  link: Link;
  from: FlowNode;
  to: FlowNode;
  strands: FlowStrand[];
  /** The one that it runs along between its bends. */
  track: Track;
  /** Whether it is so short that it is all one bend. */
  short: boolean;
}

export function emptyTrack(): Track {
  return { rank: 0, left: Infinity, right: -Infinity, nodes: [], weight: 0, tops: new Map() };
}
