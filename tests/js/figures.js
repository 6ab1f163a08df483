/** Figures as the server sends them, and items that hold them. */

const QUARTER = Math.PI / 2;
const style = { color: "black", width: 3 };

export const lines = (...points) =>
  points.slice(1).map((end, n) => ({ type: "line", start: points[n], end }));

export const stroke = (id, ...points) => ({
  kind: "stroke",
  id,
  ink: { x: points.map(([x]) => x), y: points.map(([, y]) => y) },
  zoom: 1,
  place: [1, 1, 0, 0],
  ...style,
});

export const shape = (id, figure, more) => ({
  kind: "shape",
  id,
  strokes: [],
  figures: [{ confidence: 1, ...figure }],
  by: "request",
  ...style,
  ...more,
});

const corner = (center, quarter) => ({
  type: "arc",
  center,
  radius: 20,
  start_angle: quarter * QUARTER,
  sweep: QUARTER,
});

/** From (0, 0) to (200, 100). */
export const roundedBox = {
  shape: "rounded-rectangle",
  geometry: [
    ...lines([200, 20], [200, 80]),
    corner([180, 80], 0),
    ...lines([180, 100], [20, 100]),
    corner([20, 80], 1),
    ...lines([0, 80], [0, 20]),
    corner([20, 20], 2),
    ...lines([20, 0], [180, 0]),
    corner([180, 20], 3),
  ],
};

const curve = (...controls) => ({ type: "curve", controls });

/** From (0, 0) to (100, 140). */
export const cylinder = {
  shape: "cylinder",
  geometry: [
    { type: "ellipse", center: [50, 20], radius_x: 50, radius_y: 20, rotation: 0 },
    ...lines([0, 20], [0, 120]),
    curve([0, 120], [0, 131], [22, 140], [50, 140]),
    curve([50, 140], [78, 140], [100, 131], [100, 120]),
    ...lines([100, 120], [100, 20]),
  ],
};

const shading = [-6, -4, -2, 0, 2, 4, 6].flatMap((y) => [
  [180, y],
  [200, 0],
]);
const HEADS = {
  barb: lines([180, -8], [200, 0]),
  v: lines([180, -8], [200, 0], [180, 8]),
  triangular: lines([180, -8], [200, 0], [180, 8], [180, -8]),
  outlined: lines([180, -8], [200, 0], [180, 8], [186, 0], [180, -8]),
  filled: lines([180, -8], [200, 0], [180, 8], [180, -8], ...shading),
};
export const HEAD_KINDS = Object.keys(HEADS);

/** From (0, 0) to (200, 0). */
export function arrow(head, tail) {
  const neck = { triangular: 180, filled: 180, outlined: 186 }[head] ?? 200;
  const turned = ([x, y]) => [200 - x, -y];
  const behind = (HEADS[tail] ?? []).flatMap(({ start, end }) => lines(turned(start), turned(end)));
  const geometry = [...lines([0, 0], [neck, 0]), ...HEADS[head], ...behind];
  return { shape: "arrow", head, shaft_segments: 1, geometry };
}
