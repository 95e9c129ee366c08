import { createContext } from "svelte";

const [useShown, provideShown] = createContext<() => boolean>();

export { provideShown };

/** For a listener on the window, since a view that waits for Back is still mounted. Call it while a component starts. */
export function whileShown<Heard extends Event>(listener: (event: Heard) => void): (event: Heard) => void {
  const isShown = useShown();
  // A dialog has the keys to itself.
  return (event) => void (isShown() && !document.querySelector("dialog:modal") && listener(event));
}
