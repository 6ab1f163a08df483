/** @import { Socket } from "socket.io-client" */
/** @import { Board } from "../model/board/board.js" */
/** @import { Change, Entry } from "../model/board/types.js" */
/** @import { Outbox } from "./outbox.js" */
import { Signal } from "../model/signal.js";
import { readLog } from "./log.js";
import { ask } from "./socket.js";

const RETRY_MS = 2000;
// The server would close the connection on a message over 16 MiB, and again on each resend.
const MAX_CHANGE_CHARACTERS = 15 * 2 ** 20;
// Trying these again could never help.
const REFUSALS = ["invalid_change", "invalid_stroke", "invalid_shape", "too_large"];

/** @typedef {{code: string, message: string}} Fault */

/** Keeps a board equal to its log on the server: reads what is new, and sends what is unsent. */
export class Sync {
  /** Fires when `isLoaded`, `isSaved` or `trouble` may have changed. */
  changed = new Signal();
  /** @type {Signal<string>} Why a change was taken back. */
  refused = new Signal();
  /** @type {Signal<{you: string, title: string}>} With the answer to each `board:join`. */
  joined = new Signal();
  forbidden = new Signal();
  isLoaded = false;
  /** @type {string | null} Why the server cannot save for now. */
  trouble = null;
  #socket;
  #board;
  #outbox;
  #invitation;
  #joined = false;
  #behind = false;
  #farthest = 0; // the last entry that is known of
  #working = false;

  /**
   * @param {Socket} socket
   * @param {Board} board
   * @param {Outbox} outbox
   * @param {object} invitation The payload of `board:join`.
   */
  constructor(socket, board, outbox, invitation) {
    this.#socket = socket;
    this.#board = board;
    this.#outbox = outbox;
    this.#invitation = invitation;
    board.assume(outbox.changes);
    board.committed.listen((change) => {
      outbox.add(change);
      this.#work();
    });
    socket.on("board:entry", (entry) => this.#take(entry));
    socket.on("board:head", ({ head }) => this.#reach(head));
    socket.on("connect", () => {
      this.#joined = false;
      this.#work();
    });
  }

  get isSaved() {
    return this.isLoaded && this.#outbox.changes.length === 0;
  }

  /** @param {Entry} entry */
  #take(entry) {
    this.#board.receive([entry]);
    this.#reach(entry.seq);
  }

  /** @param {number} head How far the server's log is known to go. */
  #reach(head) {
    this.#farthest = Math.max(this.#farthest, head);
    this.#behind ||= head > this.#board.head;
    this.#work();
  }

  /** One request at a time, so that a failed change is never overtaken by a later one. */
  async #work() {
    this.changed.emit();
    if (this.#working) return;
    this.#working = true;
    while (this.#socket.connected && (!this.#joined || this.#behind || !this.isSaved)) {
      try {
        await this.#step();
        this.trouble = null;
      } catch (fault) {
        if (/** @type {Fault} */ (fault).code === "forbidden") this.forbidden.emit();
        if (!this.#socket.connected) break;
        this.trouble = /** @type {Fault} */ (fault).message;
        this.changed.emit();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
      this.changed.emit();
    }
    this.#working = false;
  }

  async #step() {
    if (!this.#joined) {
      const welcome = await ask(this.#socket, "board:join", this.#invitation);
      this.#board.author = welcome.author;
      this.#farthest = welcome.head;
      this.#joined = this.#behind = true;
      this.joined.emit(welcome);
    } else if (this.#behind) await this.#read();
    else await this.#send(this.#outbox.changes[0]);
  }

  /** The board takes all the pages at once, so that it is painted once. */
  async #read() {
    this.#behind = false;
    const { entries, fault } = await readLog(this.#socket, this.#board.head, this.#farthest);
    this.#board.receive(entries);
    if (fault) {
      this.#behind = true;
      throw fault;
    }
    this.isLoaded = true;
  }

  /** @param {Change} change */
  async #send(change) {
    try {
      if (JSON.stringify(change).length > MAX_CHANGE_CHARACTERS) {
        throw { code: "too_large", message: "one change may hold 15 MiB" };
      }
      this.#take({ ...(await ask(this.#socket, "board:change", change)), change });
    } catch (error) {
      const fault = /** @type {Fault} */ (error);
      if (!REFUSALS.includes(fault.code)) throw fault;
      this.#board.retract(change);
      this.refused.emit(fault.message);
    }
    this.#outbox.remove(change);
  }
}
