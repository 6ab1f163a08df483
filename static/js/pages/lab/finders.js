/** @import { InkPath } from "./path.js" */
/** @import { LabState } from "./state.js" */
/** @import { Run, View } from "./types.js" */

import { counted } from "../../model/words.js";
import { find } from "../../ui/dom.js";
import { dot, findAll, line } from "./svg.js";

/** A card for each finder, with its corners and its time. Choosing one chooses the method. */
export class FinderCards {
  #cards;
  /** @type {Map<HTMLElement, Run | InkPath | null>} What each card's figure shows now. */
  #drawn = new Map();

  /**
   * @param {HTMLElement} form
   * @param {LabState} state
   */
  constructor(form, state) {
    this.#cards = new Map(findAll(".finder", form).map((card) => [`${card.dataset.method}`, card]));
    this.titles = new Map([...this.#cards].map(([name, card]) => [name, `${card.dataset.title}`]));
    form.addEventListener("change", ({ target }) => {
      state.set({ method: /** @type {HTMLInputElement} */ (target).value });
    });
  }

  /** @param {View} view */
  show({ path, runs, method, settings }) {
    for (const [name, card] of this.#cards) {
      /** @type {HTMLInputElement} */ (find("input", card)).checked = name === method;
      find(".finder-tuned", card).hidden = !settings[name];
      const run = runs.get(name);
      if (this.#drawn.get(card) !== (run ?? path)) fill(card, path, run);
      this.#drawn.set(card, run ?? path);
    }
  }
}

/**
 * @param {HTMLElement} card
 * @param {InkPath | null} path
 * @param {Run | undefined} run
 */
function fill(card, path, run) {
  const corners = run?.explanation.corners ?? [];
  const points = path ? path.points.map(path.fitted(140, 92, 9)) : [];
  const marks = corners.map((index) => dot("corner", points[index], 4));
  find("svg", card).replaceChildren(line("thumbnail", points), ...marks);
  find(".finder-count", card).textContent = run ? counted(corners.length, "corner") : "–";
  find(".finder-time", card).textContent = run ? `${run.milliseconds.toFixed(2)} ms` : "";
}
