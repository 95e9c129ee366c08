// Measures a drawn view. A view takes part by marking its elements:
//   data-picture   the pane that scrolls
//   data-label     a label; data-label="number" if it holds no words
//   data-edge      an SVG path that runs in the reading direction
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect } from "./expect";

/** What is out of sight is drawn a little later than the rest. */
export async function whollyDrawn(page: Page): Promise<void> {
  await expect(page.locator("[data-picture][aria-busy=true]")).toHaveCount(0);
}

export async function measurePicture(page: Page) {
  await whollyDrawn(page);
  return page.locator("[data-picture]").evaluate((pane) => {
    // Boxes that merely touch, as neighbouring glyphs do, are not a fault.
    const slack = 0.5;
    const labels = [...pane.querySelectorAll<HTMLElement>("[data-label]")].flatMap((element) => {
      const size = parseFloat(getComputedStyle(element).fontSize) * element.currentCSSZoom;
      const [text, isNumber] = [element.textContent, element.dataset.label === "number"];
      return [...element.getClientRects()].map((box) => ({ element, text, isNumber, size, box }));
    });
    const covers = (box: DOMRect, other: Pick<DOMRect, "left" | "right" | "top" | "bottom">) =>
      other.left < box.right - slack &&
      box.left + slack < other.right &&
      other.top < box.bottom - slack &&
      box.top + slack < other.bottom;

    const overlapping = labels.flatMap((label, index) =>
      labels
        .slice(0, index)
        .filter((other) => other.element !== label.element && covers(label.box, other.box))
        .map((other) => `${other.text} | ${label.text}`),
    );

    const frame = pane.getBoundingClientRect();
    const top = frame.top - pane.scrollTop;
    const cutOff = labels
      .filter(({ box }) => box.left < frame.left || box.right > frame.left + pane.clientWidth || box.top < top)
      .map((label) => label.text);

    const edges = [...pane.querySelectorAll<SVGPathElement>("[data-edge]")].map((path) => {
      const [length, toScreen] = [path.getTotalLength(), path.getScreenCTM() ?? undefined];
      const steps = Math.max(1, Math.ceil(length / 4));
      const points = Array.from({ length: steps + 1 }, (_, step) =>
        path.getPointAtLength((length * step) / steps).matrixTransform(toScreen),
      );
      const forward = getComputedStyle(path).direction === "rtl" ? -1 : 1;
      const isBackward = points.some((point, index) => forward * (point.x - (points[index - 1] ?? point).x) < -0.01);
      return { shape: path.getAttribute("d"), points, isBackward };
    });
    const points = edges.flatMap((edge) => edge.points.map(({ x, y }) => ({ left: x, right: x, top: y, bottom: y })));
    const smallest = (some: typeof labels) => Math.min(...some.map((label) => label.size));

    return {
      labels: labels.length,
      edges: edges.length,
      smallestWord: smallest(labels.filter((label) => !label.isNumber)),
      smallestFont: smallest(labels),
      faults: {
        overlapping,
        cutOff,
        crossed: labels.filter(({ box }) => points.some((point) => covers(box, point))).map((label) => label.text),
        backward: edges.filter((edge) => edge.isBackward).map((edge) => edge.shape),
      },
    };
  });
}

export const noFaults = { overlapping: [], cutOff: [], crossed: [], backward: [] };

export async function expectLegible(page: Page): Promise<void> {
  const picture = await measurePicture(page);
  expect(picture.labels).toBeGreaterThan(0);
  expect(picture.edges).toBeGreaterThan(0);
  expect(picture.faults).toEqual(noFaults);
  expect(picture.smallestWord).toBeGreaterThanOrEqual(12);
  expect(picture.smallestFont).toBeGreaterThanOrEqual(12);
}

export async function expectAccessible(page: Page, where?: string): Promise<void> {
  // Every rule still runs. Legacy mode spares a second page, which only frames from other origins need.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
  // axe takes any link to a fragment that is scrolled out of sight for a skip link, but those of the history are routes.
  const isRoute = ({ html }: { html: string }) => html.includes('href="#run/');
  const violations = (await axe.analyze()).violations.filter(
    ({ id, nodes }) => id !== "skip-link" || !nodes.every(isRoute),
  );
  expect(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`),
    where,
  ).toEqual([]);
}
