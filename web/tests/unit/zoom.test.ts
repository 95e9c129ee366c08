import { expect, test, vi } from "vitest";
import { zoomSteps, zoomToFit } from "../../src/parts/layout/navigation";

test.each(zoomSteps)("Fit finds a zoom of %d in at most four layouts", (zoom) => {
  const heightAt = vi.fn(() => 1000);
  expect(zoomToFit(1000 * zoom, heightAt)).toBe(zoom);
  expect(heightAt.mock.calls.length).toBeLessThanOrEqual(4);
});

test("a picture that never fits gets the smallest zoom", () => {
  expect(zoomToFit(100, () => Infinity)).toBe(0.4);
});
