/** @import { EditorState } from "../model/board/editor-state.js" */
/** @import { Point, InkPoint, Tool } from "../model/types.js" */
import { setting } from "../model/board/actions.js";
import { touched } from "../model/board/hits.js";

const REACH = 10; // pixels

/**
 * Erases each whole stroke and shape that it touches. One sweep is one step of undo.
 * @param {EditorState} editor
 * @returns {Tool}
 */
export function eraserTool(editor) {
  return ({ inkPoint }) => {
    /** @type {Point} */
    let last = [inkPoint.x, inkPoint.y];
    /** @param {InkPoint[]} inkPoints */
    const move = (inkPoints) => {
      const left = editor.shown.filter(({ id }) => !editor.draft[id]);
      const hit = inkPoints.flatMap(({ x, y }) => {
        const from = last;
        last = [x, y];
        return touched(left, from, last, REACH / editor.viewport.scale);
      });
      const { edit } = setting(editor.board, hit, { erased: true });
      if (hit.length > 0) editor.set({ draft: { ...editor.draft, ...edit } });
      editor.set({ trail: { kind: "eraser", points: [last] } });
    };
    editor.select([]);
    move([inkPoint]);
    return { move, end: () => editor.settle(), cancel: () => editor.abandon() };
  };
}
