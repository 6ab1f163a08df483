/** @import { Drawing } from "../model/drawing.js" */
/** @import { Sample, Tool } from "../model/types.js" */
import { newStroke } from "../model/drawing.js";

const PRIMARY_BUTTON = 1;

/**
 * The tool that adds ink. A stroke's times count from its own first sample.
 * @param {Drawing} drawing
 * @param {number} maxPoints The server's limit. A longer gesture goes on as a new stroke.
 * @param {() => void} [ended] Called after each stroke has closed.
 * @returns {Tool}
 */
export function penTool(drawing, maxPoints, ended) {
  return ({ pointerType, buttons, sample }) => {
    if (!(buttons & PRIMARY_BUTTON)) return null;
    const begin = (/** @type {Sample} */ first) => {
      const stroke = newStroke(pointerType);
      drawing.add(stroke);
      drawing.extend(stroke, [recorded(first, first.t)]);
      return { stroke, origin: first.t };
    };
    let { stroke, origin } = begin(sample);

    const end = () => {
      drawing.close(stroke);
      ended?.();
    };

    /** @param {Sample[]} samples */
    const move = (samples) => {
      const room = maxPoints - stroke.ink.x.length;
      const fitting = samples.slice(0, room).map((next) => recorded(next, origin));
      drawing.extend(stroke, fitting);
      if (samples.length <= room) return;
      end();
      ({ stroke, origin } = begin(samples[room]));
      move(samples.slice(room + 1));
    };

    return { move, end, cancel: () => drawing.remove(stroke) };
  };
}

/**
 * Three decimals are finer than any digitiser, and halve the size of a message.
 * @param {Sample} sample
 * @param {number} origin
 * @returns {Sample}
 */
function recorded({ x, y, t, pressure, tilt_x, tilt_y }, origin) {
  const round = (/** @type {number} */ value) => Math.round(value * 1000) / 1000;
  return {
    x: round(x),
    y: round(y),
    t: round(t - origin),
    pressure: round(pressure),
    tilt_x,
    tilt_y,
  };
}
