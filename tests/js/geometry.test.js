import assert from "node:assert/strict";
import { test } from "node:test";
import { trace } from "../../static/js/model/geometry.js";

const { PI } = Math;
const center = [10, 20];

// Each shape, with its first, middle and last points.
// biome-ignore format: one shape a row
const CASES = [
  [{ type: "arc", center, radius: 5, start_angle: 0, sweep: PI }, [15, 20], [10, 25], [5, 20]],
  [{ type: "arc", center, radius: 5, start_angle: 0, sweep: -PI }, [15, 20], [10, 15], [5, 20]],
  [{ type: "circle", center, radius: 5 }, [15, 20], [5, 20], [15, 20]],
  [{ type: "ellipse", center, radius_x: 8, radius_y: 2, rotation: PI / 2 }, [10, 28], [10, 12], [10, 28]],
  [{ type: "curve", controls: [[0, 0], [0, 8], [8, 8], [8, 0]] }, [0, 0], [4, 6], [8, 0]],
  [{ type: "spiral", center, start_radius: 2, end_radius: 6, start_angle: PI, sweep: PI }, [8, 20], [10, 16], [16, 20]],
  [{ type: "helix", start_center: [0, 0], end_center: [8, 0], cos_axis: [0, 3], sin_axis: [1, 0], sweep: PI }, [0, 3], [5, 0], [8, -3]],
];

for (const [shape, ...expected] of CASES) {
  test(`${shape.type} ${shape.sweep ?? ""} passes through its known points`, () => {
    const points = trace(shape);
    const found = [points[0], points[(points.length - 1) / 2], points.at(-1)];
    const rounded = found.map((point) => point.map((value) => Math.round(value * 1e6) / 1e6 + 0));
    assert.deepEqual(rounded, expected);
  });
}

test("an endless coil is traced in bounded time", () => {
  const shape = { type: "arc", center, radius: 5, start_angle: 0, sweep: 1e9 };
  assert.ok(trace(shape).length <= 20_001);
});
