import fc from "fast-check";
import { expect, test } from "vitest";
import { labelHeight, placeKeywords } from "../../src/tree/layout/keyword-plane";
import { measure } from "./random-tree";

const coordinate = fc.integer({ min: -100, max: 100 }).map((hundredths) => hundredths / 100);
const keyword = fc.record({
  text: fc.string({ minLength: 1, maxLength: 14 }),
  x: coordinate,
  y: coordinate,
  counts: fc.tuple(fc.nat(9)),
});

test("the map's labels stay inside it and apart", () => {
  const size = { width: 240, height: 240 };
  fc.assert(
    fc.property(fc.array(keyword, { minLength: 1, maxLength: 60, size: "max" }), (keywords) => {
      const labels = placeKeywords(keywords, size, measure);
      expect(labels.length).toBeGreaterThan(0);
      for (const [index, { left, top, width }] of labels.entries()) {
        expect(Math.min(left, top, size.width - left - width, size.height - top - labelHeight)).toBeGreaterThan(-1e-9);
        const row = labels.slice(0, index).filter((other) => Math.abs(other.top - top) < labelHeight);
        expect(row.filter((other) => other.left < left + width && left < other.left + other.width)).toEqual([]);
      }
    }),
  );
});
