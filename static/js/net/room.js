/** @import { Socket } from "socket.io-client" */
/** @import { PresenceUpdate, PeopleReport } from "../model/room/types.js" */
import { Roster } from "../model/room/roster.js";
import { Signal } from "../model/signal.js";

const BATCH_MS = 33;

/** What people at a board tell one another besides its log. None of it is sent twice. */
export class Room {
  roster = new Roster();
  /** @type {Signal<PresenceUpdate>} From anyone but this page. */
  heard = new Signal();
  /** The link has been revoked. */
  closed = new Signal();
  #socket;
  #isIn = false;
  /** @type {Map<string, () => object>} */
  #unsent = new Map();
  #timer = 0;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    socket.on("room:people", (/** @type {PeopleReport} */ report) =>
      this.roster.take(report, Date.now()),
    );
    socket.on("room:frame", (/** @type {PresenceUpdate[]} */ frame) => {
      for (const update of frame) if (update.who !== this.roster.you) this.heard.emit(update);
    });
    socket.on("room:closed", () => this.close());
    socket.on("disconnect", () => {
      this.#isIn = false;
    });
  }

  get hasOthers() {
    return this.#isIn && this.roster.count > 1;
  }

  /** @param {{you: string}} welcome The answer to `board:join`. */
  enter({ you }) {
    this.#isIn = true;
    this.roster.restart(you);
  }

  close() {
    this.#socket.disconnect();
    this.closed.emit();
  }

  /**
   * Send an event soon, and at most once a batch.
   * @param {string} event
   * @param {() => object} payload Called when it is sent.
   */
  tell(event, payload) {
    this.#unsent.set(event, payload);
    if (!this.#timer) this.#flush();
  }

  #flush() {
    this.#timer = this.#unsent.size > 0 ? setTimeout(() => this.#flush(), BATCH_MS) : 0;
    for (const [event, payload] of this.#unsent) {
      if (this.#isIn) this.#socket.emit(event, payload());
    }
    this.#unsent.clear();
  }
}
