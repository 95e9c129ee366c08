import { flushSync } from "svelte";

interface Chore {
  /** How far its part is from being in sight, in pixels. */
  distance: () => number;
  draw: () => void;
}

/** Leaves the rest of a frame to the browser. */
const sliceMs = 6;

/** Drawing that is out of sight. It is done a little after each frame, nearest first. */
class Backlog {
  busy = $state(false);

  readonly #chores = new Set<Chore>();
  #isScheduled = false;
  #holds = 0;

  /** Returns what withdraws it. */
  add(chore: Chore): () => void {
    this.#chores.add(chore);
    this.busy = true;
    this.#schedule();
    return () => this.#chores.delete(chore);
  }

  /** While a picture is on its way, which the chores would delay. Returns what lets them go on. */
  hold(): () => void {
    this.#holds++;
    return () => {
      this.#holds--;
      this.#schedule();
    };
  }

  #schedule(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    // Two frames, so that what is in sight has the processor to itself until it is on the screen.
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(() => this.#work())));
  }

  #work(): void {
    this.#isScheduled = false;
    if (this.#holds) return;
    const deadline = performance.now() + sliceMs;
    const waiting = [...this.#chores].map((chore) => ({ chore, distance: chore.distance() }));
    for (const { chore } of waiting.sort((a, b) => a.distance - b.distance)) {
      if (this.#chores.delete(chore)) flushSync(chore.draw);
      if (performance.now() > deadline) break;
    }
    this.busy = this.#chores.size > 0;
    if (this.busy) this.#schedule();
  }
}

export const backlog = new Backlog();
