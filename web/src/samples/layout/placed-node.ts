import { restGroup, type PlacedNode } from "./picture";
import type { Stop } from "./scene";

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
