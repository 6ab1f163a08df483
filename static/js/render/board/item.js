/** @import { Line } from "../../model/board/linework.js" */
/** @import { Item, ShapeItem, StrokeItem } from "../../model/board/types.js" */
/** @import { Point } from "../../model/types.js" */
/** @import { PenTip } from "../ink.js" */
/** @import { Brush } from "../surface.js" */
import { coincide } from "../../model/board/items.js";
import { lineworkOf } from "../../model/board/linework.js";
import { placed } from "../../model/board/place.js";
import { memo } from "../../model/memo.js";
import { paintInk } from "../ink.js";

/** @type {(shape: ShapeItem) => Line[]} */
const lineworkOfShape = memo(({ figures, width }) => lineworkOf(figures[0], width));

/**
 * @param {Brush} brush
 * @param {Item} item
 * @param {{color?: string, plain?: boolean}} options Plain ink has one width, and paints faster.
 */
export function paintItem(brush, item, { color = brush.palette.pens[item.color], plain } = {}) {
  if (item.kind === "shape") paintLinework(brush, lineworkOfShape(item), color, item.width);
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
 * @param {Line[]} lines
 * @param {string} color
 * @param {number} width
 */
export function paintLinework(brush, lines, color, width) {
  const { context } = brush;
  const solid = lines.flatMap(({ path, dash, isFilled }) => (dash || isFilled ? [] : [path]));
  paintPaths(brush, solid, color, width);
  for (const { path, dash, isFilled } of lines) {
    if (!dash && !isFilled) continue;
    context.save();
    if (dash) context.setLineDash([dash.length]);
    Object.assign(context, { lineDashOffset: dash?.offset ?? 0, fillStyle: color });
    paintPaths(brush, [path], color, width);
    if (isFilled) context.fill();
    context.restore();
  }
}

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
