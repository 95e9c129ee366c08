import { serverAddress } from "../../api/servers";

const paletteSize = 6;
const goldenAngle = 137.5;

/** Past the theme's palette, each new hue falls in the widest gap left. */
export function conditionColour(index: number): string {
  return index < paletteSize ? `var(--condition-${index})` : `oklch(62% 0.14 ${(index * goldenAngle + 195) % 360})`;
}

/** A server's model keeps its server, since the same model may also run here. */
export function shortModelName(id: string): string {
  const lastPart = (name: string) => name.split("/").findLast(Boolean) ?? name;
  const address = serverAddress(id);
  if (!address) return lastPart(id);
  const host = address.server.split("/")[2];
  return [host ?? address.server, lastPart(address.name)].filter(Boolean).join(host ? "#" : ":");
}
