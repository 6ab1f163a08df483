/**
 * Close a <details> menu on Escape, on a press anywhere else, or once a `.menu-item` is chosen.
 * The press elsewhere still does its own work, so it can start a stroke.
 * @param {HTMLDetailsElement} menu
 * @param {Element} body What it shows, where that lies outside it.
 */
export function dismissible(menu, body = menu) {
  const closeIfOutside = (/** @type {Event} */ { target }) => {
    if (target instanceof Node && !menu.contains(target) && !body.contains(target))
      menu.open = false;
  };
  document.addEventListener("pointerdown", closeIfOutside, { capture: true });
  menu.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest(".menu-item")) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}
