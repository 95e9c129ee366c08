/** Few, since each may hold a large import. */
const rememberedVisits = 6;

/** Marks the history entries that the user ran here. It survives a reload, and a link cannot carry it. */
interface Mark {
  visit: number;
  /** The address always has a seed, but the form must not show one that the user did not type. */
  seedWasDrawn: boolean;
}

const currentMark = () => history.state as Partial<Mark> | null;

/** The results of a view's latest history entries. */
export class Visits<Result> {
  #results = new Map<number, Result>();
  /** The view's own entry, which is not the browser's current one while another tab shows. */
  #own: number | undefined;

  begin(fragment: string, { replace, seedWasDrawn = false }: { replace: boolean; seedWasDrawn?: boolean }): void {
    this.#own = Math.random();
    const mark: Mark = { visit: this.#own, seedWasDrawn };
    if (replace) history.replaceState(mark, "", fragment);
    else history.pushState(mark, "", fragment);
  }

  amend(fragment: string): void {
    if (currentMark()?.visit === this.#own) history.replaceState(history.state, "", fragment);
  }

  remember(result: Result): void {
    if (this.#own === undefined) return;
    this.#results.delete(this.#own);
    this.#results = new Map([...this.#results, [this.#own, result] as const].slice(-rememberedVisits));
  }

  /** Takes the browser's current entry as the view's own. */
  current(): { ranHere: boolean; seedWasDrawn: boolean; visit: Result | undefined } {
    const { visit, seedWasDrawn = false } = currentMark() ?? {};
    this.#own = visit;
    return { ranHere: visit !== undefined, seedWasDrawn, visit: this.#results.get(visit ?? -1) };
  }
}
