/** What people do to items, each as one change. A shape and its ink always go together. */
/** @import { Board } from "./board.js" */
/** @import { Action, Edits, Fields, BoardFigure, Item, Place, ShapeItem, StrokeItem } from "./types.js" */
import { newId } from "../id.js";
import { chained, placedFigure } from "./place.js";

/** @type {(board: Board, shape: ShapeItem) => StrokeItem[]} */
export const inkOf = (board, shape) =>
  shape.strokes.flatMap((id) => {
    const stroke = board.get(id);
    return stroke?.kind === "stroke" && stroke.into === shape.id ? [stroke] : [];
  });

/** @type {(board: Board, stroke: StrokeItem) => ShapeItem | undefined} The one in its place. */
export function shapeOf(board, stroke) {
  const shape = board.get(stroke.into);
  return shape?.kind === "shape" ? shape : undefined;
}

/** @type {(board: Board, items: Item[]) => Item[]} These, and their shapes and ink. */
export function whole(board, items) {
  const tops = new Set(
    items.map((item) => (item.kind === "stroke" && board.get(item.into)) || item),
  );
  return [...tops].flatMap((top) => (top.kind === "shape" ? [...inkOf(board, top), top] : [top]));
}

/** @type {(items: Item[], fields: (item: Item) => Fields) => Edits} */
const each = (items, fields) => Object.fromEntries(items.map((item) => [item.id, fields(item)]));

/** @type {(board: Board, items: Item[], fields: Fields) => Action} */
export const setting = (board, items, fields) => ({
  edit: each(whole(board, items), () => fields),
});

/** @type {(item: Item, place: Place) => Fields} */
const moved = (item, place) =>
  item.kind === "stroke"
    ? { place: chained(item.place, place) }
    : { figures: item.figures.map((figure) => placedFigure(place, figure)), by: "hand" };

/** @type {(board: Board, items: Item[], place: Place) => Action} */
export const moving = (board, items, place) => ({
  edit: each(whole(board, items), (item) => moved(item, place)),
});

/** @type {(board: Board, items: Item[], place: Place) => {add: Item[], edit: Edits}} */
export function copying(board, items, place) {
  /** @type {Edits} */
  const edit = {};
  const originals = whole(board, items);
  const ids = Object.fromEntries(originals.map(({ id }) => [id, newId()]));
  const add = originals.map((item) => {
    const copy = { ...item, ...moved(item, place), id: ids[item.id] };
    if (copy.kind === "shape")
      return { ...copy, strokes: copy.strokes.flatMap((id) => ids[id] ?? []) };
    const { into, kept, ...fresh } = copy;
    if (into || kept) edit[copy.id] = { into: (into && ids[into]) ?? null, kept };
    return fresh;
  });
  return { add, edit };
}

/** @type {(board: Board, shapes: ShapeItem[]) => Action} */
export const untidying = (board, shapes) => ({
  edit: each(whole(board, shapes), ({ kind }) =>
    kind === "shape" ? { erased: true } : { into: null, kept: true },
  ),
});

/**
 * A shape for some strokes, in the colour and width of the one with the most ink.
 * @param {StrokeItem[]} strokes
 * @param {BoardFigure[]} figures
 * @param {ShapeItem["by"]} by
 * @returns {ShapeItem}
 */
export function newShape(strokes, figures, by) {
  const { color, width } = strokes.reduce((a, b) => (b.ink.x.length > a.ink.x.length ? b : a));
  const ids = strokes.map(({ id }) => id);
  return { kind: "shape", id: newId(), strokes: ids, figures, by, color, width };
}

/** @type {(board: Board, shapes: ShapeItem[], dissolved: ShapeItem[]) => Action} */
export function tidying(board, shapes, dissolved) {
  const edit = each(whole(board, dissolved), ({ kind }) =>
    kind === "shape" ? { erased: true } : { into: null },
  );
  for (const { id, strokes } of shapes) {
    for (const stroke of strokes.map((one) => board.get(one))) {
      // Tidying kept ink again is a change of mind, so its new shape may grow like any other.
      if (stroke?.kind === "stroke")
        edit[stroke.id] = { into: id, ...(stroke.kept && { kept: false }) };
    }
  }
  return { add: shapes, edit };
}

/** @type {(figures: BoardFigure[], index: number) => BoardFigure[]} */
export const picked = (figures, index) => [
  figures[index],
  ...figures.filter((_, at) => at !== index),
];
