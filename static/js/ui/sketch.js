/** @import { Point } from "../model/types.js" */
import { boundsOf } from "../model/ink.js";
import { find } from "./dom.js";

const MOST_POINTS = 1000;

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
