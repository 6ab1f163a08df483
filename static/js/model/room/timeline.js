/** @import { Change, Entry, StrokeItem } from "../board/types.js" */

/** @typedef {{entry: Entry, stroke: StrokeItem | null, start: number, end: number}} TimedEntry */

const LONGEST_PAUSE_MS = 900;
const LONGEST_STROKE_MS = 60_000;
const LEAST_STEP_MS = 60;

/**
 * When each entry of a log is played: at its own pace, but with long pauses cut short. People
 * who drew at once still do. Ends never go backwards, so the log is applied in order.
 * @param {Entry[]} entries
 * @returns {TimedEntry[]}
 */
export function timeline(entries) {
  /** @type {Map<string, number>} */
  const busyUntil = new Map();
  let end = 0;
  return entries.map((entry, index) => {
    const stroke = drawnIn(entry.change);
    const duration = stroke ? durationOf(stroke) : 0;
    const gap = Math.max(0, entry.at - (entries[index - 1] ?? entry).at);
    // Ink that was drawn offline was stored all at once.
    const earliest = (busyUntil.get(entry.author) ?? 0) + LEAST_STEP_MS + duration;
    end = Math.max(end + Math.min(gap, duration + LONGEST_PAUSE_MS), earliest);
    busyUntil.set(entry.author, end);
    return { entry, stroke, start: end - duration, end };
  });
}

/**
 * How many of a timed entry's points have been drawn by a time.
 * @param {TimedEntry} timed
 * @param {number} time
 */
export function drawnBy({ stroke, start, end }, time) {
  const t = stroke?.ink.t ?? [];
  const reached = t[0] + ((time - start) / (end - start)) * (t[t.length - 1] - t[0]);
  return t.filter((moment) => moment <= reached).length;
}

/** @param {Change} change Imports and copies were not drawn, so they appear whole. */
function drawnIn({ add = [], edit }) {
  const [item] = add;
  return add.length === 1 && !edit && item.kind === "stroke" && item.ink.t ? item : null;
}

/** @param {StrokeItem} stroke */
function durationOf({ ink: { t = [] } }) {
  return Math.min(LONGEST_STROKE_MS, Math.max(1, t[t.length - 1] - t[0]));
}
