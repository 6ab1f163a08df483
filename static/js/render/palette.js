/** @typedef {ReturnType<typeof readPalette>} Palette */

const PENS = ["black", "red", "orange", "green", "blue", "purple"];

/**
 * The design tokens that a canvas needs, from css/tokens.css.
 * @param {Element} element
 */
export function readPalette(element) {
  const style = getComputedStyle(element);
  const token = (/** @type {string} */ name) => style.getPropertyValue(name).trim();
  const pens = (/** @type {string} */ prefix) =>
    Object.fromEntries(PENS.map((name) => [name, token(prefix + name)]));
  return {
    pens: pens("--pen-"),
    print: pens("--print-"),
    accent: token("--accent"),
    paper: token("--paper"),
    ink: token("--ink"),
    faintInk: token("--ink-faint"),
    straight: token("--shape-straight"),
    curved: token("--shape-curved"),
    corner: token("--corner"),
    label: token("--text-muted"),
    font: token("--font"),
  };
}
