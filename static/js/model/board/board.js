/** @import { Action, Change, Difference, Entry, Item } from "./types.js" */
import { newId } from "../id.js";
import { Signal } from "../signal.js";

/** @typedef {{change: Change, rank: number, author: string | null}} RankedChange No author until stored. */

// Changes that the server has not numbered yet come after all that it has.
const UNNUMBERED = 2 ** 40;

/**
 * A board is a log of changes. An item is what was added, with each edit that is not undone laid
 * over it in order. So all who hold the same log see the same board, and an undo takes away one
 * change and leaves everyone else's.
 */
export class Board {
  /** @type {Signal<Difference[]>} */
  changed = new Signal();
  /** @type {Signal<Change>} Each change made here, for whatever stores it. */
  committed = new Signal();
  /** The `seq` up to which the log is complete. */
  head = 0;
  /** @type {string | null} Whose changes undo reaches. */
  author = null;
  /** @type {Map<string, RankedChange>} */
  #changes = new Map();
  /** @type {Map<string, RankedChange[]>} By item, the changes that add or edit it. */
  #histories = new Map();
  /** @type {Map<string, RankedChange[]>} By change, the changes that undo or redo it. */
  #reversals = new Map();
  /** @type {Map<string, Item>} */
  #items = new Map();
  /** @type {Item[] | null} */
  #ordered = null;
  #unnumbered = UNNUMBERED;

  /** Every item that is not erased, bottom first. Tidied strokes are among them. */
  get items() {
    if (this.#ordered) return this.#ordered;
    const added = this.#inOrder().flatMap(({ change }) => change.add ?? []);
    // Nothing stops a guest's program from adding an id again.
    const ids = new Set(added.map(({ id }) => id));
    this.#ordered = [...ids].flatMap((id) => this.#items.get(id) ?? []);
    return this.#ordered;
  }

  /** @param {string | null | undefined} id */
  get(id) {
    return id ? this.#items.get(id) : undefined;
  }

  /** @param {Action} action One step of undo. */
  commit(action) {
    const edits = Object.keys(action.edit ?? {}).length;
    if (!(action.add?.length || edits || action.undo || action.redo)) return;
    const change = { version: /** @type {const} */ (1), id: newId(), ...action };
    this.assume([change]);
    this.committed.emit(change);
  }

  /** @param {Change[]} changes Shown at once, ahead of the server's word. */
  assume(changes) {
    const unknown = changes.filter(({ id }) => !this.#changes.has(id));
    this.#refresh(unknown.flatMap((change) => this.#write(change, this.#unnumbered++, null)));
  }

  /** @param {Entry[]} entries From the server, in order. Any after a gap are ignored. */
  receive(entries) {
    const touched = entries.flatMap(({ seq, author, change }) => {
      if (seq !== this.head + 1) return [];
      this.head = seq;
      return this.#write(change, seq, author);
    });
    this.#refresh(touched);
  }

  /** @param {Change} change One that was assumed, and that the server has refused. */
  retract(change) {
    if (this.#changes.delete(change.id)) this.#refresh(this.#itemsOf(change));
  }

  /** Forget the whole log, as a replay does to go back. */
  reset() {
    const ids = [...this.#items.keys()];
    for (const known of [this.#changes, this.#histories, this.#reversals]) known.clear();
    this.head = 0;
    this.#refresh(ids);
  }

  /** The author's changes that can be undone and redone, the next one last. */
  get steps() {
    /** @type {{done: string[], undone: string[]}} */
    const { done, undone } = { done: [], undone: [] };
    for (const { change, author } of this.#inOrder()) {
      if (author !== null && author !== this.author) continue;
      if (change.undo) transfer(change.undo, done, undone);
      else if (change.redo) transfer(change.redo, undone, done);
      else {
        done.push(change.id);
        undone.length = 0;
      }
    }
    return { done, undone };
  }

  undo() {
    this.commit({ undo: this.steps.done.at(-1) });
  }

  redo() {
    this.commit({ redo: this.steps.undone.at(-1) });
  }

  /**
   * @param {Change} change
   * @param {number} rank
   * @param {string | null} author
   * @returns {string[]} The items that it may alter.
   */
  #write(change, rank, author) {
    const known = this.#changes.get(change.id);
    const ranked = Object.assign(known ?? { change }, { rank, author });
    this.#changes.set(change.id, ranked);
    const [target, items] = [change.undo ?? change.redo, this.#itemsOf(change)];
    if (known) return items;
    if (target) append(this.#reversals, target, ranked);
    else for (const id of items) append(this.#histories, id, ranked);
    return items;
  }

  /** @param {Change} change */
  #itemsOf(change) {
    const target = change.undo ?? change.redo;
    const { add = [], edit = {} } = (target ? this.#changes.get(target)?.change : change) ?? {};
    return [...add.map(({ id }) => id), ...Object.keys(edit)];
  }

  /** @param {string[]} ids */
  #refresh(ids) {
    const differences = [...new Set(ids)].flatMap((id) => {
      const [before, after] = [this.#items.get(id), this.#fold(id)];
      if (isSame(before, after)) return [];
      if (after) this.#items.set(id, after);
      else this.#items.delete(id);
      return [{ before, after }];
    });
    this.#ordered = null;
    this.changed.emit(differences);
  }

  /** @param {string} id */
  #fold(id) {
    /** @type {Item | undefined} */
    let item;
    for (const { change } of this.#inOrder(this.#histories.get(id) ?? [])) {
      const edit = change.edit?.[id];
      if (this.#inOrder(this.#reversals.get(change.id) ?? []).at(-1)?.change.undo) {
        if (item?.kind === "stroke" && edit?.into) item = { ...item, kept: true };
      } else {
        item ??= addedBy(change).get(id);
        if (item && edit) item = { ...item, ...edit };
      }
    }
    return item?.erased ? undefined : item;
  }

  /** @param {Iterable<RankedChange>} changes */
  #inOrder(changes = this.#changes.values()) {
    return [...changes]
      .filter(({ change }) => this.#changes.has(change.id))
      .sort((first, second) => first.rank - second.rank);
  }
}

/** @type {WeakMap<Change, Map<string, Item>>} */
const additions = new WeakMap();

/** @param {Change} change An import adds thousands of items, and each is looked up. */
function addedBy(change) {
  const byId = additions.get(change) ?? new Map(change.add?.map((item) => [item.id, item]));
  additions.set(change, byId);
  return byId;
}

/** @type {(lists: Map<string, RankedChange[]>, key: string, ranked: RankedChange) => void} */
function append(lists, key, ranked) {
  if (!lists.get(key)?.push(ranked)) lists.set(key, [ranked]);
}

/** @type {(id: string, from: string[], to: string[]) => void} */
function transfer(id, from, to) {
  const index = from.lastIndexOf(id);
  if (index >= 0) to.push(...from.splice(index, 1));
}

/** @type {(first?: Record<string, unknown>, second?: Record<string, unknown>) => boolean} */
function isSame(first, second) {
  if (!first || !second || first === second) return first === second;
  return Object.keys({ ...first, ...second }).every((key) => first[key] === second[key]);
}
