/** The corners of a tidied shape, and what dragging one does to it. */
/** @import { Geometry, Point } from "../types.js" */
/** @import { BoardFigure } from "./types.js" */
import { polar, trace } from "../geometry.js";
import { distance } from "../paths.js";
import { coincide } from "./items.js";

const MOST_PIECES = 32;
const QUADRILATERALS = ["square", "rectangle", "diamond"];
// Their pieces meet smoothly, so moving one joint could only dent them.
const CORNERLESS = ["rounded-rectangle", "cylinder"];
// By the number of their lines. One with more is shaded.
const HEADS = ["barb", "v", "triangular", "outlined"];

/** @type {(figure: BoardFigure) => Point[]} */
export function cornersOf(figure) {
  const { body } = split(figure);
  if (body.length > MOST_PIECES || CORNERLESS.includes(figure.shape)) return [];
  const ends = body.filter(isBendable).flatMap(endsOf);
  return ends.filter((end, index) => ends.findIndex((other) => coincide(end, other)) === index);
}

/** @type {(figure: BoardFigure, from: Point, to: Point) => BoardFigure} */
export function withCornerMoved(figure, from, to) {
  const { body, ends } = split(figure);
  const move = (/** @type {Point} */ point) => (coincide(point, from) ? to : point);
  const bent = body.map((piece) => (isBendable(piece) ? withEnds(piece, move) : piece));
  const [tailHead, head] = necksOf(bent).map(({ neck, angle }, side) => {
    const carry = similarity(ends[side].neck, neck, angle - ends[side].angle, 1);
    return ends[side].head.map((piece) => withEnds(piece, carry));
  });
  const shape = QUADRILATERALS.includes(figure.shape) ? "quadrilateral" : figure.shape;
  return { ...figure, shape, geometry: [...bent, ...head, ...tailHead] };
}

/**
 * A figure's body, and its two ends with any head that rides on each.
 * @param {BoardFigure} figure
 */
export function split({ geometry, head, shaft_segments }) {
  const isClosed = coincide(endsOf(geometry[0])[0], endsOf(geometry[geometry.length - 1])[1]);
  const isBlock = head && isClosed && breakIn(geometry) < 0;
  const count = (head && !isBlock && shaft_segments) || geometry.length;
  const [body, rest] = [geometry.slice(0, count), geometry.slice(count)];
  // The head comes first, as one path. What follows a break in it is a head on the tail.
  const gap = breakIn(rest);
  const heads = gap < 0 ? [[], rest] : [rest.slice(gap), rest.slice(0, gap)];
  return { body, ends: necksOf(body).map((end, side) => ({ ...end, head: heads[side] })) };
}

/** @type {(pieces: Geometry[]) => number} The first that does not go on from the one before. */
const breakIn = (pieces) =>
  pieces.findIndex((piece, n) => n > 0 && !coincide(endsOf(pieces[n - 1])[1], endsOf(piece)[0]));

/**
 * The head at the tail, if any, and the one at the tip. A figure names only the latter's kind.
 * @param {BoardFigure} figure
 */
export function headsOf(figure) {
  return split(figure).ends.map(({ head }, side) => {
    const kind = (side === 1 && figure.head) || (HEADS[head.length - 1] ?? "filled");
    return head.length > 0 ? { kind, geometry: head } : null;
  });
}

/** @param {Geometry[]} body Where it starts and ends, and which way it points out there. */
function necksOf(body) {
  const [first, second] = trace(body[0]);
  const [before, last] = trace(body[body.length - 1]).slice(-2);
  return [
    { neck: first, angle: heading(second, first) },
    { neck: last, angle: heading(before, last) },
  ];
}

/** @param {Geometry} piece A stretched arc is a helix that goes nowhere. */
export const isBendable = (piece) =>
  piece.type === "helix"
    ? coincide(piece.start_center, piece.end_center)
    : ["line", "arc", "curve"].includes(piece.type);

/** @type {(piece: Geometry) => Point[]} */
export function endsOf(piece) {
  const points = trace(piece);
  return [points[0], points[points.length - 1]];
}

/** @type {(from: Point, to: Point) => number} */
export const heading = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);

/** @type {(from: Point, to: Point, turn: number, scale: number) => (point: Point) => Point} */
const similarity = (from, to, turn, scale) => (point) =>
  polar(to, distance(from, point) * scale, heading(from, point) + turn);

/** @type {(piece: Geometry, move: (point: Point) => Point) => Geometry} A bend keeps its form. */
function withEnds(piece, move) {
  const [start, end] = endsOf(piece);
  const [newStart, newEnd] = [move(start), move(end)];
  if (piece.type === "line") return { ...piece, start: newStart, end: newEnd };
  const turn = heading(newStart, newEnd) - heading(start, end);
  const scale = coincide(start, end) ? 1 : distance(newStart, newEnd) / distance(start, end);
  const map = similarity(start, newStart, turn, scale);
  if (piece.type === "curve") return { ...piece, controls: piece.controls.map(map) };
  if (piece.type === "helix") {
    const [cos_axis, sin_axis] = [piece.cos_axis, piece.sin_axis].map(
      similarity([0, 0], [0, 0], turn, scale),
    );
    const center = map(piece.start_center);
    return { ...piece, start_center: center, end_center: center, cos_axis, sin_axis };
  }
  if (piece.type !== "arc") return piece;
  const { center, radius, start_angle } = piece;
  return { ...piece, center: map(center), radius: radius * scale, start_angle: start_angle + turn };
}
