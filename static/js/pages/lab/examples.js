/** @import { Sample } from "../../model/types.js" */
/** @import { LabState } from "./state.js" */
import { demonstration } from "../../model/demonstration.js";
import { InkPath } from "./path.js";
import { line, svg } from "./svg.js";

/** Each example's place among the demonstration's figures. */
const EXAMPLES = { Star: 2, Rectangle: 0, Wedge: 5, Helix: 4 };

/**
 * @param {HTMLElement} element
 * @param {LabState} state
 */
export function offerExamples(element, state) {
  const figures = demonstration({ left: 0, top: 0, right: 1020, bottom: 680 });
  for (const [name, index] of Object.entries(EXAMPLES)) {
    const stroke = unsteady(figures[index]);
    const path = new InkPath(stroke);
    const thumbnail = line("thumbnail", path.points.map(path.fitted(44, 44, 3)));
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(svg("svg", { class: "figure", viewBox: "0 0 44 44" }, thumbnail), name);
    button.addEventListener("click", () => state.set({ stroke }));
    element.append(button);
  }
}

/**
 * A tremor and an uneven pace give the finders false candidates to deal with, as real ink does.
 * @param {Sample[]} samples
 */
function unsteady(samples) {
  const { sin, round } = Math;
  const tenths = (/** @type {number} */ value) => round(10 * value) / 10;
  return {
    x: samples.map(({ x }, step) => tenths(x + 1.3 * sin(step / 2.3) * sin(step / 17))),
    y: samples.map(({ y }, step) => tenths(y + 1.3 * sin(step / 2.9) * sin(step / 13 + 1))),
    t: samples.map(({ t }, step) => tenths(t + 9 * sin(step / 4.1))),
  };
}
