/** @import { Change, Drawing } from "../model/drawing.js" */
/** @import { Stroke, View } from "../model/types.js" */
/** @import { Brush, Surface } from "./surface.js" */
import { paintNewInk } from "./ink.js";
import { paintStroke } from "./stroke.js";

// Beyond this many points, repainting a whole stroke in every frame would make its ink lag.
const LONG_STROKE = 1000;

/**
 * Keeps a surface showing a drawing. The newest strokes have a layer of their own, so the cost
 * of drawing does not grow with what is already there.
 */
export class Scene {
  /** @type {View} */
  #view = "overlay";
  /** @type {Set<Stroke>} */
  #recent = new Set();
  #settledLayer;
  #recentLayer;

  /**
   * @param {Surface} surface
   * @param {Drawing} drawing
   */
  constructor(surface, drawing) {
    const settled = () => drawing.strokes.filter((stroke) => !this.#recent.has(stroke));
    this.#settledLayer = surface.addLayer((brush) => this.#paint(brush, settled()));
    this.#recentLayer = surface.addLayer((brush) => this.#paint(brush, this.#recent));
    drawing.changed.listen((change) => this.#follow(change));
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    this.#settledLayer.invalidate();
    this.#recentLayer.invalidate();
  }

  /** @param {Change} change */
  #follow(change) {
    const { kind, stroke } = change;
    if (change.kind === "extend" && change.from > LONG_STROKE) {
      return this.#recentLayer.add((brush) => paintNewInk(brush, stroke, change.from));
    }
    if (kind === "add") {
      this.#settleFinished();
      this.#recent.add(stroke);
    }
    (this.#recent.has(stroke) ? this.#recentLayer : this.#settledLayer).invalidate();
    if (kind === "remove") this.#recent.delete(stroke);
  }

  #settleFinished() {
    const finished = [...this.#recent].filter((stroke) => !stroke.open);
    for (const stroke of finished) this.#recent.delete(stroke);
    this.#settledLayer.add((brush) => this.#paint(brush, finished));
  }

  /**
   * @param {Brush} brush
   * @param {Iterable<Stroke>} strokes
   */
  #paint(brush, strokes) {
    for (const stroke of strokes) paintStroke(brush, stroke, this.#view);
  }
}
