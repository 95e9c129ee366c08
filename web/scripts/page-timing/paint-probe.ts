// Times a change from the input event to the frame that shows it, by the browser's own clock.
import type { Page } from "@playwright/test";

interface Probe {
  /** Forgets what was painted, and takes the next input event as the start. Until then it is the navigation. */
  arm(): void;
  /** Milliseconds from the start to the last change of the picture that is in sight, once the page is at rest. */
  painted(): Promise<number>;
}
type Probed = typeof window & { probe: Probe };

/** Runs in the page, so it can use nothing outside itself. */
function startProbe(): void {
  const picture = "[data-picture], .cm-content";
  const quietMs = 100;
  const patienceMs = 20_000;
  let start: number | null = 0;
  let changedAt: number | null = null;
  let marker: HTMLElement | undefined;
  const shownAt = new WeakMap<Element, number>();

  // Element Timing says when a new element reached the screen, so one is added along with each change.
  new PerformanceObserver((list) => {
    for (const { element, startTime } of list.getEntries() as (PerformanceEntry & { element: Element | null })[])
      if (element) shownAt.set(element, startTime);
  }).observe({ type: "element" });

  function isInSight(element: Element): boolean {
    // Asking about what is inside a strip would make the browser lay out one that it skips.
    const { top, bottom } = (element.closest("[data-strip]") ?? element).getBoundingClientRect();
    return top < innerHeight && bottom > 0;
  }

  function changesPicture({ target, type, attributeName, addedNodes, removedNodes }: MutationRecord): boolean {
    const element = target instanceof Element ? target : target.parentElement;
    if (attributeName === "aria-busy" || !element?.closest(picture)) return false;
    if (type !== "childList" || [...removedNodes].some((node) => node instanceof Element)) return isInSight(element);
    return [...addedNodes].some((node) => node instanceof Element && isInSight(node));
  }

  new MutationObserver((records) => {
    if (!records.some(changesPicture)) return;
    changedAt = performance.now();
    marker?.remove();
    marker = Object.assign(document.createElement("div"), { textContent: "." });
    marker.setAttribute("elementtiming", "change");
    marker.style.cssText = "position:fixed;top:0;left:0;contain:content;pointer-events:none";
    document.body.append(marker);
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });

  for (const type of ["pointerdown", "keydown", "input"])
    addEventListener(type, ({ timeStamp }) => (start ??= timeStamp), { capture: true });

  (window as Probed).probe = {
    arm() {
      start = changedAt = null;
    },
    async painted() {
      const deadline = performance.now() + patienceMs;
      while (performance.now() < deadline) {
        await new Promise((resolve) => setTimeout(resolve, 25));
        const end = marker && shownAt.get(marker);
        if (start === null || changedAt === null || !end || performance.now() < changedAt + quietMs) continue;
        if (!document.querySelector("main[aria-busy=true], [data-picture][aria-busy=true]")) return end - start;
      }
      throw new Error("The picture did not change.");
    },
  };
}

export async function installProbe(page: Page): Promise<void> {
  await page.addInitScript(startProbe);
}

const painted = (page: Page) => page.evaluate(() => (window as Probed).probe.painted());

export async function timeChange(page: Page, change: () => Promise<unknown>): Promise<number> {
  await page.evaluate(() => (window as Probed).probe.arm());
  await change();
  return painted(page);
}

/** Without the detail and the selection, which a reload would keep. The page writes those after a short pause. */
export async function timeReload(page: Page): Promise<number> {
  await page.waitForTimeout(300);
  await page.evaluate(() => history.replaceState({ ...(history.state as object), picture: {} }, ""));
  await page.reload();
  return painted(page);
}
