/** Rectangles with round corners, which stay round when the rectangle is stretched. */
/** @import { Box, Geometry, Point } from "../types.js" */
/** @import { BoardFigure } from "./types.js" */
import { centerOf, grown, sizeOf } from "../box.js";
import { polar } from "../geometry.js";
import { boundsOf } from "../ink.js";
import { distance } from "../paths.js";

const QUARTER = Math.PI / 2;
const SLIGHT = 0.01;

/** @typedef {{center: Point, size: Point, radius: number, angle: number}} Rounded */

/** @type {(figure: BoardFigure) => Rounded | null} Its measures, if its corners are still round. */
export function roundedOf({ shape, geometry }) {
  const arcs = geometry.filter((piece) => piece.type === "arc");
  if (shape !== "rounded-rectangle" || arcs.length !== 4) return null;
  const [{ radius, start_angle }] = arcs;
  const angle = start_angle - QUARTER * Math.round(start_angle / QUARTER);
  const centers = arcs.map(({ center }) => center);
  /** @type {(axis: Point) => number} */
  const span = ([dx, dy]) => {
    const along = centers.map(([x, y]) => x * dx + y * dy);
    return Math.max(...along) - Math.min(...along) + 2 * radius;
  };
  return {
    center: centerOf(boundsOf(centers)),
    size: [span(polar([0, 0], 1, angle)), span(polar([0, 0], 1, angle + QUARTER))],
    radius,
    angle,
  };
}

/** @type {(rounded: Rounded, box: Box) => Geometry[]} With the same corners. A pill stays a pill. */
export function roundedIn(rounded, box) {
  const largest = Math.min(...sizeOf(box)) / 2;
  const isPill = Math.min(...rounded.size) - 2 * rounded.radius < SLIGHT;
  const radius = isPill ? largest : Math.min(rounded.radius, largest);
  const { left, top, right, bottom } = grown(box, -radius);
  /** @type {Point[]} */
  const centers = [
    [right, bottom],
    [left, bottom],
    [left, top],
    [right, top],
  ];
  return centers.flatMap((center, index) => {
    const start_angle = index * QUARTER;
    const [start, end] = [centers[(index + 3) % 4], center].map((at) =>
      polar(at, radius, start_angle),
    );
    /** @type {Geometry} */
    const arc = { type: "arc", center, radius, start_angle, sweep: QUARTER };
    return distance(start, end) < SLIGHT ? [arc] : [{ type: "line", start, end }, arc];
  });
}
