/** Synthesised ink, with a hand's wobble and pace, for the canvas to draw by itself. */
/** @import { Box, Point, InkPoint } from "./types.js" */
import { lerp, polar, trace } from "./geometry.js";

const { PI, sin } = Math;
const SAMPLE_MS = 6;
const MS_PER_UNIT = 150;

/** @type {(points: number, step: number) => Point[][]} */
const star = (points, step) => {
  const vertex = (/** @type {number} */ n) =>
    polar([0, 0.08], 1, (2 * PI * n * step) / points - PI / 2);
  return Array.from({ length: points }, (_, n) => [vertex(n), vertex(n + 1)]);
};

/** @type {(...points: Point[]) => Point[][]} */
const polyline = (...points) => points.slice(1).map((end, index) => [points[index], end]);

/**
 * Figures within [-1, 1], each a list of pieces. The hand slows between pieces.
 * @type {Point[][][]}
 */
// biome-ignore format: the figures read best as rows
const FIGURES = [
  polyline([-0.95, -0.65], [0.95, -0.65], [0.95, 0.65], [-0.95, 0.65], [-0.95, -0.67]),
  [trace({ type: "arc", center: [0, 0], radius: 0.85, start_angle: -1.3, sweep: -2 * PI })],
  star(5, 2),
  [trace({ type: "spiral", center: [0, 0], start_radius: 0.12, end_radius: 0.95, start_angle: 0, sweep: 5.6 * PI })],
  [trace({ type: "helix", start_center: [-0.75, 0], end_center: [0.75, 0], cos_axis: [0, 0.55], sin_axis: [0.3, 0], sweep: 8 * PI })],
  [
    ...polyline([0.1, 0], polar([0.1, 0], 0.9, 0.7)),
    trace({ type: "arc", center: [0.1, 0], radius: 0.9, start_angle: 0.7, sweep: 2 * PI - 1.4 }),
    ...polyline(polar([0.1, 0], 0.9, -0.7), [0.1, 0]),
  ],
];

/**
 * The figures as strokes, laid out in a grid that fills `box`.
 * @param {Box} box
 * @returns {InkPoint[][]}
 */
export function demonstration({ left, top, right, bottom }) {
  const [width, height] = [right - left, bottom - top];
  const columns = width > height ? 3 : 2;
  const rows = FIGURES.length / columns;
  const cell = Math.min(width / columns, height / rows, 340);
  return FIGURES.map((pieces, index) => {
    const x = left + width / 2 + cell * ((index % columns) - (columns - 1) / 2);
    const y = top + height / 2 + cell * (Math.floor(index / columns) - (rows - 1) / 2);
    return byHand(pieces.flatMap(paced), [x, y], cell * 0.4 - 8, index);
  });
}

/**
 * Points at equal steps of time along a piece, slow at both of its ends.
 * @param {Point[]} piece
 */
function paced(piece) {
  const length = piece
    .slice(1)
    .reduce((sum, [x, y], index) => sum + Math.hypot(x - piece[index][0], y - piece[index][1]), 0);
  const count = Math.ceil((length * MS_PER_UNIT) / SAMPLE_MS);
  return Array.from({ length: count }, (_, step) => {
    const time = step / count;
    const position = (time - (0.7 * sin(2 * PI * time)) / (2 * PI)) * (piece.length - 1);
    const index = Math.floor(position);
    return lerp(piece[index], piece[index + 1], position - index);
  });
}

/**
 * @param {Point[]} points
 * @param {Point} center
 * @param {number} size
 * @param {number} phase Makes each figure's wobble its own.
 * @returns {InkPoint[]}
 */
function byHand(points, center, size, phase) {
  return points.map(([x, y], step) => ({
    x: center[0] + size * (x + 0.024 * sin(4.8 * y + phase) + 0.006 * sin(step / 5 + phase)),
    y: center[1] + size * (y + 0.024 * sin(3.3 * x + 2 * phase + 1.4) + 0.006 * sin(step / 6)),
    t: step * SAMPLE_MS,
    pressure: 0.3 + 0.35 * sin((PI * step) / points.length) + 0.1 * sin(step / 14 + phase),
    tilt_x: 0,
    tilt_y: 0,
  }));
}
