/** @import { StoredInk } from "../model/board/types.js" */
import { Signal } from "../model/signal.js";
import { send } from "./http.js";

/** @typedef {{name: string, xml?: string, examples?: StoredInk[][]}} OwnShape */

/** A person's own shapes. The server keeps the owner's; a guest's last as long as the page. */
export class Library {
  changed = new Signal();
  /** @type {OwnShape[]} */
  entries = [];
  #isStored;

  /** @param {boolean} isStored */
  constructor(isStored) {
    this.#isStored = isStored;
  }

  /** What must go along with each request. */
  get carried() {
    return this.#isStored ? [] : this.entries;
  }

  async refresh() {
    if (this.#isStored) await this.#request("GET");
  }

  /**
   * @param {string} name
   * @param {StoredInk[][]} examples
   */
  teach(name, examples) {
    return this.#request("POST", { name, examples });
  }

  /** @param {File} file A shape's definition in XML. */
  async define(file) {
    // Enough to hold any definition, or to show that the file is too long for one.
    const bytes = new Uint8Array(await file.slice(0, 2 ** 16 + 1).arrayBuffer());
    const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    await this.#request("POST", { name: file.name, file: btoa(text) });
  }

  /** @param {string} name */
  remove(name) {
    return this.#request("DELETE", { name });
  }

  /**
   * @param {string} method
   * @param {object} [fields]
   */
  async #request(method, fields) {
    const json = fields && { ...fields, library: this.carried };
    this.entries = await send("/api/library", { method, json });
    this.changed.emit();
  }
}
