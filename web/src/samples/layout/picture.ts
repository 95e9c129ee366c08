// What a layout gives the page to draw. Every x is measured from the side where reading starts.
import type { Glyph } from "../../parts/layout/glyphs";
import type { Font } from "../../parts/layout/type";

/** Stands for a condition's index on the outputs that the selection leaves out. It sorts after every real one. */
export const restGroup = 1e6;

export interface LabelLine {
  x: number;
  /** From the bottom of the label to the bottom of this line. */
  rise: number;
  width: number;
  height: number;
  font: Font;
  /** Whether it is another wording of the words below it. */
  variant: boolean;
  /** `varied` words stand for rarer wordings too. */
  spans: { glyphs: Glyph[]; varied: boolean }[];
}

export interface Label {
  lines: LabelLine[];
  width: number;
  height: number;
}

/** A node, or as much of it as one row holds. `y` is the bottom of its label and the top of its bar. */
export interface PlacedNode {
  id: number;
  continued: boolean;
  x: number;
  y: number;
  width: number;
  depth: number;
  label: Label;
  bars: { group: number; y: number; depth: number }[];
  /** How many kept outputs of each condition pass through it. */
  counts: { group: number; count: number }[];
  traced: boolean;
  /** The nodes that most of its outputs come from and go to. */
  previous: number | undefined;
  next: number | undefined;
}

export interface Ribbon {
  /** An SVG path along its middle. */
  shape: string;
  width: number;
  group: number;
  kind: "direct" | "skipping" | "strand";
  nodes: number[];
}

/** Where outputs join or leave a bar by no ribbon. `y` is its middle. */
export interface Terminal {
  kind: "start" | "end" | "cutOff" | "fadeIn" | "fadeOut";
  group: number;
  x: number;
  y: number;
  depth: number;
}

export interface Row {
  width: number;
  height: number;
  nodes: PlacedNode[];
  ribbons: Ribbon[];
  terminals: Terminal[];
  /** SVG paths of the traced output. */
  trace: string[];
}

export const rowGap = 22;
