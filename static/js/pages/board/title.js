/** A stored board's title, which the owner edits and everyone at the board sees. */
import { send } from "../../net/http.js";
import { find } from "../../ui/dom.js";
import { attempt } from "../../ui/toast.js";

/** @param {string} title */
export function showTitle(title) {
  document.title = `${title} · Strokewise`;
  const shown = find(".title :is(input, bdi)");
  if (!(shown instanceof HTMLInputElement)) shown.textContent = title;
  else if (shown !== document.activeElement) shown.value = title;
}

/** @param {HTMLInputElement} input */
export function bindTitle(input) {
  const form = /** @type {HTMLFormElement} */ (input.form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    input.blur();
  });
  // The canvas takes no focus, so the keyboard would otherwise stay in the title.
  find(".sketchpad").addEventListener("pointerdown", () => input.blur(), { capture: true });
  input.addEventListener("change", () =>
    attempt("Could not rename the board", async () => {
      input.value = (await send(form.action, { body: new FormData(form) })).title;
      showTitle(input.value);
    }),
  );
}
