/** @import { Corner, Geometry } from "../model/types.js" */
/** @import { Brush } from "./surface.js" */
import { trace } from "../model/geometry.js";
import { boundsOf } from "../model/ink.js";

/** @typedef {{segments: {geometry: Geometry}[]}} Fitted */

// Smaller marks, such as handwriting, would be buried under their names.
const SMALLEST_NAMED = 56;

/** @type {WeakMap<Geometry, Path2D>} */
const paths = new WeakMap();

/**
 * @param {Brush} brush
 * @param {Fitted} reading
 * @param {{width: number, color?: string, dashed?: boolean}} style Without a colour, straight and
 *   curved segments each get their own.
 */
export function paintShape({ context, palette }, reading, { width, color, dashed }) {
  context.lineWidth = width;
  context.setLineDash(dashed ? [2 * width, 3 * width] : []);
  for (const { geometry } of reading.segments) {
    context.strokeStyle = color ?? (geometry.type === "line" ? palette.straight : palette.curved);
    context.stroke(pathOf(geometry));
  }
  context.setLineDash([]);
}

/**
 * @param {Brush} brush
 * @param {Corner[]} corners
 */
export function paintCorners({ context, palette, pixel }, corners) {
  context.fillStyle = palette.corner;
  context.strokeStyle = palette.paper;
  context.lineWidth = 2 * pixel;
  for (const { x, y } of corners) {
    context.beginPath();
    context.arc(x, y, 6 * pixel, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }
}

/**
 * Write a name under a reading's shape.
 * @param {Brush} brush
 * @param {Fitted} reading
 * @param {string} name
 */
export function paintName({ context, palette, pixel }, reading, name) {
  const box = boundsOf(reading.segments.flatMap(({ geometry }) => trace(geometry)));
  if (Math.hypot(box.right - box.left, box.bottom - box.top) < SMALLEST_NAMED * pixel) return;
  context.font = `500 ${13 * pixel}px ${palette.font}`;
  context.textAlign = "center";
  context.fillStyle = palette.label;
  context.fillText(name, (box.left + box.right) / 2, box.bottom + 24 * pixel);
}

/** @param {Geometry} geometry */
function pathOf(geometry) {
  const known = paths.get(geometry);
  if (known) return known;
  const path = new Path2D();
  // Canvases drop a line of no length, round caps and all.
  if (geometry.type === "dot") path.arc(...geometry.center, 0.75, 0, 2 * Math.PI);
  else for (const [x, y] of trace(geometry)) path.lineTo(x, y);
  paths.set(geometry, path);
  return path;
}
