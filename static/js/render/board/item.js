/** @import { Item, StrokeItem } from "../../model/board/types.js" */
/** @import { Point } from "../../model/types.js" */
/** @import { Nib } from "../ink.js" */
/** @import { Brush } from "../surface.js" */
import { coincide, pathsOf } from "../../model/board/items.js";
import { paintInk } from "../ink.js";

/**
 * @param {Brush} brush
 * @param {Item} item
 * @param {{color?: string, plain?: boolean}} options Plain ink has one width, and paints faster.
 */
export function paintItem(brush, item, { color = brush.palette.pens[item.color], plain } = {}) {
  if (item.kind === "shape" || plain) return paintPaths(brush, pathsOf(item), color, item.width);
  asDrawn(brush, item, (nib) => paintInk(brush, item, color, nib));
}

/**
 * Outlines are made at the size the ink had on the screen, so a move or a zoom reuses them.
 * @param {Brush} brush
 * @param {StrokeItem} stroke
 * @param {(nib: Nib) => void} paint
 */
export function asDrawn({ context }, stroke, paint) {
  const { place, zoom } = stroke;
  context.save();
  context.transform(1 / zoom, 0, 0, 1 / zoom, place[2], place[3]);
  paint(nibOf(stroke));
  context.restore();
}

/** @type {(stroke: StrokeItem) => Nib} */
export const nibOf = ({ place, zoom, width }) => [width * zoom, place[0] * zoom, place[1] * zoom];

/**
 * @param {Brush} brush
 * @param {Point[][]} paths
 * @param {string} color
 * @param {number} width
 */
export function paintPaths({ context, pixel }, paths, color, width) {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.beginPath();
  for (const path of paths) {
    const end = path[path.length - 1];
    let [x, y] = path[0];
    context.moveTo(x, y);
    for (const point of path) {
      if (Math.abs(point[0] - x) + Math.abs(point[1] - y) < 1.5 * pixel) continue;
      [x, y] = point;
      context.lineTo(x, y);
    }
    // Canvases drop a line of no length, round caps and all.
    context.lineTo(end[0] + (coincide(end, path[0]) ? pixel / 50 : 0), end[1]);
  }
  context.stroke();
}
