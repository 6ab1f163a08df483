/** @import { Geometry, Point } from "./types.js" */

const TURN = 2 * Math.PI;
// A chord strays from a circle of radius 1,000 by 0.15 units.
const STEPS_PER_TURN = 180;
const CURVE_STEPS = 96;
const MAX_STEPS = 20_000;

/**
 * The points of a polyline that follows a fitted shape, from its start to its end.
 * @param {Geometry} shape
 * @returns {Point[]}
 */
export function trace(shape) {
  switch (shape.type) {
    case "dot":
      return [shape.center, shape.center];
    case "line":
      return [shape.start, shape.end];
    case "curve":
      return walk(CURVE_STEPS, (u) => bezier(shape.controls, u));
    case "circle":
      return turn(TURN, (angle) => polar(shape.center, shape.radius, angle));
    case "arc":
      return turn(shape.sweep, (angle) =>
        polar(shape.center, shape.radius, shape.start_angle + angle),
      );
    case "spiral":
      return turn(shape.sweep, (angle, u) => {
        const radius = shape.start_radius + (shape.end_radius - shape.start_radius) * u;
        return polar(shape.center, radius, shape.start_angle + angle);
      });
    case "ellipse": {
      const major = polar([0, 0], shape.radius_x, shape.rotation);
      const minor = polar([0, 0], shape.radius_y, shape.rotation + TURN / 4);
      return turn(TURN, (angle) => orbit(shape.center, major, minor, angle));
    }
    case "helix":
      return turn(shape.sweep, (angle, u) =>
        orbit(lerp(shape.start_center, shape.end_center, u), shape.cos_axis, shape.sin_axis, angle),
      );
  }
}

/** @type {(a: Point, b: Point, u: number) => Point} */
export const lerp = (a, b, u) => [a[0] + (b[0] - a[0]) * u, a[1] + (b[1] - a[1]) * u];

/** @type {(center: Point, radius: number, angle: number) => Point} */
export const polar = (center, radius, angle) => orbit(center, [radius, 0], [0, radius], angle);

/** @type {(center: Point, cosAxis: Point, sinAxis: Point, angle: number) => Point} */
const orbit = ([x, y], cosAxis, sinAxis, angle) => [
  x + cosAxis[0] * Math.cos(angle) + sinAxis[0] * Math.sin(angle),
  y + cosAxis[1] * Math.cos(angle) + sinAxis[1] * Math.sin(angle),
];

/** @type {(steps: number, at: (u: number) => Point) => Point[]} */
const walk = (steps, at) => Array.from({ length: steps + 1 }, (_, step) => at(step / steps));

/**
 * @param {number} sweep
 * @param {(angle: number, u: number) => Point} at
 */
function turn(sweep, at) {
  const steps = 16 + Math.ceil((Math.abs(sweep) / TURN) * STEPS_PER_TURN);
  return walk(Math.min(steps, MAX_STEPS), (u) => at(sweep * u, u));
}

/**
 * The sum of Bernstein polynomials by Horner's rule, which serves any degree.
 * @param {Point[]} controls
 * @param {number} u
 * @returns {Point}
 */
function bezier(controls, u) {
  let [x, y] = controls[0];
  let weight = 1;
  for (let index = 1; index < controls.length; index++) {
    weight *= (u * (controls.length - index)) / index;
    x = x * (1 - u) + weight * controls[index][0];
    y = y * (1 - u) + weight * controls[index][1];
  }
  return [x, y];
}
