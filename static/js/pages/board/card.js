/** What the reading card says of the selected item or the last stroke, and what its buttons do. */
/** @import { BoardFigure, ShapeItem, StrokeItem } from "../../model/board/types.js" */
/** @import { Stroke } from "../../model/types.js" */
/** @import { Content } from "../../ui/reading-card.js" */
/** @import { BoardPad } from "./pad.js" */
/** @import { Tidier } from "./tidier.js" */
import { newShape, picked, tidying, untidying } from "../../model/board/actions.js";
import { figureOf } from "../../model/board/items.js";
import { placedFigure } from "../../model/board/place.js";
import { isBold, isSure, partsOf, readingsOf } from "../../model/reading.js";
import { counted } from "../../model/words.js";
import { onPress } from "../../ui/choices.js";
import { find } from "../../ui/dom.js";
import { ReadingCard } from "../../ui/reading-card.js";

const MOST_FIGURES = 4;
// Previews come with every frame, faster than anyone reads, and each costs the page a layout.
const PREVIEW_MS = 120;

/**
 * @param {BoardPad} pad
 * @param {Tidier} tidier
 */
export function followWithCard(pad, tidier) {
  const card = new ReadingCard(find(".reading"));
  const update = () => card.show(contentOf(pad, tidier));
  pad.board.changed.listen((differences) => differences.length > 0 && update());
  pad.editor.changed.listen(({ trail, draft }) => !trail && !draft && update());
  onPress("#dismiss-reading", () => pad.editor.select([]));
  let isDue = false;
  pad.drawing.changed.listen(({ kind, stroke }) => {
    if (kind === "extend") return;
    if (kind !== "update" || !stroke.open) return update();
    if (isDue) return;
    isDue = true;
    setTimeout(() => {
      isDue = false;
      update();
    }, PREVIEW_MS);
  });
}

/** @type {(pad: BoardPad, tidier: Tidier) => Content | null} */
function contentOf(pad, tidier) {
  const { board, editor, drawing, pen } = pad;
  const { selected, snap, suggestion } = editor;
  if (snap) return { state: "preview", figures: snap.figures, details: "Lift to keep it" };
  const subject =
    selected.length === 1 ? selected[0] : (pen.open?.item ?? board.get(editor.latest));
  const item = (subject?.kind === "stroke" && board.get(subject.into)) || subject;
  if (item?.kind === "shape") return ofShape(pad, item);
  const stroke = drawing.get(item?.id ?? null);
  if (!item || !stroke) return null;
  if (item.id === editor.latest && suggestion) return ofSuggestion(tidier, suggestion, stroke);
  // A card for every letter would get in a writer's way.
  const isWanted = selected.length === 1 || editor.view === "overlay" || isBold(stroke);
  return isWanted ? ofStroke(pad, item, stroke) : null;
}

/** @type {(pad: BoardPad, shape: ShapeItem) => Content} */
function ofShape({ board }, shape) {
  return {
    state: "tidied",
    figures: shape.figures,
    details: `Tidied from ${counted(shape.strokes.length, "stroke")}`,
    act: () => board.commit(untidying(board, [shape])),
    pick: (index) =>
      board.commit({ edit: { [shape.id]: { figures: picked(shape.figures, index), by: "hand" } } }),
  };
}

/** @type {(tidier: Tidier, shape: ShapeItem, stroke: Stroke) => Content} */
function ofSuggestion(tidier, shape, stroke) {
  const { figures, strokes } = shape;
  return {
    state: "final",
    figures,
    details: strokes.length > 1 ? `From ${strokes.length} strokes` : detailsOf(stroke),
    act: () => tidier.accept(shape),
    pick: (index) => tidier.accept({ ...shape, figures: picked(figures, index), by: "hand" }),
  };
}

/** @type {(pad: BoardPad, item: StrokeItem, stroke: Stroke) => Content | null} */
function ofStroke({ board }, item, stroke) {
  if (stroke.error) return { state: "error", figures: [], details: stroke.error };
  if (!stroke.result) return null;
  /** @type {BoardFigure[]} */
  const figures = readingsOf(stroke.result)
    .slice(0, MOST_FIGURES)
    .map((reading) => placedFigure(item.place, figureOf(reading)));
  const pick = (/** @type {number} */ index) =>
    board.commit(tidying(board, [newShape([item], picked(figures, index), "hand")], []));
  const state = stroke.final ? "final" : "preview";
  const unsure = !isSure(stroke);
  const details = (unsure ? "Unsure · " : "") + detailsOf(stroke);
  return { state, figures, unsure, details, act: () => pick(0), pick };
}

/** @param {Stroke} stroke */
function detailsOf({ result }) {
  if (!result) return "";
  const corners =
    result.corners.length > 0 ? counted(result.corners.length, "corner") : "No corners";
  return [partsOf(result), corners, agreement(result.votes)].filter(Boolean).join(" · ");
}

/** @param {number | null} votes Only an ensemble has any. */
const agreement = (votes) =>
  votes === 0 ? "No two classifiers agree" : votes && `${votes} of 3 agree`;
