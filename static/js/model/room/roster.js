/** @import { Roll } from "./types.js" */
import { Signal } from "../signal.js";

// Each process calls its roll every three seconds, so one that misses three has died.
const SILENT_MS = 10_000;
const ROLES = ["owner", "draw", "watch"];

/** Who is at the board, put together from the rolls of the server's processes. */
export class Roster {
  changed = new Signal();
  /** Someone has come who may not have heard what was said before. */
  arrived = new Signal();
  /** @type {string | null} This page's id. */
  you = null;
  /** @type {Map<string, Roll & {at: number}>} */
  #rolls = new Map();

  /** Presenters first. A large room names only some of its watchers. */
  get people() {
    return [...this.#rolls.values()]
      .flatMap(({ people }) => people)
      .sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
  }

  get count() {
    return [...this.#rolls.values()].reduce((sum, { count }) => sum + count, 0);
  }

  /**
   * @param {Roll} roll
   * @param {number} now
   */
  take(roll, now) {
    const before = this.#rolls.get(roll.part);
    this.#rolls.set(roll.part, { ...roll, at: now });
    for (const [part, { at }] of this.#rolls) if (now - at > SILENT_MS) this.#rolls.delete(part);
    this.changed.emit();
    if (roll.newest !== before?.newest) this.arrived.emit();
  }

  /** @param {string} you */
  restart(you) {
    this.you = you;
    this.#rolls.clear();
  }
}

/** @param {string} id */
export function colorOf(id) {
  const colors = ["blue", "green", "purple", "orange", "red"];
  return colors[Number.parseInt(id, 16) % colors.length];
}
