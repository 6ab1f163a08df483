/** @import { Item } from "../board/types.js" */
import { pathsOf } from "../board/items.js";

/**
 * One sample of the native format: the raw ink of every stroke, tidied or not, where it now lies.
 * @param {Item[]} items
 * @param {string} title
 */
export function nativeInk(items, title) {
  const strokes = items
    .filter((item) => item.kind === "stroke")
    .map((stroke) => {
      const [points] = pathsOf(stroke);
      const [x, y] = [0, 1].map((axis) => points.map((point) => Number(point[axis].toFixed(6))));
      return { ...stroke.ink, x, y, color: stroke.color, width: stroke.width };
    });
  return `${JSON.stringify({ id: title, strokes })}\n`;
}
