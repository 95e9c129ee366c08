// A view that waits for Back stays mounted, so whatever is shared by the whole page must ask whether it shows.
import { getContext, setContext } from "svelte";

const key = Symbol("shown");

export function provideShown(isShown: () => boolean): void {
  setContext(key, isShown);
}

export function useShown(): () => boolean {
  return getContext<(() => boolean) | undefined>(key) ?? (() => true);
}

/** For a listener on the window. Call it while a component starts. */
export function whileShown<Heard extends Event>(listener: (event: Heard) => void): (event: Heard) => void {
  const isShown = useShown();
  // A dialog has the keys to itself.
  return (event) => void (isShown() && !document.querySelector("dialog:modal") && listener(event));
}

/** Escape belongs first to an input method, then to an open popover or a search that has text. */
export function isEscapeForView({ key, isComposing, target }: KeyboardEvent): boolean {
  const clearsSearch = target instanceof HTMLInputElement && target.type === "search" && target.value !== "";
  return key === "Escape" && !isComposing && !clearsSearch && !document.querySelector(":popover-open");
}

export function isInTextField({ target }: Event): boolean {
  const fields = "textarea, [contenteditable=true], input:not([type=checkbox], [type=radio], [type=range])";
  return target instanceof Element && target.matches(fields);
}
