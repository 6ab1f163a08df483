/** @import { Point } from "../model/types.js" */
/** @import { Viewport } from "../model/viewport.js" */
/** @import { Pointers } from "./pointer.js" */
import { Signal } from "../model/signal.js";

const MIDDLE_BUTTON = 4;
const PALM_SIZE = 80; // pixels across; a fingertip reports about half of this at most
const PALM_MS = 400; // A touch this soon after the pen lifts is the writing hand.
const SLIP = 10; // A resting hand creeps this many pixels without moving the board.
const PINCH_MS = 500; // A finger that has drawn for longer is not beginning a pinch.
const WHEEL_LINE = 16;

/** Decides which pointers move the view, which are palms, and which reach the tool. */
export class Navigation {
  /** The first pen of the page has come near. */
  penSeen = new Signal();
  fingersDraw = true;
  /** Whether every pointer pans, as with the hand tool. */
  panning = false;
  #element;
  #viewport;
  #pointers;
  /** @type {Map<number, Point>} Where each finger or panning pointer is. */
  #held = new Map();
  /** @type {{world: Point, screen: Point, spread: number, scale: number, slip: number} | null} */
  #grip = null;
  /** @type {{at: Point, time: number}} Where and when the first finger landed. */
  #landing = { at: [0, 0], time: 0 };
  #pen = { seen: false, down: false, liftedAt: -Infinity };

  /**
   * @param {HTMLElement} element
   * @param {Viewport} viewport
   * @param {Pointers} pointers
   */
  constructor(element, viewport, pointers) {
    this.#element = element;
    this.#viewport = viewport;
    this.#pointers = pointers;
    // In the capture phase, so that a pointer can be kept from the tool.
    element.addEventListener("pointerdown", (event) => this.#press(event), { capture: true });
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", (event) => this.#release(event));
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const isTouch = event.pointerType === "touch";
    if (event.pointerType === "pen") {
      this.#notePen();
      this.#pen.down = true;
      // Whatever is touching the glass now is the writing hand.
      this.#held.clear();
      this.#grip = null;
    }
    if (isTouch && this.#isPalm(event)) return event.stopImmediatePropagation();
    if (isTouch && this.#isFingerDrawing(event)) return event.stopImmediatePropagation();
    if (this.#held.size === 0) this.#landing = { at: this.#at(event), time: event.timeStamp };
    const pans = this.panning || (event.buttons & MIDDLE_BUTTON) > 0;
    if (isTouch || pans) this.#held.set(event.pointerId, this.#at(event));
    if (!pans && !(isTouch && (this.#held.size > 1 || !this.fingersDraw))) return;
    event.stopImmediatePropagation();
    this.#pointers.cancel("touch"); // The first finger of a pinch has begun a stroke.
    this.#takeGrip(isTouch ? SLIP : 0);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerType === "pen") this.#notePen();
    if (!this.#held.has(event.pointerId)) return;
    this.#held.set(event.pointerId, this.#at(event));
    if (event.pointerType === "touch" && isBroad(event)) {
      this.#pointers.cancel("touch"); // A palm often lands on its edge, and then spreads.
      return this.#release(event);
    }
    const [grip, { screen, spread }] = [this.#grip, this.#hand()];
    if (!grip) return;
    const travel = Math.hypot(screen[0] - grip.screen[0], screen[1] - grip.screen[1]);
    if (travel + Math.abs(spread - grip.spread) < grip.slip) return;
    grip.slip = 0;
    this.#viewport.place(grip.world, screen, grip.scale * (grip.spread ? spread / grip.spread : 1));
  }

  /** @param {PointerEvent} event */
  #release({ pointerId, pointerType }) {
    if (pointerType === "pen") this.#pen = { seen: true, down: false, liftedAt: performance.now() };
    if (!this.#held.delete(pointerId) || !this.#grip) return;
    if (this.#held.size > 0) this.#takeGrip(SLIP);
    else this.#grip = null;
  }

  /** @param {WheelEvent} event A trackpad's pinch arrives as the wheel with Control. */
  #wheel(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE;
    const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
    const [x, y] = this.#at(event);
    if (event.ctrlKey || event.metaKey) {
      return this.#viewport.zoom(Math.exp(-Math.max(-25, Math.min(25, dy)) / 100), [x, y]);
    }
    const sideways = event.shiftKey && dx === 0;
    this.#viewport.place(this.#viewport.toWorld([x, y]), sideways ? [x - dy, y] : [x - dx, y - dy]);
  }

  #notePen() {
    if (this.#pen.seen) return;
    this.#pen.seen = true;
    this.penSeen.emit();
  }

  /** @param {PointerEvent} event */
  #isPalm(event) {
    return this.#pen.down || performance.now() - this.#pen.liftedAt < PALM_MS || isBroad(event);
  }

  /** @param {PointerEvent} event A stray touch must not cost a stroke that is well under way. */
  #isFingerDrawing({ timeStamp }) {
    if (this.#grip || this.#held.size === 0) return false;
    const [{ screen }, { at, time }] = [this.#hand(), this.#landing];
    return (
      timeStamp - time > PINCH_MS && Math.hypot(screen[0] - at[0], screen[1] - at[1]) > 4 * SLIP
    );
  }

  /** @param {number} slip */
  #takeGrip(slip) {
    const hand = this.#hand();
    const { scale } = this.#viewport;
    this.#grip = { ...hand, world: this.#viewport.toWorld(hand.screen), scale, slip };
  }

  /** @returns {{screen: Point, spread: number}} */
  #hand() {
    const [first, second = first] = this.#held.values();
    const spread = Math.hypot(first[0] - second[0], first[1] - second[1]);
    return { screen: [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2], spread };
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  #at({ clientX, clientY }) {
    const { left, top } = this.#element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
}

/** @param {PointerEvent} event */
const isBroad = ({ width, height }) => Math.max(width, height) > PALM_SIZE;
