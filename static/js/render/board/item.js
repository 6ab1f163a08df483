/** @import { Item, StrokeItem } from "../../model/board/types.js" */
/** @import { Point } from "../../model/types.js" */
/** @import { PenTip } from "../ink.js" */
/** @import { Brush } from "../surface.js" */
import { coincide, pathsOf } from "../../model/board/items.js";
import { placed } from "../../model/board/place.js";
import { paintInk } from "../ink.js";

/**
 * @param {Brush} brush
 * @param {Item} item
 * @param {{color?: string, plain?: boolean}} options Plain ink has one width, and paints faster.
 */
export function paintItem(brush, item, { color = brush.palette.pens[item.color], plain } = {}) {
  if (item.kind === "shape") paintPaths(brush, pathsOf(item), color, item.width);
  else if (plain) paintPaths(brush, [sparsePoints(item, brush.pixel)], color, item.width);
  else asDrawn(brush, item, (tip) => paintInk(brush, item, color, tip));
}

/**
 * Only the points that can be told apart at this zoom, of a board that may have a million.
 * @param {StrokeItem} stroke
 * @param {number} pixel
 */
function sparsePoints({ ink: { x, y }, place }, pixel) {
  const points = [placed(place, [x[0], y[0]])];
  for (let index = 1, last = 0; index < x.length; index++) {
    const step = Math.abs(x[index] - x[last]) * place[0] + Math.abs(y[index] - y[last]) * place[1];
    if (step < 2 * pixel && index < x.length - 1) continue;
    points.push(placed(place, [x[index], y[index]]));
    last = index;
  }
  return points;
}

/**
 * Outlines are made at the size the ink had on the screen, so a move or a zoom reuses them.
 * @param {Brush} brush
 * @param {StrokeItem} stroke
 * @param {(tip: PenTip) => void} paint
 */
export function asDrawn({ context }, stroke, paint) {
  const { place, zoom } = stroke;
  context.save();
  context.transform(1 / zoom, 0, 0, 1 / zoom, place[2], place[3]);
  paint(nibOf(stroke));
  context.restore();
}

/** @type {(stroke: StrokeItem) => PenTip} */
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
    context.moveTo(path[0][0], path[0][1]);
    for (const point of path.slice(1, -1)) context.lineTo(point[0], point[1]);
    // Canvases drop a line of no length, round caps and all.
    context.lineTo(end[0] + (coincide(end, path[0]) ? pixel / 50 : 0), end[1]);
  }
  context.stroke();
}
