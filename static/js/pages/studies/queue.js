/** @import { Task, Verdict } from "./marking.js" */
import { send } from "../../net/http.js";

/** A labeller's samples, most doubtful first, fetched a batch at a time. */
export class Queue {
  /** @type {Task[]} Those behind `#position` stay, for going back. */
  #tasks = [];
  #position = -1;
  #cursor = { certainty: 0, id: 0 };
  #home;
  waiting = 0;

  /** @param {string} home */
  constructor(home) {
    this.#home = home;
  }

  /** @returns {Task | undefined} */
  get task() {
    return this.#tasks[this.#position];
  }

  get canGoBack() {
    return this.#position > 0;
  }

  /** @param {string | null} firstId A sample to see before the queue's own. */
  async start(firstId) {
    if (firstId) {
      const url = `${this.#home}/samples/${encodeURIComponent(firstId)}`;
      this.#tasks.push(await send(url, { method: "GET" }));
    }
    await this.#fetch();
    this.#position = 0;
  }

  async forward() {
    if (this.#position + 1 >= this.#tasks.length) await this.#fetch();
    this.#position = Math.min(this.#position + 1, this.#tasks.length);
  }

  back() {
    if (this.canGoBack) this.#position--;
  }

  /** @type {(task: Task, verdicts: Verdict[]) => Promise<void>} */
  async accept(task, verdicts) {
    const json = structuredClone(verdicts);
    await send(`${this.#home}/samples/${task.id}`, { method: "PUT", json });
    for (const [number, stroke] of task.strokes.entries()) stroke.label = json[number];
    await this.#done(task);
  }

  /** @param {Task} task */
  async toggleExclusion(task) {
    await send(`${this.#home}/samples/${task.id}/excluded`, {
      method: "PUT",
      json: !task.excluded,
    });
    task.excluded = !task.excluded;
    if (task.excluded) await this.#done(task);
  }

  /** @param {Task} task */
  async #done(task) {
    if (task.waiting) this.waiting--;
    task.waiting = false;
    await this.forward();
  }

  async #fetch() {
    const url = `${this.#home}/queue?certainty=${this.#cursor.certainty}&after=${this.#cursor.id}`;
    /** @type {{tasks: Task[], waiting: number}} */
    const { tasks, waiting } = await send(url, { method: "GET" });
    this.waiting = waiting;
    this.#cursor = tasks.at(-1) ?? this.#cursor;
    this.#tasks.push(...tasks.filter(({ id }) => id !== this.#tasks[0]?.id));
  }
}
