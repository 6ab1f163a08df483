/** What is painted over the items: readings, the selection and a tool's trail. */
/** @import { Trail } from "../../model/board/editor-state.js" */
/** @import { Item, ShapeItem, StrokeItem } from "../../model/board/types.js" */
/** @import { Point, Stroke } from "../../model/types.js" */
/** @import { Brush } from "../surface.js" */
import { handlesOf } from "../../model/board/handles.js";
import { figureOf } from "../../model/board/items.js";
import { lineworkOf } from "../../model/board/linework.js";
import { placed, placedFigure } from "../../model/board/place.js";
import { sizeOf } from "../../model/box.js";
import { isSure, nameOf } from "../../model/reading.js";
import { paintCorners, paintName, paintShape } from "../reading.js";
import { paintLinework } from "./item.js";

/**
 * A stroke's fitted shape and corners, and its name once that is final.
 * @param {Brush} brush
 * @param {StrokeItem} item
 * @param {Stroke} stroke
 * @param {ShapeItem | null} [suggestion] Shown in place of the stroke's own fit.
 */
export function paintReading(brush, { place }, stroke, suggestion) {
  if (!stroke.result) return;
  const figure = suggestion?.figures[0] ?? placedFigure(place, figureOf(stroke.result));
  const trusted = stroke.final && (Boolean(suggestion) || isSure(stroke));
  const reading = { segments: figure.geometry.map((geometry) => ({ geometry })) };
  const width = (trusted ? 2.5 : 2) * brush.pixel;
  if (suggestion && figure.dashed) {
    paintLinework(brush, lineworkOf(figure, suggestion.width), brush.palette.straight, width);
  } else paintShape(brush, reading, { width, dashed: !trusted });
  const corners = stroke.result.corners.map(({ index, x, y }) => {
    const at = placed(place, [x, y]);
    return { index, x: at[0], y: at[1] };
  });
  paintCorners(brush, corners);
  if (stroke.final) paintName(brush, reading, nameOf(figure) + (trusted ? "" : "?"));
}

/**
 * @param {Brush} brush
 * @param {Item[]} items
 */
export function paintSelection(brush, items) {
  const { context, palette, pixel } = brush;
  const { frame, grips, corners } = handlesOf(items, pixel);
  context.strokeStyle = palette.accent;
  context.lineWidth = 1.5 * pixel;
  context.strokeRect(frame.left, frame.top, ...sizeOf(frame));
  for (const { at } of grips) paintHandle(brush, at, 3, palette.paper, palette.accent);
  for (const at of corners) paintHandle(brush, at, 7, palette.accent, palette.paper);
}

/** @type {(brush: Brush, at: Point, rounding: number, fill: string, edge: string) => void} */
function paintHandle({ context, pixel }, [x, y], rounding, fill, edge) {
  Object.assign(context, { fillStyle: fill, strokeStyle: edge, lineWidth: 2 * pixel });
  context.beginPath();
  context.roundRect(x - 6.5 * pixel, y - 6.5 * pixel, 13 * pixel, 13 * pixel, rounding * pixel);
  context.fill();
  context.stroke();
}

/**
 * @param {Brush} brush
 * @param {Trail} trail
 */
export function paintTrail({ context, palette, pixel }, { kind, points }) {
  context.beginPath();
  if (kind === "eraser") context.arc(...points[0], 10 * pixel, 0, 2 * Math.PI);
  else for (const point of points) context.lineTo(...point);
  context.fillStyle = context.strokeStyle = kind === "lasso" ? palette.accent : palette.label;
  context.lineWidth = 1.5 * pixel;
  context.setLineDash(kind === "lasso" ? [4 * pixel, 5 * pixel] : []);
  context.stroke();
  context.globalAlpha = 0.08;
  context.fill();
}
