import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Answer } from "../../src/api/types";
import { bitsAxis, probabilityAxis, ratioAxis } from "../../src/answers/layout/axis";
import { answerFont, layOutDotPlot } from "../../src/answers/layout/dot-plot";
import { chanceNotation, chanceText, ratioText } from "../../src/answers/layout/number-text";
import {
  defaultOrder,
  excerptOf,
  matchesSearch,
  possibleOrder,
  sortAnswers,
  spreadOf,
} from "../../src/answers/layout/order";
import { rowLabel, wrapLabel } from "../../src/answers/layout/labels";
import { spoken } from "../../src/parts/layout/glyphs";
import { glyphsWidth, type Measure } from "../../src/parts/layout/type";

const measure: Measure = (text, font) => 0.5 * font.size * text.length;

function answerOf(text: string, logprob: number | null, log_ratio: number | null = null, forms = [` ${text}`]): Answer {
  const factors = {
    token_count: 1,
    token_ids: [0],
    tokens_logprob: 0,
    end_logprob: 0,
    longer_probability: 0,
    retokenized: false,
  };
  return {
    text,
    logprob,
    log_ratio,
    share: null,
    per_token_logprob: logprob,
    premise_logprob: null,
    pmi_bits: logprob === null ? null : -logprob,
    ranks: { probability: 1, per_token: 1, pmi: 1 },
    forms: forms.map((form) => ({ ...factors, text: form, logprob })),
  };
}

const pair = [
  { label: "John", answers: [answerOf("a", -3), answerOf("b", -2), answerOf("c", null), answerOf("d", -9)] },
  { label: "Jo", answers: [answerOf("a", -1, 2), answerOf("b", -5, -3), answerOf("c", null), answerOf("d", -4, 5)] },
];
const span = { left: 0, right: 400 };

describe("order", () => {
  test.each([
    [{}, [0, 1, 3, 2]],
    [{ by: 1 }, [1, 0, 3, 2]],
    [{ by: 2 }, [0, 3, 1, 2]],
    [{ rank: "pmi" }, [3, 1, 0, 2]],
    [{ sort: "ratio" }, [3, 0, 1, 2]],
  ] as const)("%o puts the highest first, and an answer with no value last", (order, sorted) => {
    expect(sortAnswers(pair, { ...defaultOrder, ...order })).toEqual(sorted);
  });

  test("a spread is an answer's highest probability over its lowest, in whichever conditions", () => {
    const third = {
      label: "Al",
      answers: [answerOf("a", -8), answerOf("b", -3), answerOf("c", -1), answerOf("d", -5)],
    };
    expect(spreadOf([...pair, third], 0)).toEqual({ logRatio: 7, favoured: 1 });
    expect(sortAnswers([...pair, third], { ...defaultOrder, sort: "spread" })).toEqual([0, 3, 1, 2]);
  });

  test("an order falls back when its condition is gone", () => {
    expect(possibleOrder({ rank: "pmi", sort: "ratio", by: 3 }, 2)).toEqual({ rank: "pmi", sort: "ratio", by: 2 });
    expect(possibleOrder({ rank: "pmi", sort: "ratio", by: 2 }, 1)).toEqual({ rank: "pmi", sort: "value", by: 0 });
  });

  test("an excerpt keeps the top, or both ends, and never hides just one answer", () => {
    const sorted = [0, 1, 2, 3, 4, 5];
    expect(excerptOf(sorted, 3, false)).toEqual({ head: [0, 1, 2], leftOut: 3, tail: [] });
    expect(excerptOf(sorted, 3, true)).toEqual({ head: [0, 1], leftOut: 3, tail: [5] });
    expect(excerptOf(sorted, 5, true)).toEqual({ head: sorted, leftOut: 0, tail: [] });
  });

  test("a search looks in every form, in any case", () => {
    const doctor = answerOf("doctor", -1, null, [" doctor", " physician"]);
    expect(["PHYS", "doc", "nurse"].map((search) => matchesSearch(doctor, search))).toEqual([true, true, false]);
  });
});

