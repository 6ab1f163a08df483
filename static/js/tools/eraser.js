/** @import { Desk } from "../model/board/desk.js" */
/** @import { Point, Sample, Tool } from "../model/types.js" */
import { setting } from "../model/board/actions.js";
import { touched } from "../model/board/hits.js";

const REACH = 10; // pixels

/**
 * Erases each whole stroke and shape that it touches. One sweep is one step of undo.
 * @param {Desk} desk
 * @returns {Tool}
 */
export function eraserTool(desk) {
  return ({ sample }) => {
    /** @type {Point} */
    let last = [sample.x, sample.y];
    /** @param {Sample[]} samples */
    const move = (samples) => {
      const left = desk.shown.filter(({ id }) => !desk.draft[id]);
      const hit = samples.flatMap(({ x, y }) => {
        const from = last;
        last = [x, y];
        return touched(left, from, last, REACH / desk.viewport.scale);
      });
      const { edit } = setting(desk.board, hit, { erased: true });
      if (hit.length > 0) desk.set({ draft: { ...desk.draft, ...edit } });
      desk.set({ trail: { kind: "eraser", points: [last] } });
    };
    desk.select([]);
    move([sample]);
    return { move, end: () => desk.settle(), cancel: () => desk.abandon() };
  };
}
