/** @import { DraftStore } from "./draft-store.js" */
import { Signal } from "../../model/signal.js";

/**
 * @typedef {object} Progress As the server has it.
 * @property {number} done
 * @property {string} state The study's, or "doubt" once another browser has drawn under this id.
 * @property {number} elsewhere How many trials that browser has added.
 * @property {string | null} code
 */

// After any other error the trial is kept, and sent again.
const FAULTS_OF_THE_TRIAL = ["invalid_request", "invalid_sample", "invalid_stroke", "too_large"];
const SIGNS_OF_OLD_NEWS = ["study_not_open", "out_of_order"];
const RETRY_MS = 1500;
const PATIENCE_MS = 30_000;

/** Sends finished trials in order, until the server has each. It stores a trial's number once. */
export class TrialOutbox {
  changed = new Signal();
  /** @type {Signal<string>} Why the trial to draw is not the one that the participant expects. */
  advised = new Signal();
  isOffline = false;
  #links;
  #drafts;
  #isSending = false;
  #isStale = false;

  /**
   * @param {{home: string, invitation: string}} links The participant's, and the study's.
   * @param {DraftStore} drafts
   * @param {Progress} progress
   */
  constructor(links, drafts, progress) {
    this.#links = links;
    this.#drafts = drafts;
    this.progress = progress;
    this.#forget(0, progress.done);
  }

  /** The number of the trial to draw, which runs ahead of the server's while it is away. */
  get next() {
    let number = this.progress.done;
    while (this.#drafts.get(`trial:${number}`)) number++;
    return number;
  }

  get unsent() {
    return this.next - this.progress.done;
  }

  /** @type {(number: number, trial: object) => void} */
  add(number, trial) {
    this.#drafts.set(`trial:${number}`, trial);
    this.#drafts.delete(`draft:${number}`);
    this.flush();
  }

  /** Ask how far they have come, since another tab or device may have gone on. */
  catchUp() {
    this.#isStale = true;
    this.flush();
  }

  async flush() {
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.unsent > 0 || this.#isStale || this.#isHeld) {
      this.isOffline = !(await this.#exchange().catch(() => false));
      this.changed.emit();
      if (this.isOffline || this.#isHeld) {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    this.#isSending = false;
  }

  get #isHeld() {
    return this.progress.state !== "open" && !this.progress.code;
  }

  /** @returns {Promise<boolean>} Whether the server could deal with it. */
  async #exchange() {
    const { done } = this.progress;
    const trial = this.#isStale || this.#isHeld ? null : this.#drafts.get(`trial:${done}`);
    const reply = await (trial
      ? this.#request(`trials/${done}`, "PUT", JSON.stringify(trial))
      : this.#request("progress", "GET"));
    if (!reply.error) {
      this.#acknowledge(reply, trial ? done + 1 : this.next);
    } else if (SIGNS_OF_OLD_NEWS.includes(reply.error.code)) {
      this.#isStale = true;
    } else if (reply.error.code === "not_found") {
      await this.#leave();
      return false;
    } else if (trial && FAULTS_OF_THE_TRIAL.includes(reply.error.code)) {
      this.#drafts.delete(`trial:${done}`);
      this.advised.emit(`Please draw this one again: ${reply.error.message}.`);
    } else {
      return false;
    }
    return true;
  }

  /** @type {(path: string, method: string, body?: string) => Promise<any>} */
  async #request(path, method, body) {
    const headers = { Accept: "application/json", "Content-Type": "application/json" };
    const signal = AbortSignal.timeout(PATIENCE_MS);
    return (await fetch(`${this.#links.home}/${path}`, { method, headers, body, signal })).json();
  }

  /** They have withdrawn only if the study is there. The server may just be on the wrong folder. */
  async #leave() {
    if ((await fetch(this.#links.invitation)).ok) this.#drafts.clear();
    location.reload();
  }

  /** @type {(progress: Progress, expected: number) => void} */
  #acknowledge(progress, expected) {
    if (!Number.isInteger(progress.done)) throw new Error("That is not the server's answer");
    if (progress.done > expected) this.advised.emit("You had gone further on another page.");
    this.#forget(this.progress.done, progress.done);
    this.progress = progress;
    this.#isStale = false;
  }

  /** @type {(from: number, to: number) => void} */
  #forget(from, to) {
    for (let number = from; number < to; number++) {
      for (const kind of ["trial", "draft"]) this.#drafts.delete(`${kind}:${number}`);
    }
  }
}
