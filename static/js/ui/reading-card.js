/** @import { Drawing } from "../model/drawing.js" */
/** @import { Reading, Result, Stroke } from "../model/types.js" */
import { trace } from "../model/geometry.js";
import { boundsOf } from "../model/ink.js";
import { counted, isSure, nameOf, partsOf, readingsOf } from "../model/reading.js";
import { find, instantiate } from "./dom.js";

const MOST_ALTERNATIVES = 3;
const THUMBNAIL_POINTS = 1000;

/** Names the newest stroke in parts/reading-card.html, and offers its other readings. */
export class ReadingCard {
  #card;
  #drawing;
  /** @type {Stroke | undefined} */
  #stroke;

  /**
   * @param {HTMLElement} card
   * @param {Drawing} drawing
   */
  constructor(card, drawing) {
    this.#card = card;
    this.#drawing = drawing;
    drawing.changed.listen(({ kind, stroke }) => {
      if (kind === "add") this.#stroke = stroke;
      if (stroke !== this.#stroke || kind === "extend") return;
      if (kind === "remove") this.#stroke = drawing.strokes.at(-1);
      this.#render();
    });
  }

  #render() {
    const stroke = this.#stroke;
    this.#card.hidden = !stroke?.result && !stroke?.error;
    this.#card.dataset.state = stroke?.error ? "error" : stroke?.final ? "final" : "preview";
    // Screen readers announce the final reading, not each preview.
    this.#card.ariaBusy = String(!stroke?.final);
    if (stroke?.result) this.#showResult(stroke, stroke.result);
    else if (stroke?.error) this.#showText("Not recognised", stroke.error);
  }

  /**
   * @param {Stroke} stroke
   * @param {Result} result
   */
  #showResult(stroke, result) {
    const readings = readingsOf(result).slice(0, MOST_ALTERNATIVES + 1);
    const shown = readings[stroke.choice];
    const sure = isSure(stroke);
    const details = [
      !sure && "Unsure",
      partsOf(shown),
      result.corners.length > 0 ? counted(result.corners.length, "corner") : "No corners",
    ];
    this.#showText(nameOf(shown) + (sure ? "" : "?"), details.filter(Boolean).join(" · "));
    find(".reading-confidence", this.#card).textContent = percent(shown);
    sketch(find(".reading-figure", this.#card), shown);
    const others = stroke.final ? readings.filter((reading) => reading !== shown) : [];
    find(".reading-alternatives", this.#card).replaceChildren(
      ...others.map((reading) => this.#alternative(stroke, reading, readings.indexOf(reading))),
    );
  }

  /**
   * @param {string} name
   * @param {string} details
   */
  #showText(name, details) {
    find(".reading-name", this.#card).textContent = name;
    find(".reading-details", this.#card).textContent = details;
  }

  /**
   * @param {Stroke} stroke
   * @param {Reading} reading
   * @param {number} choice
   */
  #alternative(stroke, reading, choice) {
    const button = instantiate(find("template", this.#card));
    sketch(find("svg", button), reading);
    find("span", button).textContent = nameOf(reading);
    find("small", button).textContent = percent(reading);
    button.addEventListener("click", () => {
      this.#drawing.update(stroke, { choice });
      // The buttons have just been replaced, which would drop the keyboard's place.
      find(".alternative", this.#card).focus();
    });
    return button;
  }
}

/** @param {Reading} reading */
function percent({ confidence }) {
  const rounded = Math.round(confidence * 100);
  return rounded < 1 ? "<1%" : rounded > 99 ? ">99%" : `${rounded}%`;
}

/**
 * Draw a reading's shape into a thumbnail.
 * @param {SVGSVGElement} svg
 * @param {Reading} reading
 */
function sketch(svg, reading) {
  const points = reading.segments.flatMap(({ geometry }) => trace(geometry));
  const { left, top, right, bottom } = boundsOf(points);
  svg.setAttribute("viewBox", `${left - 1} ${top - 1} ${right - left + 2} ${bottom - top + 2}`);
  const stride = Math.ceil(points.length / THUMBNAIL_POINTS);
  const kept = points.filter((_, index) => index % stride === 0);
  find("polyline", svg).setAttribute("points", kept.join(" "));
}
