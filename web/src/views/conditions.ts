const paletteSize = 6;
const goldenAngle = 137.5;

/** Past the theme's palette, each new hue falls in the widest gap left. */
export function conditionColour(index: number): string {
  return index < paletteSize ? `var(--condition-${index})` : `oklch(62% 0.14 ${(index * goldenAngle + 195) % 360})`;
}

export function shortModelName(id: string): string {
  return id.split("/").findLast(Boolean) ?? id;
}
