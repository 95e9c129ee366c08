export const zoomSteps = [0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5];

/** The largest zoom at which a picture fits `height`. Zooming rewraps it, so each step has its own layout. */
export function zoomToFit(height: number, unzoomedHeightAt: (zoom: number) => number): number {
  // By halving, since layouts are slow. The smallest step is taken even if it does not fit.
  let [fitting, tooLarge] = [0, zoomSteps.length];
  while (tooLarge - fitting > 1) {
    const middle = Math.floor((fitting + tooLarge) / 2);
    const zoom = zoomSteps[middle] ?? 1;
    if (zoom * unzoomedHeightAt(zoom) <= height) fitting = middle;
    else tooLarge = middle;
  }
  return zoomSteps[fitting] ?? 1;
}

/** Of an arrow key in a picture. `on` is the way that its text reads. */
export type Direction = "back" | "on" | "up" | "down";
