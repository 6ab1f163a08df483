/** @import { LabState } from "./state.js" */
import { find } from "../../ui/dom.js";
import { InkPath } from "./path.js";
import { findAll, line } from "./svg.js";

/**
 * Draw each example on its button, which loads it.
 * @param {HTMLElement} element
 * @param {LabState} state
 */
export function offerExamples(element, state) {
  for (const button of findAll("[data-stroke]", element)) {
    const stroke = JSON.parse(`${button.dataset.stroke}`);
    const path = new InkPath(stroke);
    find("svg", button).append(line("thumbnail", path.points.map(path.fitted(44, 44, 3))));
    button.addEventListener("click", () => state.set({ stroke }));
    // Or a stroke that begins here ends as a fling, which swallows the next tap.
    button.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  }
}
