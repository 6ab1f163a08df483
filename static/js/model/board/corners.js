/** The corners of a tidied shape, and what dragging one does to it. */
/** @import { Geometry, Point } from "../types.js" */
/** @import { Figure } from "./types.js" */
import { polar, trace } from "../geometry.js";
import { distance } from "./hits.js";
import { coincide } from "./items.js";

const MOST_PIECES = 32;
const QUADRILATERALS = ["square", "rectangle", "diamond"];

/** @type {(figure: Figure) => Point[]} */
export function cornersOf(figure) {
  if (figure.geometry.length > MOST_PIECES) return [];
  const ends = split(figure).body.filter(isBendable).flatMap(endsOf);
  return ends.filter((end, index) => ends.findIndex((other) => coincide(end, other)) === index);
}

/** @type {(figure: Figure, from: Point, to: Point) => Figure} */
export function withCornerMoved(figure, from, to) {
  const { body, head } = split(figure);
  const move = (/** @type {Point} */ point) => (coincide(point, from) ? to : point);
  const bent = body.map((piece) => (isBendable(piece) ? withEnds(piece, move) : piece));
  const follow = head.length > 0 ? carrying(body[body.length - 1], bent[bent.length - 1]) : move;
  const shape = QUADRILATERALS.includes(figure.shape) ? "quadrilateral" : figure.shape;
  return { ...figure, shape, geometry: [...bent, ...head.map((piece) => withEnds(piece, follow))] };
}

/** @param {Figure} figure An arrow's head has no corners of its own: it rides on the shaft. */
function split({ geometry, head, shaft_segments }) {
  const isBlock = coincide(endsOf(geometry[0])[0], endsOf(geometry[geometry.length - 1])[1]);
  const count = (head && !isBlock && shaft_segments) || geometry.length;
  return { body: geometry.slice(0, count), head: geometry.slice(count) };
}

/** @param {Geometry} piece */
const isBendable = ({ type }) => type === "line" || type === "arc" || type === "curve";

/** @type {(piece: Geometry) => Point[]} */
function endsOf(piece) {
  const points = trace(piece);
  return [points[0], points[points.length - 1]];
}

/** @type {(from: Point, to: Point) => number} */
const heading = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);

/** @type {(from: Point, to: Point, turn: number, scale: number) => (point: Point) => Point} */
const similarity = (from, to, turn, scale) => (point) =>
  polar(to, distance(from, point) * scale, heading(from, point) + turn);

/** @type {(before: Geometry, after: Geometry) => (point: Point) => Point} */
function carrying(before, after) {
  const [[a, tip], [b, newTip]] = [trace(before).slice(-2), trace(after).slice(-2)];
  return similarity(tip, newTip, heading(b, newTip) - heading(a, tip), 1);
}

/** @type {(piece: Geometry, move: (point: Point) => Point) => Geometry} A bend keeps its form. */
function withEnds(piece, move) {
  const [start, end] = endsOf(piece);
  const [newStart, newEnd] = [move(start), move(end)];
  if (piece.type === "line") return { ...piece, start: newStart, end: newEnd };
  const turn = heading(newStart, newEnd) - heading(start, end);
  const scale = coincide(start, end) ? 1 : distance(newStart, newEnd) / distance(start, end);
  const map = similarity(start, newStart, turn, scale);
  if (piece.type === "curve") return { ...piece, controls: piece.controls.map(map) };
  if (piece.type !== "arc") return piece;
  const { center, radius, start_angle } = piece;
  return { ...piece, center: map(center), radius: radius * scale, start_angle: start_angle + turn };
}
