/** @import { InkPoint, Stroke } from "./types.js" */
import { newId } from "./id.js";
import { appendPoint, emptyInk } from "./ink.js";
import { Signal } from "./signal.js";

/**
 * @typedef {{kind: "add" | "close" | "update" | "remove", stroke: Stroke}
 *   | {kind: "extend", stroke: Stroke, from: number}} Change `from` is the first new point.
 */

/**
 * @param {string} pointerType
 * @returns {Stroke} An open stroke with no ink yet.
 */
export function newStroke(pointerType) {
  const unread = { result: null, final: false, choice: 0, error: null };
  return { id: newId(), pointerType, ink: emptyInk(), open: true, ...unread };
}

/** The strokes on a surface, in drawing order. Every change to them is announced. */
export class Drawing {
  /** @type {Signal<Change>} */
  changed = new Signal();
  /** @type {Map<string, Stroke>} */
  #strokes = new Map();

  get strokes() {
    return [...this.#strokes.values()];
  }

  get size() {
    return this.#strokes.size;
  }

  /** @param {string | null} id */
  get(id) {
    return id === null ? undefined : this.#strokes.get(id);
  }

  /** @param {Stroke} stroke */
  add(stroke) {
    this.#strokes.set(stroke.id, stroke);
    this.changed.emit({ kind: "add", stroke });
  }

  /**
   * @param {Stroke} stroke
   * @param {InkPoint[]} inkPoints
   */
  extend(stroke, inkPoints) {
    const from = stroke.ink.x.length;
    for (const inkPoint of inkPoints) appendPoint(stroke.ink, inkPoint);
    this.changed.emit({ kind: "extend", stroke, from });
  }

  /** @param {Stroke} stroke */
  close(stroke) {
    stroke.open = false;
    this.changed.emit({ kind: "close", stroke });
  }

  /**
   * Change how a stroke is read. Its ink is the record, and is never replaced.
   * @param {Stroke} stroke
   * @param {Partial<Omit<Stroke, "id" | "ink" | "open">>} fields
   */
  update(stroke, fields) {
    Object.assign(stroke, fields);
    this.changed.emit({ kind: "update", stroke });
  }

  /** @param {Stroke} stroke */
  remove(stroke) {
    if (this.#strokes.delete(stroke.id)) this.changed.emit({ kind: "remove", stroke });
  }
}
