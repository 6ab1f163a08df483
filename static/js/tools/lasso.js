/** @import { EditorState } from "../model/board/editor-state.js" */
/** @import { Grip } from "../model/board/handles.js" */
/** @import { Action, Item, Place } from "../model/board/types.js" */
/** @import { Box, Gesture, Point, Tool } from "../model/types.js" */
import { moving, whole } from "../model/board/actions.js";
import { following, isNode } from "../model/board/connectors.js";
import { withCornerMoved } from "../model/board/corners.js";
import { handlesOf } from "../model/board/handles.js";
import { areaOf, encloses, inside, surrounded, touched } from "../model/board/hits.js";
import { pathsOf } from "../model/board/items.js";
import { centerOf, holds, sizeOf } from "../model/box.js";
import { distance } from "../model/paths.js";

// In the screen's pixels.
const HANDLE_REACH = 22;
const TAP_REACH = 12;
const TAP_SLIP = 5;
const SMALLEST = 8;

/**
 * Selects by a loop or a tap, and drags what is selected: its middle, a grip or a corner.
 * @param {EditorState} editor
 * @returns {Tool}
 */
export function lassoTool(editor) {
  return ({ inkPoint: { x, y } }) => {
    const action = editor.selected.length > 0 && grabbed(editor, [x, y]);
    return action ? drag(editor, [x, y], action) : loop(editor, [x, y]);
  };
}

/**
 * @param {EditorState} editor
 * @param {Point} point
 * @returns {((shift: Point) => Action) | null} What dragging from there does.
 */
function grabbed(editor, point) {
  const { selected, viewport } = editor;
  const pixel = 1 / viewport.scale;
  const { box, frame, grips, corners } = handlesOf(selected, pixel);
  // The middle competes too, or a small selection would be all handles.
  const [nearest] = [centerOf(box), ...corners, ...grips.map(({ at }) => at)]
    .filter((at) => distance(at, point) <= HANDLE_REACH * pixel)
    .sort((a, b) => distance(a, point) - distance(b, point));
  const grip = grips.find(({ at }) => at === nearest);
  if (grip) {
    const resize = placing(editor, selected);
    return (shift) => resize(resizing(box, grip, shift, SMALLEST * pixel));
  }
  if (corners.includes(nearest)) return (shift) => bending(selected[0], nearest, shift);
  if (!holds(frame, point)) return null;
  const move = placing(editor, withContents(editor, selected));
  return (shift) => move([1, 1, ...shift]);
}

/** @type {(editor: EditorState, items: Item[]) => Item[]} A box takes its words along. */
function withContents({ shown }, items) {
  const chosen = new Set(items);
  const others = shown.filter((item) => !chosen.has(item));
  return [...items, ...items.filter(isNode).flatMap((node) => inside(others, node))];
}

/** @type {(editor: EditorState, items: Item[]) => (place: Place) => Action} Connectors keep hold. */
function placing({ board }, items) {
  const follow = following(board.items, whole(board, items));
  return (place) => ({ edit: { ...follow(place), ...moving(board, items, place).edit } });
}

/** @type {(box: Box, grip: Grip, shift: Point, least: number) => Place} */
function resizing(box, { side }, shift, least) {
  const [size, center] = [sizeOf(box), centerOf(box)];
  const reach = [side[0] * size[0], side[1] * size[1]];
  const length = Math.hypot(...reach);
  // A grip follows the pointer along its own diagonal or axis, so corners keep the proportions.
  const stretched = 1 + (shift[0] * reach[0] + shift[1] * reach[1]) / length ** 2;
  const scale = length > 0 ? Math.max(stretched, Math.min(1, least / length)) : 1;
  const [sx, sy] = side.map((along) => (along ? scale : 1));
  return [sx, sy, (center[0] - reach[0] / 2) * (1 - sx), (center[1] - reach[1] / 2) * (1 - sy)];
}

/** @type {(item: Item, corner: Point, shift: Point) => Action} */
function bending(item, corner, [dx, dy]) {
  if (item.kind !== "shape") return {};
  const figures = [withCornerMoved(item.figures[0], corner, [corner[0] + dx, corner[1] + dy])];
  return { edit: { [item.id]: { figures, by: "hand" } } };
}

/** @type {(editor: EditorState, start: Point, action: (shift: Point) => Action) => Gesture} */
function drag(editor, start, action) {
  let dragging = false;
  return {
    move(inkPoints) {
      const { x, y } = inkPoints[inkPoints.length - 1];
      dragging ||= distance(start, [x, y]) * editor.viewport.scale > TAP_SLIP;
      if (dragging) editor.set({ draft: action([x - start[0], y - start[1]]).edit ?? {} });
    },
    end: () => (dragging ? editor.settle() : editor.select(tapped(editor, start))),
    cancel: () => editor.abandon(),
  };
}

/** @type {(editor: EditorState, start: Point) => Gesture} */
function loop(editor, start) {
  const points = [start];
  editor.select([]);
  return {
    move(inkPoints) {
      for (const { x, y } of inkPoints) points.push([x, y]);
      editor.set({ trail: { kind: "lasso", points } });
    },
    end() {
      const isTap = points.every((at) => distance(at, start) * editor.viewport.scale <= TAP_REACH);
      editor.abandon();
      editor.select(isTap ? tapped(editor, start) : surrounded(editor.shown, points));
    },
    cancel: () => editor.abandon(),
  };
}

/** @type {(editor: EditorState, point: Point) => Item[]} The top item there, or else the least shape around. */
function tapped({ shown, viewport }, point) {
  const around = (/** @type {Item} */ item) =>
    item.kind === "shape" && pathsOf(item).some((path) => encloses(path, point));
  const under = touched(shown, point, point, TAP_REACH / viewport.scale);
  return under.length > 0
    ? under.slice(-1)
    : shown
        .filter(around)
        .sort((a, b) => areaOf(a) - areaOf(b))
        .slice(0, 1);
}
