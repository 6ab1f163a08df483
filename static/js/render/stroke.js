/** @import { Stroke, View } from "../model/types.js" */
/** @import { Brush } from "./surface.js" */
import { isSure, nameOf, shownReading } from "../model/reading.js";
import { INK_WIDTH, paintInk } from "./ink.js";
import { paintCorners, paintName, paintShape } from "./reading.js";

/**
 * Paint a stroke as a view shows it. Ink gives way to a shape only once the reading is final
 * and sure.
 * @param {Brush} brush
 * @param {Stroke} stroke
 * @param {View} view
 */
export function paintStroke(brush, stroke, view) {
  const { ink, faintInk } = brush.palette;
  const reading = shownReading(stroke);
  const trusted = stroke.final && isSure(stroke);
  if (!reading || view === "ink" || (view === "tidied" && stroke.final && !trusted)) {
    paintInk(brush, stroke, ink);
  } else if (view === "tidied" && trusted) {
    paintShape(brush, reading, { width: INK_WIDTH, color: ink });
  } else {
    paintInk(brush, stroke, trusted ? faintInk : ink);
    paintShape(brush, reading, { width: (trusted ? 2.5 : 2) * brush.pixel, dashed: !trusted });
    paintCorners(brush, stroke.result?.corners ?? []);
    if (stroke.final) paintName(brush, reading, nameOf(reading) + (trusted ? "" : "?"));
  }
}
