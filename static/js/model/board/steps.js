/** @import { Change } from "./types.js" */

/** One author's changes that can be undone and redone, by id, the next one last. */
export class Steps {
  /** @type {string[]} */
  done = [];
  /** @type {string[]} */
  undone = [];

  /** @param {string | null} author */
  constructor(author) {
    this.author = author;
  }

  /** @param {Change} change The author's next. */
  take({ id, undo, redo }) {
    if (undo) transfer(undo, this.done, this.undone);
    else if (redo) transfer(redo, this.undone, this.done);
    else {
      this.done.push(id);
      this.undone.length = 0;
    }
  }
}

/** @type {(id: string, from: string[], to: string[]) => void} */
function transfer(id, from, to) {
  const index = from.lastIndexOf(id);
  if (index >= 0) to.push(...from.splice(index, 1));
}
