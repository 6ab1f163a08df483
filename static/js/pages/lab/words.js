/** Three significant digits, and none of a rounding error's. @param {number} value */
export function figure(value) {
  const size = Math.abs(value);
  const rounded = size >= 100 ? Math.round(value) : Number(value.toPrecision(3));
  return size < 1e-6 ? "0" : `${rounded}`.replace("-", "−");
}

/** @type {(text: string) => string} */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
