/** @import { Action, Change, Difference, Entry, Item } from "./types.js" */
/** @import { Box } from "../types.js" */
import { newId } from "../id.js";
import { memo } from "../memo.js";
import { Signal } from "../signal.js";
import { Grid } from "./grid.js";
import { extentOf } from "./items.js";
import { Steps } from "./steps.js";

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
  #grid = new Grid(extentOf);
  /** @type {Steps | null} */
  #steps = null;
  /** @type {Set<string>} The changes that the server has not numbered, oldest first. */
  #assumed = new Set();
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

  get isEmpty() {
    return this.#items.size === 0;
  }

  /** @param {Box} box The items whose paint may reach into it, in no order. */
  meeting(box) {
    return this.#grid.meeting(box);
  }

  /**
   * @template {Item} T
   * @param {Iterable<T>} items Some of the board's.
   * @returns {T[]} Bottom first.
   */
  stacked(items) {
    return [...items]
      .map((item) => ({ item, ...this.#addition(item.id) }))
      .sort((first, second) => first.rank - second.rank || first.index - second.index)
      .map(({ item }) => item);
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
    this.#assumed.delete(change.id);
    this.#steps = null;
    if (this.#changes.delete(change.id)) this.#refresh(this.#itemsOf(change));
  }

  /** Forget the whole log, as a replay does to go back. */
  reset() {
    const ids = [...this.#items.keys()];
    for (const known of [this.#changes, this.#histories, this.#reversals]) known.clear();
    this.#assumed.clear();
    this.#steps = null;
    this.head = 0;
    this.#refresh(ids);
  }

  /** The author's changes that can be undone and redone, the next one last. */
  get steps() {
    if (this.#steps?.author === this.author) return this.#steps;
    this.#steps = new Steps(this.author);
    for (const { change, author } of this.#inOrder()) {
      if (author === null || author === this.author) this.#steps.take(change);
    }
    return this.#steps;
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
    this.#keepSteps(change, author);
    const ranked = Object.assign(known ?? { change }, { rank, author });
    this.#changes.set(change.id, ranked);
    const [target, items] = [change.undo ?? change.redo, this.#itemsOf(change)];
    if (known) return items;
    if (target) append(this.#reversals, target, ranked);
    else for (const id of items) append(this.#histories, id, ranked);
    return items;
  }

  /**
   * The steps are worked out afresh only when the author's changes come in a new order.
   * @param {Change} change
   * @param {string | null} author
   */
  #keepSteps(change, author) {
    const [oldest] = this.#assumed;
    if (author === null) {
      this.#assumed.add(change.id);
      this.#steps?.take(change);
    } else if (this.#assumed.delete(change.id)) {
      if (change.id !== oldest || author !== this.#steps?.author) this.#steps = null;
    } else if (author === this.#steps?.author) {
      if (oldest) this.#steps = null;
      else this.#steps.take(change);
    }
  }

  /** @param {string} id Where in the log an item was first added. */
  #addition(id) {
    let first = { rank: Infinity, index: 0 };
    for (const { change, rank } of this.#histories.get(id) ?? []) {
      const index = placesIn(change).get(id);
      if (index !== undefined && rank < first.rank && this.#changes.has(change.id))
        first = { rank, index };
    }
    return first;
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
      if (before) this.#grid.delete(before);
      if (after) this.#grid.add(after);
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
        item ??= change.add?.[placesIn(change).get(id) ?? -1];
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

/** @type {(change: Change) => Map<string, number>} An import adds thousands, each looked up. */
const placesIn = memo(({ add = [] }) => new Map(add.map(({ id }, index) => [id, index])));

/** @type {(lists: Map<string, RankedChange[]>, key: string, ranked: RankedChange) => void} */
function append(lists, key, ranked) {
  if (!lists.get(key)?.push(ranked)) lists.set(key, [ranked]);
}

/** @type {(first?: Record<string, unknown>, second?: Record<string, unknown>) => boolean} */
function isSame(first, second) {
  if (!first || !second || first === second) return first === second;
  return Object.keys({ ...first, ...second }).every((key) => first[key] === second[key]);
}
