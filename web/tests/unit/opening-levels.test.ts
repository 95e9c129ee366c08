import { expect, test, vi } from "vitest";
import { rememberedOpeningLevel } from "../../src/samples/layout/opening-levels";
import type { DiagramRequest } from "../../src/samples/layout/diagram";
import { graphOf, openingRequest } from "./sample-diagrams";

function searchesAfter(change: Partial<DiagramRequest>): number {
  const [graph, find] = [graphOf(["a"], [[[0]]]), vi.fn(() => 2)];
  for (const request of [openingRequest, { ...openingRequest, ...change }, openingRequest])
    expect(rememberedOpeningLevel(graph, request, 5, find)).toBe(2);
  return find.mock.calls.length;
}

test("zooming and tracing do not search for the opening level again", () => {
  expect(searchesAfter({ zoom: 2, traced: 0 })).toBe(1);
});

test.each<Partial<DiagramRequest>>([
  { width: 500 },
  { height: 300 },
  { sideBySide: true },
  { kept: [0] },
  { selected: [0] },
])("%o has an opening level of its own", (change) => expect(searchesAfter(change)).toBe(2));
