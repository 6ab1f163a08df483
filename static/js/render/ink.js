/** @import { Stroke } from "../model/types.js" */
/** @import { Brush } from "./surface.js" */
import { getStroke } from "../../vendor/perfect-freehand/index.mjs";

export const INK_WIDTH = 4;
// An outline is built in runs, so that a frame reworks only the end of a long stroke.
const RUN = 256;
// Each run starts inside the one before, which hides the join.
const OVERLAP = 12;

/** @type {WeakMap<Stroke, {count: number, runs: Path2D[]}>} */
const outlines = new WeakMap();

/**
 * @param {Brush} brush
 * @param {Stroke} stroke
 * @param {string} color
 */
export function paintInk({ context }, stroke, color) {
  context.fillStyle = color;
  for (const run of outlineOf(stroke)) context.fill(run);
}

/**
 * Paint only the samples from index `from` on, joined to the ink before them.
 * @param {Brush} brush
 * @param {Stroke} stroke
 * @param {number} from
 */
export function paintNewInk({ context, palette }, stroke, from) {
  context.fillStyle = palette.ink;
  context.fill(outlineRun(stroke, from, Infinity));
}

/** @param {Stroke} stroke */
function outlineOf(stroke) {
  const count = stroke.ink.x.length;
  const outline = outlines.get(stroke) ?? { count: 0, runs: [] };
  if (outline.count === count) return outline.runs;
  for (let run = Math.floor(outline.count / RUN); run * RUN < count; run++) {
    outline.runs[run] = outlineRun(stroke, run * RUN, (run + 1) * RUN);
  }
  outlines.set(stroke, { count, runs: outline.runs });
  return outline.runs;
}

/**
 * @param {Stroke} stroke
 * @param {number} from
 * @param {number} end
 */
function outlineRun({ ink, pointerType }, from, end) {
  const start = Math.max(0, from - OVERLAP);
  const points = ink.x
    .slice(start, end)
    .map((x, index) => [x, ink.y[start + index], ink.pressure[start + index]]);
  const outline = getStroke(points, {
    size: INK_WIDTH,
    // Only a pen's pressure means anything: fingers and mice report constants.
    thinning: pointerType === "pen" ? 0.55 : 0,
    simulatePressure: false,
    streamline: 0.25,
    // The outline reaches the newest sample rather than trailing it.
    last: true,
  });
  const path = new Path2D();
  for (const [x, y] of outline) path.lineTo(x, y);
  return path;
}
