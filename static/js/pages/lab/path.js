/** @import { Point } from "../../model/types.js" */
/** @import { LabStroke } from "./types.js" */
import { lerp } from "../../model/geometry.js";
import { boundsOf } from "../../model/ink.js";

/** @typedef {(point: Point) => Point} Placement From the stroke's pixels to a figure's. */

/** @type {(a: Point, b: Point) => number} */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** A stroke measured along its length, which is the axis that all the graphs share. */
export class InkPath {
  /** @param {LabStroke} stroke */
  constructor({ x, y }) {
    /** @type {Point[]} */
    this.points = x.map((value, index) => [value, y[index]]);
    this.bounds = boundsOf(this.points);
    let length = 0;
    this.distances = this.points.map((point, index, all) => {
      length += apart(point, all[Math.max(index - 1, 0)]);
      return length;
    });
    this.length = length;
  }

  /** @param {number} place Among the points; 2.5 is between two. */
  distanceAt(place) {
    const before = this.distances[Math.floor(place)];
    return before + ((this.distances[Math.ceil(place)] ?? before) - before) * (place % 1);
  }

  /**
   * @param {number} distance
   * @returns {Point}
   */
  pointAt(distance) {
    const after = this.distances.findIndex((reached) => reached > distance);
    if (after <= 0) return this.points[after === 0 ? 0 : this.points.length - 1];
    const [from, to] = this.distances.slice(after - 1, after + 1);
    return lerp(this.points[after - 1], this.points[after], (distance - from) / (to - from));
  }

  /**
   * How far along the ink it comes nearest to `target`, or null if that is out of `reach`.
   * @param {Point} target
   * @param {Placement} place
   * @param {number} reach
   */
  distanceNear(target, place, reach) {
    const gaps = this.points.map((point) => apart(place(point), target));
    const nearest = indexOfLeast(gaps);
    return gaps[nearest] <= reach ? this.distances[nearest] : null;
  }

  /**
   * Centres the stroke in a figure, as large as fits.
   * @param {number} width
   * @param {number} height
   * @param {number} margin
   * @returns {Placement}
   */
  fitted(width, height, margin) {
    const { left, top, right, bottom } = this.bounds;
    const scale = Math.min(
      (width - 2 * margin) / Math.max(right - left, 1),
      (height - 2 * margin) / Math.max(bottom - top, 1),
    );
    return ([x, y]) => [
      width / 2 + (x - (left + right) / 2) * scale,
      height / 2 + (y - (top + bottom) / 2) * scale,
    ];
  }
}

/** @param {number[]} values */
export function indexOfLeast(values) {
  return values.reduce((best, value, index) => (value < values[best] ? index : best), 0);
}
