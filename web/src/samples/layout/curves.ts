export type Point = readonly [x: number, y: number];

const rounded = (value: number) => Math.round(value * 10) / 10;

/** An SVG path that is level at every point. Each bend's middle is moved along by `lean` times its direction of fall. */
export function levelCurve(points: Point[], lean = 0): string {
  return points
    .map(([x, y], index) => {
      const [fromX, fromY] = points[index - 1] ?? [];
      if (fromX === undefined || fromY === undefined) return `M${rounded(x)} ${rounded(y)}`;
      if (Math.abs(y - fromY) < 0.05) return `H${rounded(x)}`;
      const length = Math.abs(x - fromX);
      // Strands of one ribbon stay side by side through a steep bend only if the inner one turns first.
      const shift = -lean * 1.33 * Math.tan(Math.atan2(2 * (y - fromY), length) / 2);
      const middle = rounded((fromX + x) / 2 + Math.max(-0.4 * length, Math.min(0.4 * length, shift)));
      return `C${middle} ${rounded(fromY)} ${middle} ${rounded(y)} ${rounded(x)} ${rounded(y)}`;
    })
    .join("");
}

/** Points along the bend that `levelCurve` draws between two points. */
export function alongBend([fromX, fromY]: Point, [toX, toY]: Point): Point[] {
  const count = Math.min(40, Math.ceil((toX - fromX + Math.abs(toY - fromY)) / 6)) + 1;
  return Array.from({ length: count }, (_, index) => {
    const t = (index + 0.5) / count;
    return [fromX + (toX - fromX) * (1.5 * t * (1 - t) + t ** 3), fromY + (toY - fromY) * t * t * (3 - 2 * t)];
  });
}

/** A strand's points, cut where it passes from row to row. */
export function cutIntoRows(points: Point[], width: number): { row: number; points: Point[] }[] {
  const parts: { row: number; points: Point[] }[] = [];
  points.forEach(([x, y], index) => {
    const [fromX, fromY] = points[index - 1] ?? [x, y];
    const target = Math.floor(x / width);
    if (!index) parts.push({ row: target, points: [] });
    for (let part = parts.at(-1); part && part.row !== target; part = parts.at(-1)) {
      const row = part.row + Math.sign(target - part.row);
      const edge = Math.max(row, part.row) * width;
      const crossing: Point = [edge, fromY + ((y - fromY) * (edge - fromX)) / (x - fromX)];
      part.points.push(crossing);
      parts.push({ row, points: [crossing] });
    }
    parts.at(-1)?.points.push([x, y]);
  });
  return parts;
}
