import { useShown } from "./shown";

/** For a listener on the window. Call it while a component starts. */
export function whileShown<Heard extends Event>(listener: (event: Heard) => void): (event: Heard) => void {
  const isShown = useShown();
  // A dialog has the keys to itself.
  return (event) => void (isShown() && !document.querySelector("dialog:modal") && listener(event));
}
