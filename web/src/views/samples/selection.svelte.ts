export interface OutputPlace {
  condition: number;
  output: number;
}

/** What the picture and the inspector of the Samples view have in common. */
export class SampleSelection {
  /** Only the outputs that pass through all of these nodes are kept. */
  nodes = $state<readonly number[]>([]);
  /** A further test of which outputs are kept, such as a search. */
  filter = $state.raw<((place: OutputPlace) => boolean) | null>(null);
  /** The output whose path is traced in its own words. */
  traced = $state.raw<OutputPlace | null>(null);

  /** Returns whether there was anything to clear. A search is cleared in its own field. */
  clear(): boolean {
    const hadAny = this.nodes.length > 0 || this.traced !== null;
    this.nodes = [];
    this.traced = null;
    return hadAny;
  }

  toggleNode(id: number): void {
    this.nodes = this.nodes.includes(id) ? this.nodes.filter((node) => node !== id) : [...this.nodes, id];
  }
}
