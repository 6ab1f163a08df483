/** @import { Point } from "./types.js" */
import { Signal } from "./signal.js";

/** Maps world units, in which ink is kept, to a surface's CSS pixels: world * scale + offset. */
export class Viewport {
  changed = new Signal();
  scale = 1;
  /** @type {Point} */
  offset = [0, 0];

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toWorld([x, y]) {
    return [(x - this.offset[0]) / this.scale, (y - this.offset[1]) / this.scale];
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  toScreen([x, y]) {
    return [x * this.scale + this.offset[0], y * this.scale + this.offset[1]];
  }

  /**
   * Zoom to `scale`, and pan so that the `world` point lies at the `screen` point.
   * @param {Point} world
   * @param {Point} screen
   */
  place(world, screen, scale = this.scale) {
    this.scale = scale;
    this.offset = [screen[0] - world[0] * scale, screen[1] - world[1] * scale];
    this.changed.emit();
  }
}
