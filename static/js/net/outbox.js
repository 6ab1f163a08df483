/** @import { Change } from "../model/board/types.js" */

/**
 * A board's changes that the server has not acknowledged, oldest first. Each is also in the
 * browser's storage under a key of its own, so a reload keeps it and tabs never overwrite it.
 */
export class Outbox {
  /** @type {Change[]} */
  changes;
  #prefix;
  #storage;
  #stamp = 0;
  /** @type {Set<string>} Changes for which the storage had no room. */
  #unkept = new Set();

  /**
   * @param {string} boardId
   * @param {Storage} storage It writes at once, where IndexedDB might not beat a closing page.
   */
  constructor(boardId, storage) {
    this.#prefix = `unsent:${boardId}:`;
    this.#storage = storage;
    const kept = Object.keys(storage)
      .filter((key) => key.startsWith(this.#prefix))
      .flatMap((key) => JSON.parse(storage.getItem(key) ?? "[]"))
      .sort((a, b) => a.stamp - b.stamp);
    this.changes = kept.map(({ change }) => change);
    this.#stamp = kept.at(-1)?.stamp ?? 0;
  }

  /** Whether closing the page would lose something. */
  get isAtRisk() {
    return this.#unkept.size > 0;
  }

  /** @param {Change} change */
  add(change) {
    this.changes.push(change);
    this.#stamp = Math.max(this.#stamp + 1, Date.now());
    try {
      this.#storage.setItem(
        this.#prefix + change.id,
        JSON.stringify({ stamp: this.#stamp, change }),
      );
    } catch {
      this.#unkept.add(change.id);
    }
  }

  /** @param {Change} change */
  remove({ id }) {
    this.changes = this.changes.filter((change) => change.id !== id);
    this.#unkept.delete(id);
    this.#storage.removeItem(this.#prefix + id);
  }
}
