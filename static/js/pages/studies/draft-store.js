/** A participant's unsent work, kept in the browser so that a reload or a night loses none. */
export class DraftStore {
  #prefix;
  #matters;
  /** @type {Map<string, unknown>} What storage had no room for lasts as long as the page. */
  #memory = new Map();

  /** @param {string | null} writer A preview has none, and keeps nothing. */
  constructor(writer) {
    this.#prefix = writer && hasStorage() ? `study:${writer}:` : null;
    this.#matters = writer !== null;
  }

  /** Whether closing the page would lose something. */
  get isAtRisk() {
    return this.#matters && this.#memory.size > 0;
  }

  /** @type {(key: string) => any} */
  get(key) {
    if (this.#memory.has(key) || !this.#prefix) return this.#memory.get(key) ?? null;
    return JSON.parse(localStorage.getItem(this.#prefix + key) ?? "null");
  }

  /** @type {(key: string, value: unknown) => void} */
  set(key, value) {
    this.#memory.set(key, value);
    if (!this.#prefix) return;
    try {
      localStorage.setItem(this.#prefix + key, JSON.stringify(value));
      this.#memory.delete(key);
    } catch {
      // The quota is used up.
    }
  }

  /** @param {string} key */
  delete(key) {
    this.#memory.delete(key);
    if (this.#prefix) localStorage.removeItem(this.#prefix + key);
  }

  clear() {
    this.#memory.clear();
    if (!this.#prefix) return;
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(this.#prefix)) localStorage.removeItem(key);
    }
  }
}

/** A browser that blocks cookies throws at any use of its storage. */
function hasStorage() {
  try {
    return localStorage !== null;
  } catch {
    return false;
  }
}
