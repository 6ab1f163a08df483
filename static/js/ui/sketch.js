/** @import { Point } from "../model/types.js" */
import { boundsOf } from "../model/ink.js";
import { find } from "./dom.js";

const MOST_POINTS = 1000;
const BOX = 100;
const SVG = "http://www.w3.org/2000/svg";

/**
 * Fill a thumbnail's <path> with some polylines.
 * @param {SVGSVGElement} svg
 * @param {Point[][]} paths
 */
export function sketch(svg, paths) {
  const { left, top, right, bottom } = boundsOf(paths.flat());
  svg.setAttribute("viewBox", `${left - 1} ${top - 1} ${right - left + 2} ${bottom - top + 2}`);
  const thinned = paths.map((path) =>
    path.filter((_, index) => index % Math.ceil(path.length / MOST_POINTS) === 0),
  );
  find("path", svg).setAttribute("d", thinned.map((path) => `M${path.join(" ")}h0`).join(""));
}

/**
 * Show SVG path data in its box of 100 by 100, widened as far as the drawing needs.
 * @param {SVGSVGElement} svg
 * @param {string} data
 * @returns {number} The side of the box.
 */
export function showPath(svg, data) {
  find("path", svg).setAttribute("d", data);
  const { x, y, width, height } = measure(data);
  const fits = Math.min(x, y) >= 0 && Math.max(x + width, y + height) <= BOX;
  const side = fits ? BOX : Math.max(1.25 * width, 1.25 * height, BOX);
  const [left, top] = fits ? [0, 0] : [x + (width - side) / 2, y + (height - side) / 2];
  svg.setAttribute("viewBox", `${left} ${top} ${side} ${side}`);
  return side;
}

/** On a path of its own, since a hidden one has no size. @param {string} data */
function measure(data) {
  const svg = document.body.appendChild(document.createElementNS(SVG, "svg"));
  const path = svg.appendChild(document.createElementNS(SVG, "path"));
  path.setAttribute("d", data);
  const box = path.getBBox();
  svg.remove();
  return box;
}
