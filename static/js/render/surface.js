/** @import { Viewport } from "../model/viewport.js" */
/** @import { Palette } from "./palette.js" */
import { readPalette } from "./palette.js";

/**
 * What a painter paints with. The context is in world units; `pixel` is one CSS pixel in them.
 * @typedef {{context: CanvasRenderingContext2D, palette: Palette, pixel: number}} Brush
 * @typedef {(brush: Brush) => void} Painter
 */

/** A stack of canvases that fill an element, and stay sharp at any size, zoom and pixel ratio. */
export class Surface {
  /** @type {Layer[]} */
  #layers = [];

  /**
   * @param {HTMLElement} element
   * @param {Viewport} viewport
   */
  constructor(element, viewport) {
    this.element = element;
    this.viewport = viewport;
    this.palette = readPalette(element);
    viewport.changed.listen(() => this.#repaint());
    new ResizeObserver(() => this.#resize()).observe(element);
    new MutationObserver(() => {
      this.palette = readPalette(element);
      this.#repaint();
    }).observe(document.documentElement, { attributeFilter: ["data-theme"] });
    this.#watchPixelRatio();
  }

  /**
   * Add a canvas above the others.
   * @param {Painter} painter Paints the layer's whole content.
   */
  addLayer(painter) {
    const layer = new Layer(this, painter);
    this.#layers.push(layer);
    return layer;
  }

  #repaint() {
    for (const layer of this.#layers) layer.invalidate();
  }

  #resize() {
    for (const layer of this.#layers) layer.resize();
  }

  /** Moving the window to another screen changes the ratio but not the size. */
  #watchPixelRatio() {
    const changed = () => {
      this.#resize();
      this.#watchPixelRatio();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", changed, { once: true });
  }
}

class Layer {
  #surface;
  #painter;
  #context;
  #stale = false;

  /**
   * @param {Surface} surface
   * @param {Painter} painter
   */
  constructor(surface, painter) {
    this.#surface = surface;
    this.#painter = painter;
    const canvas = surface.element.appendChild(document.createElement("canvas"));
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#fit();
  }

  /** Repaint before the next frame is shown. */
  invalidate() {
    if (this.#stale) return;
    this.#stale = true;
    requestAnimationFrame(() => this.#repaint());
  }

  /**
   * Paint over what is there, at no cost for the rest.
   * @param {Painter} painter
   */
  add(painter) {
    if (!this.#stale) this.#paint(painter);
  }

  /** Resizing wipes a canvas, so it is repainted at once to avoid a blank frame. */
  resize() {
    this.#fit();
    this.#repaint();
  }

  #fit() {
    const { width, height } = this.#surface.element.getBoundingClientRect();
    this.#context.canvas.width = Math.round(width * devicePixelRatio);
    this.#context.canvas.height = Math.round(height * devicePixelRatio);
  }

  #repaint() {
    this.#stale = false;
    this.#context.clearRect(0, 0, this.#context.canvas.width, this.#context.canvas.height);
    this.#paint(this.#painter);
  }

  /** @param {Painter} painter */
  #paint(painter) {
    const context = this.#context;
    const { palette, viewport } = this.#surface;
    context.save();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(viewport.scale, 0, 0, viewport.scale, ...viewport.offset);
    context.lineCap = context.lineJoin = "round";
    painter({ context, palette, pixel: 1 / viewport.scale });
    context.restore();
  }
}
