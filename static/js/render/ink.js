/** @import { StoredInk } from "../model/board/types.js" */
/** @import { Brush } from "./surface.js" */
import { getStroke } from "../../vendor/perfect-freehand/index.mjs";

/** @typedef {{ink: StoredInk, pointerType: string}} Inked */
/** @typedef {[number, number, number]} PenTip A width, and how the ink is stretched in x and y. */

export const INK_WIDTH = 4;
/** @type {PenTip} */
const PLAIN_NIB = [INK_WIDTH, 1, 1];
// An outline is built in runs, so that a frame reworks only the end of a long stroke.
const RUN = 256;
// Each run starts inside the one before, which hides the join.
const OVERLAP = 12;
// Pressure is averaged over this many points, so a jolt at lift-off leaves no blob.
const STEADYING = 4;

/** @type {WeakMap<StoredInk, {count: number, tip: string, runs: Path2D[]}>} */
const outlines = new WeakMap();

/**
 * @param {Brush} brush
 * @param {Inked} stroke
 * @param {string} color
 */
export function paintInk({ context }, stroke, color, tip = PLAIN_NIB) {
  context.fillStyle = color;
  for (const run of outlineOf(stroke, tip)) context.fill(run);
}

/**
 * Paint only the points from index `from` on, joined to the ink before them.
 * @param {Brush} brush
 * @param {Inked} stroke
 * @param {number} from
 */
export function paintNewInk(brush, stroke, from, color = brush.palette.ink, tip = PLAIN_NIB) {
  brush.context.fillStyle = color;
  brush.context.fill(outlineRun(stroke, from, Infinity, tip));
}

/**
 * The polygon around some of a stroke's points.
 * @param {Inked} stroke
 * @param {number} from
 * @param {number} end
 * @param {PenTip} tip
 */
export function outlinePoints({ ink, pointerType }, from, end, [size, stretchX, stretchY]) {
  const start = Math.max(0, from - OVERLAP);
  const points = ink.x
    .slice(start, end)
    .map((x, n) => [x * stretchX, ink.y[start + n] * stretchY, pressureAt(ink, start + n)]);
  // perfect-freehand would stretch a lone point into a dash.
  if (points.length === 1) points.push([points[0][0] + 0.01, ...points[0].slice(1)]);
  return getStroke(points, {
    size,
    // Only a pen's pressure means anything: fingers and mice report constants.
    thinning: pointerType === "pen" ? 0.55 : 0,
    simulatePressure: false,
    streamline: 0.25,
    // The outline reaches the newest point rather than trailing it.
    last: true,
  });
}

/** @type {(ink: StoredInk, index: number) => number} */
function pressureAt({ pressure }, index) {
  const recent = pressure?.slice(Math.max(0, index + 1 - STEADYING), index + 1) ?? [0.5];
  return recent.reduce((sum, value) => sum + value) / recent.length;
}

/** @type {(stroke: Inked, tip: PenTip) => Path2D[]} */
function outlineOf(stroke, tip) {
  const count = stroke.ink.x.length;
  const known = outlines.get(stroke.ink);
  const outline = known?.tip === String(tip) ? known : { count: 0, tip: String(tip), runs: [] };
  if (outline.count === count) return outline.runs;
  for (let run = Math.floor(outline.count / RUN); run * RUN < count; run++) {
    outline.runs[run] = outlineRun(stroke, run * RUN, (run + 1) * RUN, tip);
  }
  outlines.set(stroke.ink, { ...outline, count });
  return outline.runs;
}

/** @type {(stroke: Inked, from: number, end: number, tip: PenTip) => Path2D} */
function outlineRun(stroke, from, end, tip) {
  const path = new Path2D();
  for (const [x, y] of outlinePoints(stroke, from, end, tip)) path.lineTo(x, y);
  return path;
}
