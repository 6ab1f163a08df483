/** What to ask the server's page reader, and what its answer means for the board. */
/** @import { Board } from "./board.js" */
/** @import { Geometry } from "../types.js" */
/** @import { Edits, BoardFigure, Item, ShapeItem, StrokeItem } from "./types.js" */
import { gapBetween } from "../box.js";
import { inkOf, newShape } from "./actions.js";
import { boxAround, boxOf } from "./items.js";
import { chained, placedFigure, scaling } from "./place.js";

// How much of the board goes along as context. Distances are in pixels as drawn.
const INK_REACH = 240;
const MOST_STROKES = 48;
const SHAPE_REACH = 700;
const MOST_SHAPES = 40;

/** @typedef {BoardFigure & {strokes: number[], alternatives: BoardFigure[]}} PageShape */
/** @typedef {{shapes: PageShape[], dissolved: number[], rejoined: Record<number, Geometry[]>}} Answer */
/** @typedef {{shapes: ShapeItem[], dissolved: ShapeItem[], rejoined: Edits, basis: Item[]}} Proposal */

/** A request about some strokes, put at the size that they had on the screen. */
export class TidyRequest {
  #board;
  #focus;
  #zoom;
  #strokes;
  #neighbours;

  /**
   * @param {Board} board
   * @param {StrokeItem[]} focus The last may still be open, and so not on the board.
   */
  constructor(board, focus) {
    this.#board = board;
    this.#focus = new Set(focus);
    this.#zoom = focus[focus.length - 1].zoom;
    const box = boxAround(focus);
    /** @type {<T extends Item>(items: T[], reach: number, most: number) => T[]} */
    const nearest = (items, reach, most) =>
      items
        .map((item) => ({ item, gap: gapBetween(boxOf(item), box) * this.#zoom }))
        .filter(({ gap }) => gap <= reach)
        .sort((a, b) => a.gap - b.gap)
        .slice(0, most)
        .map(({ item }) => item);
    const strokes = board.items.filter((item) => item.kind === "stroke");
    const free = strokes.filter((one) => !this.#focus.has(one) && this.#by(one) !== "hand");
    const asked = [...focus, ...nearest(free, INK_REACH, MOST_STROKES)];
    const owners = [...new Set(asked.flatMap((stroke) => this.#shapeOf(stroke) ?? []))];
    const all = new Set([...asked, ...owners.flatMap((shape) => inkOf(board, shape))]);
    const open = focus.filter(({ id }) => !board.get(id));
    this.#strokes = [...strokes.filter((stroke) => all.has(stroke)), ...open];
    const shapes = board.items.filter((item) => item.kind === "shape");
    const near = nearest(shapes, SHAPE_REACH, MOST_SHAPES + Math.min(focus.length, 1000));
    this.#neighbours = [...new Set([...owners, ...near])];
  }

  /** The body of POST /api/tidy. */
  get body() {
    const toScreen = scaling(this.#zoom);
    const indices = new Map(this.#strokes.map((stroke, index) => [stroke, index]));
    const indexed = (/** @type {StrokeItem[]} */ strokes) =>
      strokes.flatMap((stroke) => indices.get(stroke) ?? []).sort((a, b) => a - b);
    return {
      strokes: this.#strokes.map(({ ink, place }) => {
        const [sx, sy, tx, ty] = chained(place, toScreen);
        const [x, y] = [ink.x.map((x) => round(x * sx + tx)), ink.y.map((y) => round(y * sy + ty))];
        return { x, y, t: ink.t };
      }),
      focus: indexed([...this.#focus]),
      neighbours: this.#neighbours.map((shape) => ({
        figure: placedFigure(toScreen, shape.figures[0]),
        strokes: indexed(inkOf(this.#board, shape)),
      })),
    };
  }

  /**
   * @param {Answer} answer
   * @param {ShapeItem["by"]} by
   * @returns {Proposal}
   */
  proposal(answer, by) {
    const toWorld = scaling(1 / this.#zoom);
    const used = answer.shapes.map(({ strokes }) => strokes.map((index) => this.#strokes[index]));
    const shapes = answer.shapes.flatMap((found, index) => {
      // Nobody wants back the shape that they have just undone.
      if (used[index].some((stroke) => stroke.kept && !this.#focus.has(stroke))) return [];
      const figures = [found, ...found.alternatives].map(
        ({ shape, confidence, geometry, head, shaft_segments }) =>
          placedFigure(toWorld, {
            shape,
            confidence,
            geometry,
            ...(head && { head, shaft_segments }),
          }),
      );
      return [newShape(used[index], figures, by)];
    });
    const dissolved = answer.dissolved.map((index) => this.#neighbours[index]);
    const basis = [...used.flat(), ...dissolved];
    if (shapes.length < used.length) {
      return { shapes, dissolved: overlapped(dissolved, shapes), rejoined: {}, basis };
    }
    /** @type {Edits} */
    const rejoined = {};
    for (const [index, geometry] of Object.entries(answer.rejoined)) {
      const connector = this.#neighbours[Number(index)];
      const [shown, ...others] = connector.figures;
      rejoined[connector.id] = {
        figures: [placedFigure(toWorld, { ...shown, geometry }), ...others],
      };
      basis.push(connector);
    }
    return { shapes, dissolved, rejoined, basis };
  }

  /** @param {StrokeItem} stroke */
  #shapeOf(stroke) {
    const shape = this.#board.get(stroke.into);
    return shape?.kind === "shape" ? shape : undefined;
  }

  /** @param {StrokeItem} stroke */
  #by(stroke) {
    return this.#shapeOf(stroke)?.by;
  }
}

/** @type {(old: ShapeItem[], shapes: ShapeItem[]) => ShapeItem[]} */
export function overlapped(old, shapes) {
  const taken = new Set(shapes.flatMap(({ strokes }) => strokes));
  return old.filter(({ strokes }) => strokes.some((id) => taken.has(id)));
}

/** @type {(strokes: StrokeItem[]) => StrokeItem[][]} Those drawn at about one zoom go together. */
export function byZoom(strokes) {
  const step = (/** @type {StrokeItem} */ { zoom }) => Math.round(Math.log2(zoom));
  return [...new Set(strokes.map(step))].map((at) => strokes.filter((one) => step(one) === at));
}

/** @param {number} value */
const round = (value) => Math.round(value * 1000) / 1000;
