/** The dialog in which a researcher draws what participants are to copy. */
/** @import { Point } from "../../model/types.js" */
import { boundsOf, pointsOf } from "../../model/ink.js";
import { find } from "../../ui/dom.js";
import { Sketchpad } from "../sketchpad.js";

const SIZE = 80; // in a box of 100 by 100
const MAX_POINTS = 800;

/** @type {HTMLDialogElement} */
const dialog = find("#reference");
const { drawing } = new Sketchpad(find(".sketchpad", dialog));

function clear() {
  for (const stroke of drawing.strokes) drawing.remove(stroke);
}

/** @param {Point[][]} strokes */
function asPath(strokes) {
  const points = strokes.flat();
  const { left, top, right, bottom } = boundsOf(points);
  const scale = SIZE / Math.max(right - left, bottom - top, 1);
  const step = Math.ceil(points.length / MAX_POINTS);
  /** @type {(value: number, middle: number) => string} */
  const fit = (value, middle) => (50 + (value - middle) * scale).toFixed(1);
  return strokes
    .map((stroke) => [...stroke.filter((_, index) => index % step === 0), ...stroke.slice(-1)])
    .map((kept) =>
      kept.map(([x, y]) => `${fit(x, (left + right) / 2)} ${fit(y, (top + bottom) / 2)}`),
    )
    .map((pairs) => `M${pairs.join(" ")}`)
    .join("");
}

/** @returns {Promise<string | null>} An SVG path, or null if the dialog was cancelled. */
export async function askForReference() {
  clear();
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue === "save"
    ? asPath(drawing.strokes.map(({ ink }) => pointsOf(ink)))
    : null;
}

find("#clear-reference").addEventListener("click", clear);
