// A view that waits for Back stays mounted, so whatever is shared by the whole page must ask whether it shows.
import { getContext, setContext } from "svelte";

const key = Symbol("shown");

export function provideShown(isShown: () => boolean): void {
  setContext(key, isShown);
}

export function useShown(): () => boolean {
  return getContext<(() => boolean) | undefined>(key) ?? (() => true);
}
