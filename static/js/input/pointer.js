/** The one place where DOM pointer events become plain records. */
/** @import { Gesture, InkPoint, Tool } from "../model/types.js" */
/** @import { Viewport } from "../model/viewport.js" */

/** @typedef {{pointerId: number, pointerType: string, gesture: Gesture, last: InkPoint}} ActivePointer */
/** @typedef {{cancel: (pointerType: string) => void, end: () => void}} Pointers */

/**
 * Give each press on `element` to `tool`. One pointer owns a gesture until it lifts.
 * @param {HTMLElement} element
 * @param {Viewport} viewport
 * @param {Tool} tool
 * @returns {Pointers} Ways to close the gesture in progress before its pointer lifts.
 */
export function trackPointers(element, viewport, tool) {
  /** @type {ActivePointer | null} */
  let owner = null;

  /** @param {PointerEvent[]} events */
  const read = (events) => {
    const frame = element.getBoundingClientRect();
    return events.map((event) => sampleOf(event, frame, viewport));
  };

  /** @param {"end" | "cancel"} outcome */
  const release = (outcome) => {
    const gesture = owner?.gesture;
    owner = null;
    gesture?.[outcome]();
  };

  element.addEventListener("pointerdown", (event) => {
    const { pointerId, pointerType, buttons } = event;
    // A touch that was down before the pen is the writer's palm.
    if (owner?.pointerType === "touch" && pointerType === "pen") release("cancel");
    if (owner) return;
    const [inkPoint] = read([event]);
    const gesture = tool({ pointerType, buttons, inkPoint });
    if (!gesture) return;
    owner = { pointerId, pointerType, gesture, last: inkPoint };
    element.setPointerCapture(pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    if (event.pointerId !== owner?.pointerId) return;
    // The method is missing on plain HTTP, and some browsers return an empty list.
    const coalesced = event.getCoalescedEvents?.() ?? [];
    const inkPoints = read(coalesced.length > 0 ? coalesced : [event]);
    owner.last = inkPoints[inkPoints.length - 1];
    owner.gesture.move(inkPoints);
  });

  element.addEventListener("pointerup", (event) => {
    if (event.pointerId !== owner?.pointerId) return;
    // Pressure is always 0 on release, so only a new position is worth keeping.
    const [{ x, y, t }] = read([event]);
    if (x !== owner.last.x || y !== owner.last.y) owner.gesture.move([{ ...owner.last, x, y, t }]);
    release("end");
  });

  element.addEventListener("pointercancel", (event) => {
    if (event.pointerId === owner?.pointerId) release("cancel");
  });

  // Without this, a release that the page never sees would leave the stroke open for ever.
  element.addEventListener("lostpointercapture", (event) => {
    if (event.pointerId === owner?.pointerId) release("end");
  });

  // iPad's Scribble swallows quick strokes unless touchmove is prevented.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault());

  return {
    cancel: (pointerType) => owner?.pointerType === pointerType && release("cancel"),
    end: () => release("end"),
  };
}

/**
 * @param {PointerEvent} event
 * @param {DOMRect} frame
 * @param {Viewport} viewport
 * @returns {InkPoint}
 */
function sampleOf(event, frame, viewport) {
  const [x, y] = viewport.toWorld([event.clientX - frame.left, event.clientY - frame.top]);
  return {
    x,
    y,
    t: event.timeStamp,
    pressure: event.pressure,
    tilt_x: event.tiltX,
    tilt_y: event.tiltY,
  };
}
