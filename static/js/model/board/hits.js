/** What a pointer touches or surrounds. */
/** @import { Point } from "../types.js" */
/** @import { Item } from "./types.js" */
import { centerOf, gapBetween, grown, holds, meet, sizeOf } from "../box.js";
import { lerp, trace } from "../geometry.js";
import { boundsOf } from "../ink.js";
import { distance, evenly } from "../paths.js";
import { split } from "./corners.js";
import { boxOf, coincide, pathsOf } from "./items.js";

// A lasso is quick work, so it need only surround this share of an item.
const ENOUGH_INSIDE = 0.7;
const PROBES = 16;
// Words spill over their box by up to this share of its shorter side.
const SPILL = 0.25;

/** @type {(point: Point, start: Point, end: Point) => Point} */
function nearestOnSegment([x, y], start, end) {
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  const along = ((x - start[0]) * dx + (y - start[1]) * dy) / (dx * dx + dy * dy || 1);
  return lerp(start, end, Math.max(0, Math.min(1, along)));
}

/** @type {(paths: Point[][], point: Point) => Point} */
export function nearestOn(paths, point) {
  return paths
    .flatMap((path) => path.map((end, n) => nearestOnSegment(point, path[n - 1] ?? end, end)))
    .reduce((best, next) => (distance(next, point) < distance(best, point) ? next : best));
}

/**
 * The items within `reach` of the pointer's way between two points.
 * @template {Item} T
 * @param {T[]} items
 * @param {Point} from
 * @param {Point} to
 * @param {number} reach
 */
export function touched(items, from, to, reach) {
  const box = boundsOf([from, to]);
  return items.filter((item) => {
    const within = reach + item.width / 2;
    if (!meet(boxOf(item), grown(box, within))) return false;
    return pathsOf(item).some((path) =>
      path.some((point, index) => gap(from, to, path[index - 1] ?? point, point) <= within),
    );
  });
}

/** @type {(items: Item[], loop: Point[]) => Item[]} */
export function surrounded(items, loop) {
  const box = boundsOf(loop);
  return items.filter((item) => {
    if (!meet(boxOf(item), box)) return false;
    const probes = evenly(courseOf(item), PROBES);
    const inside = probes.filter((point) => holds(box, point) && encloses(loop, point));
    return inside.length >= ENOUGH_INSIDE * probes.length;
  });
}

/** @type {(item: Item) => Point[]} Without an arrow's heads, whose shading outruns its shaft. */
function courseOf(item) {
  if (item.kind === "stroke" || !item.figures[0].head) return pathsOf(item).flat();
  return split(item.figures[0]).body.flatMap(trace);
}

/** @type {(items: Item[], shape: Item) => Item[]} Those in a closed shape, such as its words. */
export function inside(items, shape) {
  const loops = loopsOf(shape);
  if (loops.length === 0) return [];
  const box = boundsOf(loops.flat());
  const room = grown(box, SPILL * Math.min(...sizeOf(box)));
  /** @type {Item[]} */
  const found = [];
  items.forEach((item, index) => {
    const [own, last] = [boxOf(item), found.at(-1)];
    const fits = holds(room, [own.left, own.top]) && holds(room, [own.right, own.bottom]);
    if (!fits || areaOf(item) >= areaOf(shape)) return;
    const runsOn = last && last === items[index - 1] && isNextLetter(last, item);
    if (runsOn || loops.some((loop) => encloses(loop, centerOf(own)))) found.push(item);
  });
  return found;
}

/** @type {(item: Item) => Point[][]} A cylinder's walls enclose what is between them. */
function loopsOf(item) {
  if (item.kind === "shape" && item.figures[0].shape === "cylinder") {
    const [lid, ...walls] = item.figures[0].geometry.map(trace);
    return [lid, walls.flat()];
  }
  return pathsOf(item).filter((path) => coincide(path[0], path[path.length - 1]));
}

/** @type {(first: Item, second: Item) => boolean} */
const isNextLetter = (first, second) =>
  second.kind === "stroke" &&
  gapBetween(boxOf(first), boxOf(second)) < Math.max(...sizeOf(boxOf(second))) / 2;

/** @type {(item: Item) => number} Of its box. */
export const areaOf = (item) => sizeOf(boxOf(item)).reduce((width, height) => width * height);

/** @type {(from: Point, to: Point, path: Point[]) => number[]} As shares of the way. */
export const crossings = (from, to, path) =>
  path.slice(1).flatMap((end, index) => {
    const start = path[index];
    const [before, after] = [side(start, end, from), side(start, end, to)];
    const isAcross = before * after < 0 && side(from, to, start) * side(from, to, end) <= 0;
    return isAcross ? [before / (before - after)] : [];
  });

/** @type {(loop: Point[], point: Point) => boolean} By winding, so a loop may overlap itself. */
export function encloses(loop, point) {
  let winding = 0;
  loop.forEach((end, index) => {
    const start = loop[(index || loop.length) - 1];
    const rise = Number(end[1] > point[1]) - Number(start[1] > point[1]);
    if (rise * side(start, end, point) > 0) winding += rise;
  });
  return winding !== 0;
}

/** @type {(a: Point, b: Point, point: Point) => number} */
const side = (a, b, [x, y]) => (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);

/** @type {(a: Point, b: Point, c: Point, d: Point) => number} Between two segments. */
function gap(a, b, c, d) {
  if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return 0;
  /** @type {(point: Point, start: Point, end: Point) => number} */
  const off = (point, start, end) => distance(point, nearestOnSegment(point, start, end));
  return Math.min(off(a, c, d), off(b, c, d), off(c, a, b), off(d, a, b));
}
