import assert from "node:assert/strict";
import { test } from "node:test";
import { Drawing } from "../../static/js/model/drawing.js";
import { History, removal } from "../../static/js/model/history.js";
import { penTool } from "../../static/js/tools/pen.js";

const at = (x) => ({ x, y: 0, t: 1000 + x, pressure: 0.5, tilt_x: 0, tilt_y: 0 });

function desk(maxPoints = 100) {
  const [drawing, history] = [new Drawing(), new History()];
  const pen = penTool(drawing, history, maxPoints);
  const press = (x, buttons = 1) => pen({ pointerType: "pen", buttons, sample: at(x) });
  const channel = (name) => drawing.strokes.map((stroke) => stroke.ink[name]);
  return { drawing, history, press, channel };
}

test("times count from the start of the stroke", () => {
  const { press, channel } = desk();
  press(5).move([at(7), at(9)]);
  assert.deepEqual(channel("t"), [[0, 2, 4]]);
});

test("a gesture past the limit goes on as a new stroke, and loses no sample", () => {
  const { press, channel } = desk(2);
  press(1).move([2, 3, 4, 5].map(at));
  assert.deepEqual(channel("x"), [[1, 2], [3, 4], [5]]);
});

test("the right button and a pen's eraser end do not draw", () => {
  const { press } = desk();
  assert.deepEqual([press(1, 2), press(1, 32)], [null, null]);
});

test("a cancelled stroke leaves nothing to undo", () => {
  const { drawing, history, press } = desk();
  press(1).cancel();
  assert.deepEqual([drawing.size, history.canUndo], [0, false]);
});

test("undo restores cleared strokes in order, and new ink ends redo", () => {
  const { drawing, history, press, channel } = desk();
  for (const x of [1, 2, 3]) press(x).end();
  history.perform(removal(drawing, drawing.strokes));
  history.undo();
  history.undo();
  assert.deepEqual(channel("x"), [[1], [2]]);
  press(4).end();
  history.redo();
  assert.deepEqual(channel("x"), [[1], [2], [4]]);
});
