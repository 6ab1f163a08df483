/** The lines that draw a figure: solid, dashed or filled. Every picture of one starts here. */
/** @import { Point } from "../types.js" */
/** @import { BoardFigure } from "./types.js" */
import { cutAt, lengthOf } from "../paths.js";
import { heading, headsOf, split } from "./corners.js";
import { coincide, pathsOfFigure } from "./items.js";

// In widths of the line. Round caps then make a dash twice as long as a gap.
const DASH = 3;
const MOST_DASHES = 2000;
const CORNER = Math.PI / 6;

/**
 * @typedef {object} Line
 * @property {Point[]} path
 * @property {{length: number, offset: number}} [dash] Gaps are as long as dashes.
 * @property {boolean} [isFilled]
 */

/** @type {(figure: BoardFigure, width: number) => Line[]} An arrow's head is never dashed. */
export function lineworkOf(figure, width) {
  if (!figure.dashed && !figure.head) return pathsOfFigure(figure).map((path) => ({ path }));
  const body = pathsOfFigure({ ...figure, geometry: split(figure).body });
  const heads = headsOf(figure).flatMap((head) => {
    if (!head) return [];
    const isFilled = head.kind === "filled";
    // A fill takes the place of the shading, which would show as stripes once enlarged.
    const geometry = isFilled ? head.geometry.slice(0, 3) : head.geometry;
    return pathsOfFigure({ ...figure, geometry }).map((path) => ({ path, isFilled }));
  });
  return [...body.flatMap((path) => (figure.dashed ? dashed(path, width) : { path })), ...heads];
}

/** @type {(figure: BoardFigure, width: number) => Point[][]} For pictures of plain paths alone. */
export function plainPathsOf(figure, width) {
  if (!figure.dashed) return pathsOfFigure(figure);
  return lineworkOf(figure, width).flatMap(({ path, dash }) => {
    if (!dash) return [path];
    const count = Math.ceil((lengthOf(path) + dash.offset) / dash.length - 1.25);
    const cuts = Array.from({ length: count }, (_, n) => (n + 1) * dash.length - dash.offset);
    return cutAt(path, cuts).filter((_, index) => index % 2 === 0);
  });
}

/** @type {(path: Point[], width: number) => Line[]} A dash lies on each end and each corner. */
function dashed(path, width) {
  const isOpen = !coincide(path[0], path[path.length - 1]);
  return sidesOf(path).map((side, index, sides) => {
    // Two sides share the dash at their corner, and a free end has a whole one.
    const [before, after] = [index === 0, index === sides.length - 1].map((isEnd) =>
      isEnd && isOpen ? 0.5 : 0,
    );
    const length = lengthOf(side);
    const gaps = Math.min(MOST_DASHES, Math.round((length / (DASH * width) - before - after) / 2));
    if (gaps < 1) return { path: side };
    const dash = length / (2 * gaps + before + after);
    return { path: side, dash: { length: dash, offset: (0.5 - before) * dash } };
  });
}

/** @param {Point[]} path */
function sidesOf(path) {
  const sides = [[path[0]]];
  for (let index = 1; index < path.length; index++) {
    const [before, at, after] = [path[index - 1], path[index], path[index + 1]];
    sides[sides.length - 1].push(at);
    if (after && Math.cos(heading(at, after) - heading(before, at)) < Math.cos(CORNER))
      sides.push([at]);
  }
  return sides;
}
