/** @import { Ink, Press, Stroke } from "../../model/types.js" */
/** @import { Sketchpad } from "../sketchpad.js" */
import { newStroke } from "../../model/drawing.js";
import { Signal } from "../../model/signal.js";

/**
 * @typedef {Ink & {pointer_type: string}} DrawnStroke
 * @typedef {{strokes: DrawnStroke[], redone: {strokes: DrawnStroke[]}[], origin: number}} Draft
 *   Its strokes' times count from `origin`, the moment at which the attempt's first was begun.
 */

/** One trial on the pad: the attempt that shows, and those that were redone. */
export class Attempts {
  changed = new Signal();
  /** @type {Signal<string>} */
  advised = new Signal();
  /** @type {Draft} */
  draft = { strokes: [], redone: [], origin: 0 };
  #pad;
  #rules;
  #pressedAt = 0;

  /**
   * @param {Sketchpad} pad
   * @param {{oneStroke: boolean, devices: string[]}} rules
   */
  constructor(pad, rules) {
    this.#pad = pad;
    this.#rules = rules;
    pad.tool = (press) => this.#press(press);
    pad.drawing.changed.listen(({ kind, stroke }) => {
      // A stroke that was wiped in mid-air belongs to a trial that has passed.
      if (kind === "close" && pad.drawing.get(stroke.id)) this.#keep(stroke);
      if (kind !== "extend" && kind !== "update") this.changed.emit();
    });
  }

  get isReady() {
    return this.draft.strokes.length > 0 && !this.#pad.drawing.strokes.some(({ open }) => open);
  }

  /** @param {Draft | null} draft What was on the pad before a reload. */
  begin(draft) {
    this.draft = draft ?? { strokes: [], redone: [], origin: 0 };
    this.#wipe();
    for (const { pointer_type, ...ink } of this.draft.strokes) {
      this.#pad.drawing.add({ ...newStroke(pointer_type), ink, open: false });
    }
    this.changed.emit();
  }

  /** @param {Stroke} [spared] */
  redo(spared) {
    this.draft.redone.push({ strokes: this.draft.strokes });
    this.draft.strokes = [];
    this.#wipe(spared);
  }

  /** The trial as the server takes it. */
  finished() {
    const { width, height } = this.#pad.surface.element.getBoundingClientRect();
    const device = {
      pixel_ratio: devicePixelRatio,
      canvas_width: width,
      canvas_height: height,
      coalesced_events: "getCoalescedEvents" in PointerEvent.prototype,
    };
    return { strokes: this.draft.strokes, redone: this.draft.redone, device };
  }

  /** @param {Press} press */
  #press(press) {
    const { devices } = this.#rules;
    const hasPen = this.draft.strokes.some((stroke) => stroke.pointer_type === "pen");
    if (press.pointerType === "touch" && hasPen) return null; // the writer's palm
    const isAllowed = devices.includes(press.pointerType);
    this.advised.emit(isAllowed ? "" : `This study takes only ${devices.join(" or ")} input.`);
    this.#pressedAt = performance.timeOrigin + press.inkPoint.t;
    return isAllowed ? this.#pad.pen(press) : null;
  }

  /** @param {Stroke} stroke */
  #keep(stroke) {
    if (this.#rules.oneStroke && this.draft.strokes.length > 0) {
      this.redo(stroke);
      this.advised.emit("One stroke only, so this one has replaced the last.");
    }
    if (this.draft.strokes.length === 0) this.draft.origin = this.#pressedAt;
    const delay = this.#pressedAt - this.draft.origin;
    const t = stroke.ink.t.map((time) => Math.round((time + delay) * 1000) / 1000);
    this.draft.strokes.push({ ...stroke.ink, t, pointer_type: stroke.pointerType });
  }

  /** @param {Stroke} [spared] */
  #wipe(spared) {
    const { drawing } = this.#pad;
    for (const stroke of drawing.strokes) if (stroke !== spared) drawing.remove(stroke);
  }
}
