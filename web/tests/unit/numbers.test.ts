import { expect, test } from "vitest";
import { bitsText, probabilityText, wholePercent } from "../../src/parts/layout/numbers";

test("rounding never makes a token certain or impossible", () => {
  expect([0.001, 0.21, 0.999].map(Math.log).map(wholePercent)).toEqual(["<1%", "21%", ">99%"]);
  expect([0.99999, 0.2134, 0.0005, 3.2e-9, 9.99e-7].map(Math.log).map(probabilityText)).toEqual([
    ">99.9%",
    "21.3%",
    "0.050%",
    "3.2e−9",
    "1e−6",
  ]);
});

test("a probability too small for a double is still given", () => {
  expect(probabilityText(Math.log(2.5) - 900 * Math.LN10)).toBe("2.5e−900");
});

test("surprisal is in bits", () => {
  expect([0.125, 1].map(Math.log).map(bitsText)).toEqual(["3 bits", "0 bits"]);
});
