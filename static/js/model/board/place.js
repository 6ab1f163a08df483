/** Moving and stretching points and geometry. */
/** @import { Geometry, Point } from "../types.js" */
/** @import { BoardFigure, Place } from "./types.js" */
import { polar, trace } from "../geometry.js";
import { boundsOf } from "../ink.js";
import { roundedIn, roundedOf } from "./rounded.js";

/** @type {(place: Place, point: Point) => Point} */
export const placed = ([sx, sy, tx, ty], [x, y]) => [x * sx + tx, y * sy + ty];

/** @type {(first: Place, then: Place) => Place} */
export const chained = ([sx, sy, tx, ty], then) => [
  sx * then[0],
  sy * then[1],
  ...placed(then, [tx, ty]),
];

/** @type {(place: Place) => boolean} Whether it keeps proportions. */
export const isEven = ([sx, sy]) => Math.abs(sx / sy - 1) < 1e-9;

/** @type {(scale: number) => Place} */
export const scaling = (scale) => [scale, scale, 0, 0];

/** @type {(place: Place, figure: BoardFigure) => BoardFigure} */
export function placedFigure(place, figure) {
  const geometry = figure.geometry.flatMap((piece) => placedPiece(place, piece));
  const rounded = !isEven(place) && roundedOf(figure);
  if (!rounded || Math.abs(rounded.angle) > 1e-6) return { ...figure, geometry };
  return { ...figure, geometry: roundedIn(rounded, boundsOf(geometry.flatMap(trace))) };
}

/**
 * @param {Place} place
 * @param {Geometry} piece
 * @returns {Geometry | Geometry[]}
 */
function placedPiece(place, piece) {
  const [sx, sy] = place;
  const at = (/** @type {Point} */ point) => placed(place, point);
  const along = (/** @type {Point} */ axis) => placed([sx, sy, 0, 0], axis);
  const axes = (/** @type {number[]} */ ...[first, second, angle]) => ({
    cos_axis: along(polar([0, 0], first, angle)),
    sin_axis: along(polar([0, 0], second, angle + Math.PI / 2)),
  });
  const even = isEven(place);
  switch (piece.type) {
    case "dot":
      return { ...piece, center: at(piece.center) };
    case "line":
      return { ...piece, start: at(piece.start), end: at(piece.end) };
    case "curve":
      return { ...piece, controls: piece.controls.map(at) };
    case "circle":
      if (even) return { ...piece, center: at(piece.center), radius: piece.radius * sx };
      return ellipse(at(piece.center), axes(piece.radius, piece.radius, 0));
    case "ellipse":
      return ellipse(at(piece.center), axes(piece.radius_x, piece.radius_y, piece.rotation));
    case "arc": {
      const [center, { radius, sweep }] = [at(piece.center), piece];
      if (even) return { ...piece, center, radius: radius * sx };
      // A helix that goes nowhere is an arc of an ellipse.
      const ends = { start_center: center, end_center: center };
      return { type: "helix", ...ends, ...axes(radius, radius, piece.start_angle), sweep };
    }
    case "helix": {
      const ends = { start_center: at(piece.start_center), end_center: at(piece.end_center) };
      return {
        ...piece,
        ...ends,
        cos_axis: along(piece.cos_axis),
        sin_axis: along(piece.sin_axis),
      };
    }
    case "spiral": {
      const radii = { start_radius: piece.start_radius * sx, end_radius: piece.end_radius * sx };
      if (even) return { ...piece, center: at(piece.center), ...radii };
      const points = trace(piece).map(at);
      return points.slice(1).map((end, index) => ({ type: "line", start: points[index], end }));
    }
  }
}

/**
 * The ellipse that two conjugate axes span, by the singular values of their matrix.
 * @param {Point} center
 * @param {{cos_axis: Point, sin_axis: Point}} axes
 * @returns {Geometry}
 */
function ellipse(center, { cos_axis: [a, c], sin_axis: [b, d] }) {
  const [turning, mirroring] = [Math.hypot(a + d, c - b) / 2, Math.hypot(a - d, c + b) / 2];
  const rotation = (Math.atan2(c - b, a + d) + Math.atan2(c + b, a - d)) / 2;
  const radii = { radius_x: turning + mirroring, radius_y: Math.abs(turning - mirroring) };
  return { type: "ellipse", center, ...radii, rotation };
}
