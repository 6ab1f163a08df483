/** The inputs for one constant, from templates/lab/tuning.html. */
/** @import { Setting } from "./types.js" */
import { find } from "../../ui/dom.js";

/** @typedef {(value: Setting) => void} Setter */

/**
 * @param {HTMLElement} element
 * @param {Setting} fallback The constant's default, whose type says which inputs it has.
 * @param {Setter} change Called with each value that the person picks.
 * @returns {Setter} Shows a value.
 */
export function bindControl(element, fallback, change) {
  if (Array.isArray(fallback)) return bindChoices(element, fallback, change);
  return typeof fallback === "number" ? bindSlider(element, change) : bindSwitch(element, change);
}

/** @type {(element: HTMLElement, change: Setter) => Setter} */
function bindSlider(element, change) {
  /** @type {HTMLInputElement} */
  const slider = find("[type=range]", element);
  /** @type {HTMLInputElement} */
  const field = find("[type=number]", element);
  const logarithmic = "logarithmic" in slider.dataset;
  const [toSlider, fromSlider] = logarithmic ? [Math.log, Math.exp] : [Number, Number];
  const decimals = Math.max(0, -Math.round(Math.log10(Number(field.step))));
  const slid = () => Number(fromSlider(slider.valueAsNumber).toFixed(decimals));
  Object.assign(slider, {
    min: toSlider(Number(field.min)),
    max: toSlider(Number(field.max)),
    step: logarithmic ? "any" : field.step,
  });
  let shown = NaN;
  slider.addEventListener("input", () => change(slid()));
  field.addEventListener("change", () => field.reportValidity() && change(field.valueAsNumber));
  field.addEventListener("blur", () => {
    field.valueAsNumber = shown;
  });
  return (value) => {
    if (value === shown) return;
    shown = Number(value);
    if (slid() !== shown) slider.valueAsNumber = toSlider(shown);
    field.value = slider.ariaValueText = `${shown}`;
  };
}

/** @type {(element: HTMLElement, change: Setter) => Setter} */
function bindSwitch(element, change) {
  /** @type {HTMLInputElement} */
  const box = find("input", element);
  box.addEventListener("change", () => change(box.checked));
  return (value) => {
    box.checked = Boolean(value);
  };
}

/** @type {(element: HTMLElement, fallback: string[], change: Setter) => Setter} */
function bindChoices(element, fallback, change) {
  const boxes = [...element.querySelectorAll("input")];
  element.addEventListener("change", () => {
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    // In the default's order, so that choosing its members again gives the default.
    change([...new Set([...fallback.filter((name) => chosen.includes(name)), ...chosen])]);
  });
  return (value) => {
    const chosen = /** @type {string[]} */ (value);
    for (const box of boxes) {
      box.checked = chosen.includes(box.value);
      box.disabled = box.checked && chosen.length === 1;
    }
  };
}
