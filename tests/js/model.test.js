import assert from "node:assert/strict";
import { test } from "node:test";
import { demonstration } from "../../static/js/model/demonstration.js";
import { partsOf } from "../../static/js/model/reading.js";
import { Viewport } from "../../static/js/model/viewport.js";

test("a viewport puts a point where it is asked to, and maps it back", () => {
  const viewport = new Viewport();
  viewport.place([10, 20], [300, 100], 4);
  assert.deepEqual(viewport.toScreen([11, 20]), [304, 100]);
  assert.deepEqual(viewport.toWorld([304, 100]), [11, 20]);
});

test("a reading's parts are counted by kind", () => {
  const segments = ["line", "helix", "arc", "helix"].map((kind) => ({ kind }));
  assert.equal(partsOf({ segments }), "1 line + 2 helixes + 1 arc");
});

test("the demonstration stays inside a wide or a narrow box", () => {
  for (const box of [
    { left: 10, top: 70, right: 1000, bottom: 600 },
    { left: 10, top: 200, right: 310, bottom: 560 },
  ]) {
    const inside = ({ x, y }) => x > box.left && x < box.right && y > box.top && y < box.bottom;
    assert.ok(demonstration(box).flat().every(inside));
  }
});
