/** @import { Point, View } from "../types.js" */
/** @import { Viewport } from "../viewport.js" */
/** @import { Board } from "./board.js" */
/** @import { Replacement } from "./proposals.js" */
/** @import { Edits, Item, ShapeItem } from "./types.js" */
import { Signal } from "../signal.js";
import { isShown } from "./items.js";

/** @typedef {{kind: "lasso" | "eraser", points: Point[]}} Trail */

/** One person's passing state at a board. None of it is stored or shared. */
export class EditorState {
  /** @type {Signal<Partial<EditorState>>} */
  changed = new Signal();
  /** @type {View} */
  view = "tidied";
  /** The width is in the screen's pixels, so a pen feels the same at any zoom. */
  pen = { color: "black", width: 3 };
  /** @type {string[]} */
  selection = [];
  /** @type {Edits} What the gesture in progress would change. */
  draft = {};
  /** @type {Trail | null} */
  trail = null;
  /** @type {string | null} The stroke drawn last, whose reading is on show. */
  latest = null;
  /** @type {ShapeItem | null | undefined} What it would be tidied into; unset until known. */
  suggestion = undefined;
  /** @type {Replacement | null} What the open stroke has snapped to under a resting pen. */
  snap = null;

  /**
   * @param {Board} board
   * @param {Viewport} viewport
   */
  constructor(board, viewport) {
    this.board = board;
    this.viewport = viewport;
  }

  /** @param {Partial<EditorState>} fields */
  set(fields) {
    Object.assign(this, fields);
    this.changed.emit(fields);
  }

  get shown() {
    return this.board.items.filter((item) => isShown(item, this.view));
  }

  /** The selected items, bottom first. A stroke that has been tidied is found as its shape. */
  get selected() {
    if (this.selection.length === 0) return [];
    const ids = new Set(this.selection);
    for (const item of this.selection.map((id) => this.board.get(id))) {
      if (item?.kind === "stroke" && item.into) ids.add(item.into);
      if (item?.kind === "shape") for (const id of item.strokes) ids.add(id);
    }
    const items = [...ids].flatMap((id) => this.board.get(id) ?? []);
    return this.board.stacked(items.filter((item) => isShown(item, this.view)));
  }

  /** What the card speaks of: the one selected item, or else the stroke drawn last. */
  get subject() {
    const { selected } = this;
    return selected.length === 1 ? selected[0] : this.board.get(this.latest);
  }

  /** @param {Item[]} items */
  select(items) {
    const ids = items.flatMap((item) => [item.id, ...(item.kind === "shape" ? item.strokes : [])]);
    this.set({ selection: ids, latest: null });
  }

  /**
   * @param {Item} item
   * @returns {Item} As the gesture in progress would leave it.
   */
  drafted(item) {
    return this.draft[item.id] ? { ...item, ...this.draft[item.id] } : item;
  }

  /** Make the draft a change. */
  settle() {
    this.board.commit({ edit: this.draft });
    this.abandon();
  }

  abandon() {
    this.set({ draft: {}, trail: null });
  }
}
