/** @import { Proposal } from "../../model/board/tidy-request.js" */
/** @import { Item, ShapeItem, StrokeItem } from "../../model/board/types.js" */
/** @import { BoardPad } from "./pad.js" */
import { tidying } from "../../model/board/actions.js";
import { byZoom, overlapped, TidyRequest } from "../../model/board/tidy-request.js";

// How long after a stroke the page is read. Automatic tidying waits longer, for the next letter.
const SUGGEST_MS = 200;
const AUTO_MS = 650;
// New ink can show that these last few strokes, tidied automatically, began a word.
const SECOND_LOOK = 3;

/** Decides when ink is read as a page, and what becomes of the answer. */
export class Tidier {
  /** @type {string} "off", "rest" or "auto". */
  mode = "rest";
  #board;
  #editor;
  #ask;
  /** @type {string[]} Strokes drawn here since the page was last read. */
  #fresh = [];
  /** @type {string[]} */
  #lastRead = [];
  #timer = 0;
  /** @type {{stroke: StrokeItem, proposal?: Proposal} | null} */
  #rest = null;
  /** @type {Proposal | null} */
  #suggested = null;

  /**
   * @param {BoardPad} pad
   * @param {(request: object) => Promise<any>} ask Puts a request to the server.
   */
  constructor({ board, editor, drawing, pen }, ask) {
    this.#board = board;
    this.#editor = editor;
    this.#ask = ask;
    pen.rested.listen((stroke) => this.#rested(stroke));
    pen.lifted.listen((stroke) => this.#lifted(stroke));
    drawing.changed.listen(({ kind, stroke }) => {
      if (stroke.open && kind === "add") clearTimeout(this.#timer);
      if (stroke.open && kind === "remove") this.catchUp();
    });
  }

  /**
   * Tidy the ink among some items, as one step of undo.
   * @param {Item[]} items
   * @returns {Promise<number>} How many shapes it made.
   */
  async tidy(items) {
    const strokes = items.filter((item) => item.kind === "stroke").filter(({ into }) => !into);
    /** @type {Proposal} */
    const all = { shapes: [], dissolved: [], rejoined: {}, basis: [] };
    for (const group of byZoom(strokes)) {
      const { shapes, dissolved, rejoined, basis } = await this.#propose(
        group,
        "request",
        strokes.length === 1,
      );
      const clashing = overlapped(shapes, all.shapes);
      all.shapes = all.shapes.concat(shapes.filter((shape) => !clashing.includes(shape)));
      all.dissolved = all.dissolved.concat(overlapped(dissolved, all.shapes));
      all.basis = all.basis.concat(basis);
      Object.assign(all.rejoined, rejoined);
    }
    if (!this.#apply(all)) throw new Error("the ink changed meanwhile; try again");
    return all.shapes.length;
  }

  /** @param {ShapeItem} shape The suggestion, perhaps with another of its figures first. */
  accept(shape) {
    const suggested = this.#suggested;
    if (!suggested) return;
    const dissolved = overlapped(suggested.dissolved, [shape]);
    // Connectors were brought to the first reading's outline, and would miss another's.
    const rejoined = shape.by === "hand" ? {} : suggested.rejoined;
    this.#apply({ shapes: [shape], dissolved, rejoined, basis: suggested.basis });
  }

  /** Read what is still unread, as when the connection returns. */
  catchUp() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#readFresh(), this.mode === "auto" ? AUTO_MS : SUGGEST_MS);
  }

  /** @param {StrokeItem | null} stroke */
  async #rested(stroke) {
    /** @type {{stroke: StrokeItem, proposal?: Proposal} | null} */
    const rest = stroke && this.mode !== "off" ? { stroke } : null;
    this.#rest = rest;
    this.#editor.set({ snap: null });
    if (!rest) return;
    // Without the server, the ink simply stays.
    rest.proposal = await this.#propose([rest.stroke], "request", true).catch(() => undefined);
    if (this.#rest !== rest) return;
    if (this.#board.get(rest.stroke.id)) this.#settleRest();
    else this.#editor.set({ snap: rest.proposal?.shapes[0] ?? null });
  }

  /** @param {StrokeItem} stroke */
  #lifted({ id }) {
    this.#fresh = this.mode === "auto" ? [...this.#fresh, id] : [id];
    if (this.#rest?.proposal) this.#settleRest();
    this.catchUp();
  }

  #settleRest() {
    const { stroke, proposal } = this.#rest ?? {};
    this.#rest = null;
    if (proposal)
      this.#apply({ ...proposal, basis: proposal.basis.filter((one) => one !== stroke) });
    this.#editor.set({ snap: null });
  }

  async #readFresh() {
    const [fresh, isAuto] = [this.#fresh, this.mode === "auto"];
    const focus = this.#undecided(isAuto ? [...this.#lastRead, ...fresh] : fresh.slice(-1));
    if (fresh.length === 0 || focus.length === 0) return;
    try {
      for (const group of byZoom(focus)) {
        const proposal = await this.#propose(group, isAuto ? "auto" : "request", false);
        if (fresh !== this.#fresh) return; // More ink has come, and all will be read together.
        if (isAuto && !this.#apply(proposal)) return this.catchUp();
        this.#suggest(isAuto ? { ...proposal, shapes: [] } : proposal, fresh[fresh.length - 1]);
      }
      this.#lastRead = [...this.#lastRead, ...fresh].slice(-SECOND_LOOK);
      this.#fresh = [];
    } catch {
      // The strokes stay fresh, and are read when the connection returns.
    }
  }

  /** @param {string[]} ids */
  #undecided(ids) {
    return ids.flatMap((id) => {
      const stroke = this.#board.get(id);
      if (stroke?.kind !== "stroke" || stroke.kept) return [];
      const shape = this.#board.get(stroke.into);
      return shape?.kind === "shape" && shape.by !== "auto" ? [] : [stroke];
    });
  }

  /**
   * @param {Proposal} proposal
   * @param {string} id
   */
  #suggest(proposal, id) {
    if (this.#editor.latest !== id) return;
    this.#suggested = proposal;
    this.#editor.set({
      suggestion: proposal.shapes.find(({ strokes }) => strokes.includes(id)) ?? null,
    });
  }

  /**
   * @param {StrokeItem[]} focus
   * @param {ShapeItem["by"]} by
   * @param {boolean} insist
   */
  async #propose(focus, by, insist) {
    const request = new TidyRequest(this.#board, focus);
    return request.proposal(await this.#ask({ ...request.body, insist }), by);
  }

  /** @param {Proposal} proposal It is dropped if anything it rests on has changed since. */
  #apply({ shapes, dissolved, rejoined, basis }) {
    const isCurrent = basis.every((item) => this.#board.get(item.id) === item);
    const { add, edit } = tidying(this.#board, shapes, dissolved);
    if (isCurrent) this.#board.commit({ add, edit: { ...rejoined, ...edit } });
    return isCurrent;
  }
}
