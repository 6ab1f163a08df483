/** @import { Keepsake } from "./keepsake.js" */
import { Signal } from "../../model/signal.js";

/** @typedef {{done: number, state: string, code: string | null}} Progress As the server has it. */

// After any other error the trial is kept, and sent again.
const FAULTS_OF_THE_TRIAL = ["invalid_request", "invalid_sample", "invalid_stroke", "too_large"];
const RETRY_MS = 1500;
const PATIENCE_MS = 30_000;

/** Sends finished trials in order, until the server has each. It stores a trial's number once. */
export class Outbox {
  changed = new Signal();
  /** @type {Signal<string>} The server can never take a trial, so it must be drawn again. */
  refused = new Signal();
  isOffline = false;
  #home;
  #kept;
  #isSending = false;

  /**
   * @param {string} home
   * @param {Keepsake} kept
   * @param {Progress} progress
   */
  constructor(home, kept, progress) {
    this.#home = home;
    this.#kept = kept;
    this.progress = progress;
    this.#acknowledge(progress, 0);
  }

  /** The number of the trial to draw, which runs ahead of the server's while it is away. */
  get next() {
    let number = this.progress.done;
    while (this.#kept.get(`trial:${number}`)) number++;
    return number;
  }

  /** @type {(number: number, trial: object) => void} */
  add(number, trial) {
    this.#kept.set(`trial:${number}`, trial);
    this.flush();
  }

  async flush() {
    if (this.#isSending) return;
    this.#isSending = true;
    while (
      this.next > this.progress.done ||
      (this.progress.state !== "open" && !this.progress.code)
    ) {
      this.isOffline = !(await this.#exchange().catch(() => false));
      this.changed.emit();
      if (this.isOffline || this.progress.state !== "open") {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    this.#isSending = false;
  }

  /** @returns {Promise<boolean>} Whether the server could deal with it. */
  async #exchange() {
    const { done, state } = this.progress;
    const response = await (state === "open"
      ? this.#request(`trials/${done}`, "PUT", JSON.stringify(this.#kept.get(`trial:${done}`)))
      : this.#request("progress", "GET"));
    const reply = await response.json();
    if (response.ok) {
      this.#acknowledge(reply, done);
    } else if (reply.error.code === "study_not_open") {
      this.#acknowledge(await (await this.#request("progress", "GET")).json(), done);
    } else if (reply.error.code === "not_found") {
      this.#kept.clear(); // They have withdrawn on another page.
      location.reload();
    } else if (FAULTS_OF_THE_TRIAL.includes(reply.error.code)) {
      this.#kept.delete(`trial:${done}`);
      this.refused.emit(reply.error.message);
    } else {
      return false;
    }
    return true;
  }

  /** @type {(path: string, method: string, body?: string) => Promise<Response>} */
  #request(path, method, body) {
    const headers = { Accept: "application/json", "Content-Type": "application/json" };
    const signal = AbortSignal.timeout(PATIENCE_MS);
    return fetch(`${this.#home}/${path}`, { method, headers, body, signal });
  }

  /** @type {(progress: Progress, from: number) => void} */
  #acknowledge(progress, from) {
    if (!Number.isInteger(progress.done)) throw new Error("That is not the server's answer");
    this.progress = progress;
    for (let number = from; number < progress.done; number++) this.#kept.delete(`trial:${number}`);
  }
}
