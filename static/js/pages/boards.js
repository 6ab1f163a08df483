import { find } from "../ui/dom.js";
import { dismissible } from "../ui/menu.js";

for (const menu of document.querySelectorAll("details")) dismissible(menu);

// Only the browser knows the reader's time zone.
for (const time of document.querySelectorAll("time")) {
  const format = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  time.textContent = new Date(time.dateTime).toLocaleString([], format);
}

for (const card of document.querySelectorAll(".board-card")) {
  card.querySelector(".opens-dialog")?.addEventListener("click", () => {
    /** @type {HTMLDialogElement} */ (find("dialog", card)).showModal();
  });
}
