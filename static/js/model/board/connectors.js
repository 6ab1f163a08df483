/** Lines and arrows between shapes. No tie is stored: an end that lies on a shape is tied to it. */
/** @import { Point } from "../types.js" */
/** @import { Edits, BoardFigure, Item, Place, ShapeItem } from "./types.js" */
import { lerp, polar } from "../geometry.js";
import { distance } from "../paths.js";
import { endsOf, heading, isBendable, split, withCornerMoved } from "./corners.js";
import { crossings, nearestOn, touched } from "./hits.js";
import { coincide, pathsOf, pathsOfFigure } from "./items.js";
import { isEven, placed, placedFigure } from "./place.js";

const CONNECTORS = ["line", "arc", "curve", "polyline", "complex", "arrow"];
// Moving an end turns its head a little, which moves the tip again.
const SETTLING_ROUNDS = 4;

/** @typedef {{neck: Point, tip: Point, lead: number}} End A head may lead beyond its shaft. */

/** @type {(item: Item) => boolean} */
export function isConnector(item) {
  if (item.kind !== "shape") return false;
  const [figure] = item.figures;
  if (!CONNECTORS.includes(figure.shape) || !figure.geometry.every(isBendable)) return false;
  const [tail, nose] = endsOfConnector(figure);
  return !coincide(tail.neck, nose.neck);
}

/**
 * @param {Item} item
 * @returns {item is ShapeItem} Whether it is a shape that connectors can be tied to.
 */
export const isNode = (item) => item.kind === "shape" && !isConnector(item);

/** @type {(figure: BoardFigure) => End[]} The tail, and then the end that it points with. */
export function endsOfConnector(figure) {
  return split(figure).ends.map(({ neck, angle, head }) => {
    const ahead = (/** @type {Point} */ point) =>
      distance(neck, point) * Math.cos(heading(neck, point) - angle);
    const lead = Math.max(0, ...head.flatMap(endsOf).map(ahead));
    return { neck, lead, tip: polar(neck, lead, angle) };
  });
}

/** @type {(connector: ShapeItem, nodes: ShapeItem[]) => (ShapeItem | undefined)[]} At each end. */
export const tiesOf = ({ figures, width }, nodes) =>
  endsOfConnector(figures[0]).map(({ tip }) => touched(nodes, tip, tip, width).at(-1));

/**
 * @param {Item[]} items All of a board's.
 * @param {Item[]} moved
 * @returns {(place: Place) => Edits} How the connectors that stay behind keep hold.
 */
export function following(items, moved) {
  const isMoved = new Set(moved);
  const nodes = items.filter(isNode);
  const [leaving, staying] = [true, false].map((is) => nodes.filter((n) => isMoved.has(n) === is));
  const pulled = items.flatMap((item) => {
    if (item.kind !== "shape" || isMoved.has(item) || !isConnector(item)) return [];
    const pulling = tiesOf(item, leaving);
    return pulling.some(Boolean) ? [{ item, pulling, holding: tiesOf(item, staying) }] : [];
  });
  return (place) =>
    Object.fromEntries(
      pulled.map(({ item, pulling, holding }) => {
        const figure = pulledAlong(item.figures[0], place, pulling, holding);
        return [item.id, { figures: [figure], by: "hand" }];
      }),
    );
}

/** @type {(figure: BoardFigure, place: Place, ...ties: (ShapeItem | undefined)[][]) => BoardFigure} */
function pulledAlong(figure, place, pulling, holding) {
  if (pulling.every(Boolean)) return placedFigure(place, figure);
  const outlines = pulling.map((node, side) => {
    if (node) return pathsOfFigure(placedFigure(place, node.figures[0]));
    return holding[side] ? pathsOf(holding[side]) : [];
  });
  let tips = endsOfConnector(figure).map(({ tip }, side) => {
    if (!pulling[side]) return tip;
    // A stretched box keeps its round corners, so not all of its outline goes where `place` says.
    return isEven(place) ? placed(place, tip) : nearestOn(outlines[side], placed(place, tip));
  });
  const { body } = split(figure);
  if (body.length === 1 && body[0].type === "line") {
    // A shape that has gone round to the other side is met at its near edge.
    tips = tips.map((tip, side, both) => firstMeeting(both[1 - side], tip, outlines[side]));
  }
  let result = figure;
  for (let round = 0; round < SETTLING_ROUNDS; round++) {
    for (const side of [0, 1]) result = withTipAt(result, side, tips[side]);
  }
  return result;
}

/** @type {(from: Point, to: Point, paths: Point[][]) => Point} */
function firstMeeting(from, to, paths) {
  const shares = paths.flatMap((path) => crossings(from, to, path)).filter((share) => share > 0.01);
  return lerp(from, to, Math.min(1, ...shares));
}

/** @type {(figure: BoardFigure, side: number, target: Point) => BoardFigure} An elbow stays square. */
function withTipAt(figure, side, target) {
  const { neck, tip } = endsOfConnector(figure)[side];
  const [dx, dy] = [target[0] - tip[0], target[1] - tip[1]];
  const { body } = split(figure);
  const piece = body[side * (body.length - 1)];
  const bend = endsOf(piece)[1 - side];
  const [isUpright, isLevel] = [0, 1].map((axis) => Math.abs(bend[axis] - neck[axis]) < 0.01);
  /** @type {Point} */
  const slid = [bend[0] + (isUpright ? dx : 0), bend[1] + (isLevel ? dy : 0)];
  const moved = withCornerMoved(figure, neck, [neck[0] + dx, neck[1] + dy]);
  return body.length > 1 && piece.type === "line" ? withCornerMoved(moved, bend, slid) : moved;
}
