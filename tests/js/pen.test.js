import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { Drawing } from "../../static/js/model/drawing.js";
import { penTool } from "../../static/js/tools/pen.js";

const at = (x) => ({ x, y: 0, t: 1000 + x, pressure: 0.5, tilt_x: 0, tilt_y: 0 });

function editor(maxPoints = 100) {
  const [drawing, ended] = [new Drawing(), mock.fn()];
  const pen = penTool(drawing, maxPoints, ended);
  const press = (x, buttons = 1) => pen({ pointerType: "pen", buttons, inkPoint: at(x) });
  const channel = (name) => drawing.strokes.map((stroke) => stroke.ink[name]);
  return { drawing, ended, press, channel };
}

test("times count from the start of the stroke", () => {
  const { press, channel } = editor();
  press(5).move([at(7), at(9)]);
  assert.deepEqual(channel("t"), [[0, 2, 4]]);
});

test("a gesture past the limit goes on as a new stroke, and loses no point", () => {
  const { press, channel } = editor(2);
  press(1).move([2, 3, 4, 5].map(at));
  assert.deepEqual(channel("x"), [[1, 2], [3, 4], [5]]);
});

test("the right button and a pen's eraser end do not draw", () => {
  const { press } = editor();
  assert.deepEqual([press(1, 2), press(1, 32)], [null, null]);
});

test("a lifted stroke ends, and a cancelled one leaves nothing", () => {
  const { drawing, ended, press } = editor();
  press(1).cancel();
  assert.deepEqual([drawing.size, ended.mock.callCount()], [0, 0]);
  press(1).end();
  assert.deepEqual([drawing.size, ended.mock.callCount()], [1, 1]);
});
