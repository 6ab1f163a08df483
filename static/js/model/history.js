/** @import { Drawing } from "./drawing.js" */
/** @import { Stroke } from "./types.js" */
import { Signal } from "./signal.js";

/** @typedef {{apply: () => void, revert: () => void}} Edit */

export class History {
  changed = new Signal();
  /** @type {Edit[]} */
  #done = [];
  /** @type {Edit[]} */
  #undone = [];

  get canUndo() {
    return this.#done.length > 0;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** @param {Edit} edit */
  perform(edit) {
    edit.apply();
    this.record(edit);
  }

  /** @param {Edit} edit One that has already taken effect. */
  record(edit) {
    this.#done.push(edit);
    this.#undone = [];
    this.changed.emit();
  }

  undo() {
    this.#step(this.#done, this.#undone, "revert");
  }

  redo() {
    this.#step(this.#undone, this.#done, "apply");
  }

  /**
   * @param {Edit[]} from
   * @param {Edit[]} to
   * @param {keyof Edit} action
   */
  #step(from, to, action) {
    const edit = from.pop();
    if (!edit) return;
    edit[action]();
    to.push(edit);
    this.changed.emit();
  }
}

/**
 * @param {Drawing} drawing
 * @param {Stroke[]} strokes
 * @returns {Edit}
 */
export function addition(drawing, strokes) {
  return {
    apply() {
      for (const stroke of strokes) drawing.add(stroke);
    },
    revert() {
      for (const stroke of strokes) drawing.remove(stroke);
    },
  };
}

/**
 * @param {Drawing} drawing
 * @param {Stroke[]} strokes
 * @returns {Edit}
 */
export function removal(drawing, strokes) {
  const { apply, revert } = addition(drawing, strokes);
  return { apply: revert, revert: apply };
}
