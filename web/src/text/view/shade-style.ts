import type { Shade } from "../layout/marks";

/** The inline style of a place on a ramp. A level needs none, since its name is also a class. */
export function shadeStyle(shade: Shade | undefined): string | undefined {
  const [, side, percent] = /^ramp-(\w+)-(\d+)$/.exec(shade ?? "") ?? [];
  if (!side || !percent) return undefined;
  const mix = (from: string, to: string) => `color-mix(in oklab, ${from}, ${to} ${percent}%)`;
  const [none, bend, full] = ["var(--paper)", "var(--ramp-bend)", `var(--${side}-3)`];
  // A Bézier curve in OKLab, so the hue turns smoothly while the lightness changes evenly.
  return `--shade: ${side === "level" ? mix(mix(none, bend), mix(bend, full)) : mix(none, full)}`;
}
