import type { OutputSpan } from "../../api/types";

export interface OutputPlace {
  condition: number;
  output: number;
}

/** A statistic, with the outputs that it counts. */
export interface Figure {
  /** Tells it from every other figure. */
  key: string;
  label: string;
  /** For each condition, the indices of its outputs. */
  outputs: number[][];
  /** Words to mark in the list. */
  marked?: string;
  /** Or the very places. */
  spans?: OutputSpan[];
}

/** What the picture and the inspector of the Samples view have in common. */
export class SampleSelection {
  /** Only the outputs that pass through all of these nodes are kept. */
  nodes = $state<readonly number[]>([]);
  /** A further test of which outputs are kept, such as a search. */
  filter = $state.raw<((place: OutputPlace) => boolean) | null>(null);
  /** The inspector makes `filter` of this and its search. */
  figure = $state.raw<Figure | null>(null);
  /** The words that the search or the figure is about. */
  marked = $state.raw<RegExp | null>(null);
  /** The output whose path is traced in its own words. */
  traced = $state.raw<OutputPlace | null>(null);
  /** An index among the outline's passages. */
  passage = $state<number | null>(null);

  /** Returns whether there was anything to clear. A search is cleared in its own field. */
  clear(): boolean {
    const hadAny = this.nodes.length > 0 || this.traced !== null || this.figure !== null || this.passage !== null;
    this.nodes = [];
    this.traced = this.figure = this.passage = null;
    return hadAny;
  }

  toggleFigure(figure: Figure): void {
    this.figure = this.figure?.key === figure.key ? null : figure;
    this.traced = null;
  }

  toggleNode(id: number): void {
    this.nodes = this.nodes.includes(id) ? this.nodes.filter((node) => node !== id) : [...this.nodes, id];
  }
}