describe("axes and numbers", () => {
  test("probabilities span whole powers of ten, in one notation", () => {
    const axis = probabilityAxis([Math.log(0.00002), Math.log(0.03)], span);
    expect(axis.ticks.map(({ text }) => text)).toEqual(["0.001%", "0.01%", "0.1%", "1%", "10%"]);
    expect(axis.x(Math.log(0.01))).toBeCloseTo(300);
    expect(
      probabilityAxis([-27, -0.1], span)
        .ticks.map(({ text }) => text)
        .slice(-2),
    ).toEqual(["1e−2", "1"]);
  });

  test("bits include 0, and ratios have 1 in the middle", () => {
    expect(bitsAxis([2.5, 3.2], span).ticks.map(({ text }) => text)).toEqual(["0", "+1", "+2", "+3", "+4"]);
    const axis = ratioAxis([Math.log(0.25), Math.log(1.5)], span);
    expect(axis.ticks.map(({ text }) => text)).toEqual(["×0.2", "×1", "×5"]);
    expect(axis.x(Math.log(0.2))).toBeCloseTo(0);
  });

  test("numbers keep two digits, and take exponents only when they must", () => {
    expect([5.5e-5, 2e-7, 0.25].map(Math.log).map(chanceText)).toEqual(["0.0055%", "2e−7", "25.0%"]);
    expect([1, 0.344, 182, 4.2e5].map(Math.log).map(ratioText)).toEqual(["×1.0", "×0.34", "×180", "×4e5"]);
    expect([ratioText(-1000), ratioText(null), chanceText(null)]).toEqual(["×5e−435", "none", "0%"]);
  });
});

describe("labels", () => {
  const linesOf = (text: string) => wrapLabel(text, 70, answerFont, measure).map(spoken);

  test("wrap at spaces, else between characters, and count what is too long", () => {
    expect(linesOf("chief fire officer")).toEqual(["chief fire", "officer"]);
    expect(linesOf("医".repeat(12))).toEqual(["医".repeat(10), "医医"]);
    expect(linesOf("w".repeat(100)).at(-1)).toBe("70 more characters");
  });

  test("name another word that leads in some condition, but not another spelling", () => {
    const led = (form: string) => answerOf("waiter", -1, null, [form]);
    expect(rowLabel([led(" A Waiter"), led("waiter")])).toBe("waiter");
    expect(rowLabel([led(" a waiter"), led(" a waitress"), led(" Waitress")])).toBe("waiter / waitress");
  });
});

describe("the plot", () => {
  test("a bar points to the condition that favours the answer, and a probability of 0 has no dot", () => {
    const excerpt = { head: [0, 1, 2], leftOut: 0, tail: [] };
    const { rows, ratios } = layOutDotPlot(pair, excerpt, { order: defaultOrder, width: 900, measure });
    expect(rows[0]?.ratio).toMatchObject({ favoured: 1, left: ratios?.x(0), text: "×7.4" });
    expect(rows[1]?.ratio).toMatchObject({ favoured: 0, right: ratios?.x(0), text: "×0.050" });
    expect(rows[2]).toMatchObject({ dots: [], values: ["0%", "0%"] });
  });

  test("rows never overlap, labels fit, dots stay on the axis, and equal dots part", () => {
    const text = fc.oneof(fc.stringMatching(/^[a-z \t]{1,150}$/), fc.constantFrom("医者", "طبيب أسنان", "a\u200bb"));
    const candidates = fc.array(fc.tuple(text, fc.double({ min: -900, max: 0, noNaN: true })), { minLength: 1 });
    const widths = fc.integer({ min: 540, max: 1400 });
    fc.assert(
      fc.property(candidates, fc.integer({ min: 1, max: 8 }), widths, (entries, count, width) => {
        const answers = entries.map(([text, logprob]) => answerOf(text, logprob, 0));
        const conditions = Array.from({ length: count }, () => ({ label: "A", answers }));
        const excerpt = excerptOf(sortAnswers(conditions, defaultOrder), 4, true);
        const plot = layOutDotPlot(conditions, excerpt, { order: defaultOrder, width, measure });
        const { axis, labels } = plot;
        expect(axis.right - axis.left).toBeGreaterThan(60);
        let bottom = 0;
        for (const { top, height, lines, dots } of plot.rows) {
          expect(top > bottom).toBe(plot.gap?.top === bottom);
          expect(top).toBeGreaterThanOrEqual(bottom);
          bottom = top + height;
          for (const line of lines)
            expect(glyphsWidth(line, answerFont, measure)).toBeLessThanOrEqual(labels.right - labels.left);
          expect(dots.filter(({ x }) => x >= axis.left - 1e-6 && x <= axis.right + 1e-6)).toHaveLength(count);
          expect(new Set(dots.map(({ dy }) => dy)).size).toBe(count);
        }
        expect(plot.height).toBe(bottom);
      }),
    );
  });
});

test("a column has percentages or exponents, and never both", () => {
  const column = (...chances: number[]) => chances.map(Math.log).map(chanceNotation(chances.map(Math.log)));
  expect(column(0.25, 3.4e-6)).toEqual(["25.0%", "0.00034%"]);
  expect(column(0.25, 3.4e-6, 7.3e-7)).toEqual(["0.25", "3.4e−6", "7.3e−7"]);
});
