/** Where items lie, in world units. */
/** @import { Box, Point, Reading, View } from "../types.js" */
/** @import { BoardFigure, Item, StoredInk } from "./types.js" */
import { grown, union } from "../box.js";
import { trace } from "../geometry.js";
import { boundsOf, pointsOf } from "../ink.js";
import { memo } from "../memo.js";
import { placed } from "./place.js";

/** @type {(figure: BoardFigure) => Point[][]} Pieces that join end to end make one path. */
export const pathsOfFigure = memo((figure) => {
  /** @type {Point[][]} */
  const paths = [];
  for (const points of figure.geometry.map(trace)) {
    const last = paths.at(-1);
    if (last && coincide(last[last.length - 1], points[0])) last.push(...points.slice(1));
    else paths.push(points);
  }
  return paths;
});

/** @type {(item: Item) => Point[][]} */
export const pathsOf = memo((item) =>
  item.kind === "shape"
    ? pathsOfFigure(item.figures[0])
    : [pointsOf(item.ink).map((point) => placed(item.place, point))],
);

/** @type {(ink: StoredInk) => Box} */
const boxOfInk = memo(({ x, y }) => {
  const [[left, right], [top, bottom]] = [rangeOf(x), rangeOf(y)];
  return { left, top, right, bottom };
});

/** @param {number[]} values */
function rangeOf(values) {
  let [least, most] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return [least, most];
}

/** @type {(item: Item) => Box} */
export const boxOf = memo((item) => {
  if (item.kind === "shape") return boundsOf(pathsOf(item).flat());
  const { left, top, right, bottom } = boxOfInk(item.ink);
  return boundsOf([placed(item.place, [left, top]), placed(item.place, [right, bottom])]);
});

/** @type {(item: Item) => Box} With room for its width. */
export const extentOf = (item) => grown(boxOf(item), item.width);

/** @type {(items: Item[]) => Box} */
export const boxAround = (items) => union(items.map(boxOf));

/** @type {(item: Item, view?: View) => boolean} Whether it is there to be seen and touched. */
export const isShown = (item, view) =>
  view === "ink" ? item.kind === "stroke" : item.kind === "shape" || !item.into;

/** @type {(a: Point, b: Point) => boolean} */
export const coincide = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) < 0.01;

/** @type {(reading: Reading) => BoardFigure} */
export const figureOf = ({ shape, primitive, confidence, segments }) => ({
  shape: shape ?? primitive,
  confidence,
  geometry: segments.map(({ geometry }) => geometry),
});
