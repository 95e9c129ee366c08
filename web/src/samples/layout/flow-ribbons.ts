import { alongBend, levelCurve, type Point } from "./curves";
import { bendWidth, type FlowLink, type FlowStrand } from "./flow-model";
import { restGroup, type Row } from "./picture";

const thinnestRibbon = 1;
const longestBend = 160;
const easedBends = [120, 84, 60, 44, 32];

/** Whether a bend passes every node of the row by `reach` or more. */
function isClear(row: Row, [from, to]: [Point, Point], reach: number): boolean {
  const near = row.nodes.filter((node) => node.x < to[0] - 1 && from[0] + 1 < node.x + node.width);
  return alongBend(from, to).every(([x, y]) =>
    near.every(
      (node) =>
        x < node.x - reach / 2 ||
        x > node.x + node.width + reach / 2 ||
        y < node.y - node.label.height - reach ||
        y > node.y + node.depth + reach,
    ),
  );
}

/** The longest, and so the gentlest, bend that touches no node. */
function easedLength(row: Row, room: number, reach: number, bendOf: (length: number) => [Point, Point]): number {
  const lengths = [Math.min(room, longestBend), ...easedBends.filter((length) => length < room)];
  return lengths.find((length) => isClear(row, bendOf(length), reach)) ?? Math.min(room, bendWidth);
}

/** Adds a link's strands to each row that it crosses. The rows must have their nodes. */
export function drawLink(link: FlowLink, rows: Row[], rowWidth: number, tracedGroup: number | undefined): void {
  const { from, to, track, strands } = link;
  const thickness = strands.reduce((sum, strand) => sum + strand.width, 0);
  const middle = (port: "leaves" | "runs" | "arrives") =>
    strands.reduce((sum, strand) => sum + strand[port] * strand.width, 0) / thickness;
  const centre = { leaves: middle("leaves"), runs: middle("runs"), arrives: middle("arrives") };
  const [firstRow, lastRow] = [Math.floor(from.right / rowWidth), Math.floor(to.left / rowWidth)];

  rows.slice(firstRow, lastRow + 1).forEach((row, offset) => {
    const index = firstRow + offset;
    const [leaves, arrives] = [index === firstRow, index === lastRow];
    const left = leaves ? from.right - index * rowWidth : 0;
    const right = arrives ? to.left - index * rowWidth : rowWidth;
    const heights = (strand: Pick<FlowStrand, "leaves" | "runs" | "arrives">) => {
      const run = (track.tops.get(index) ?? 0) + strand.runs;
      return {
        start: leaves ? (from.track.tops.get(index) ?? 0) + strand.leaves : run,
        run,
        end: arrives ? (to.track.tops.get(index) ?? 0) + strand.arrives : run,
      };
    };

    const { start, run, end } = heights(centre);
    const [bendsOut, bendsIn] = [leaves && track !== from.track, arrives && track !== to.track];

    const [room, reach] = [(right - left) / (bendsOut && bendsIn ? 2 : 1), thickness / 2 + 2];
    const whole: [Point, Point] = [
      [left, start],
      [right, end],
    ];
    // Two bends the same way, one soon after the other, would make a wobble.
    const isStair = bendsOut && bendsIn && (run - start) * (end - run) > 0 && room < longestBend;
    const isOneBend = link.short || (!bendsOut && !bendsIn) || (isStair && isClear(row, whole, reach));
    const outBend = (length: number): [Point, Point] => [
      [left, start],
      [left + length, run],
    ];
    const inBend = (length: number): [Point, Point] => [
      [right - length, run],
      [right, end],
    ];
    const out = bendsOut && !isOneBend ? easedLength(row, room, reach, outBend) : 0;
    const into = bendsIn && !isOneBend ? easedLength(row, room, reach, inBend) : 0;

    for (const strand of strands) {
      const own = heights(strand);
      const points: Point[] = [[left, own.start]];
      if (out && left + out < right) points.push([left + out, own.run]);
      if (into && right - into > left + out) points.push([right - into, own.run]);
      points.push([right, own.end]);
      const shape = levelCurve(points, strand.runs - centre.runs);
      row.ribbons.push({
        shape,
        width: strand.width * Math.max(1, thinnestRibbon / thickness),
        group: strand.group,
        kind: strand.skips ? "skipping" : "direct",
        nodes: [from.stop.id, to.stop.id],
      });
      if (link.link.traced && !strand.skips && strand.group === (tracedGroup ?? restGroup)) row.trace.push(shape);
    }
  });
}
