import type { Page } from "@playwright/test";
import { saved } from "../../tests/browser/tree-page";
import { timeChange, timeReload } from "./paint-probe";
import { quantile } from "./quantile";
import type { Scene } from "./scenes";

const rounds = 3;

export interface ControlTimes {
  title: string;
  changes: { name: string; ms: number }[];
}

/** Each change's median. A round starts with a reload, so that nothing is remembered from the one before. */
export async function timeControls(page: Page, scene: Scene): Promise<ControlTimes> {
  await scene.open(page);
  const changes = scene.changes(page).map((change) => ({ ...change, times: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    await saved(page);
    await timeReload(page);
    for (const { prepare, make, times } of changes) {
      await prepare?.();
      times.push(await timeChange(page, make));
    }
  }
  return { title: scene.title, changes: changes.map(({ name, times }) => ({ name, ms: quantile(times, 0.5) })) };
}
