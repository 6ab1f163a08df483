/** @typedef {ReturnType<typeof readPalette>} Palette */

/**
 * The design tokens that a canvas needs, from css/tokens.css.
 * @param {Element} element
 */
export function readPalette(element) {
  const style = getComputedStyle(element);
  const token = (/** @type {string} */ name) => style.getPropertyValue(name).trim();
  return {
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
