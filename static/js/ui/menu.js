/**
 * Close a <details> menu on Escape, or on a press anywhere else.
 * @param {HTMLDetailsElement} menu
 */
export function dismissible(menu) {
  document.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !menu.contains(target)) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}
