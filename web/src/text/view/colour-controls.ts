import { amount, choice, toggle } from "../../parts/view/controls";
import { measures, type Colouring } from "../layout/measures";
import type { ColourSettings } from "./recorded-text.svelte";

export function colourControls(
  { scale, threshold, continuous }: Colouring,
  onchange: (change: Partial<ColourSettings>) => void,
) {
  return {
    measure: scale !== "difference" && choice(measures, scale, (measure) => onchange({ measure, threshold: 0 }), null),
    threshold: amount(threshold, 1e6, (threshold) => onchange({ threshold })),
    continuous: toggle(continuous, (continuous) => onchange({ continuous })),
  };
}
