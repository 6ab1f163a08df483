/** @import { Box, Ink, InkChannel, Point, Sample } from "./types.js" */

/** @type {InkChannel[]} */
const CHANNELS = ["x", "y", "t", "pressure", "tilt_x", "tilt_y"];

/** @returns {Ink} */
export function emptyInk() {
  return { x: [], y: [], t: [], pressure: [], tilt_x: [], tilt_y: [] };
}

/**
 * @param {Ink} ink
 * @param {Sample} sample
 */
export function appendSample(ink, sample) {
  for (const channel of CHANNELS) ink[channel].push(sample[channel]);
}

/**
 * A copy of the samples from index `start` on.
 * @param {Ink} ink
 * @param {number} start
 */
export function inkFrom(ink, start) {
  const tails = Object.entries(ink).map(([channel, values]) => [channel, values.slice(start)]);
  return /** @type {Ink} */ (Object.fromEntries(tails));
}

/**
 * @param {Pick<Ink, "x" | "y">} ink
 * @returns {Point[]}
 */
export function pointsOf(ink) {
  return ink.x.map((x, index) => [x, ink.y[index]]);
}

/**
 * @param {Point[]} points
 * @returns {Box}
 */
export function boundsOf(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}
