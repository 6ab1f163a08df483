// Orders of events that a real network produces too rarely to test in a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Drawing, newStroke } from "../../static/js/model/drawing.js";
import { Recognizer } from "../../static/js/net/recognizer.js";

const frames = [];
globalThis.requestAnimationFrame = (callback) => frames.push(callback);

function session() {
  const [handlers, sent] = [{}, []];
  const socket = {
    connected: true,
    on: (event, handler) => Object.assign(handlers, { [event]: handler }),
    emit: (event, payload, answer) => sent.push({ event, payload, answer }),
  };
  const drawing = new Drawing();
  const recognizer = new Recognizer(socket, drawing);
  const stroke = newStroke("pen");
  drawing.add(stroke);
  const frame = (...xs) => {
    for (const x of xs) drawing.extend(stroke, [{ x }]);
    for (const callback of frames.splice(0)) callback();
  };
  const log = () => sent.map(({ event, payload }) => `${event} ${payload.from} [${payload.x}]`);
  return { socket, handlers, sent, drawing, recognizer, stroke, frame, log };
}

test("each frame sends one batch of the new points", () => {
  const { drawing, stroke, frame, log } = session();
  frame(1, 2);
  frame(3);
  drawing.close(stroke);
  assert.deepEqual(log(), ["stroke:points 0 [1,2]", "stroke:points 2 [3]", "stroke:end 3 []"]);
});

test("a stroke whose answer was lost is sent whole on the next connection", () => {
  const { handlers, drawing, stroke, frame, log } = session();
  frame(1, 2);
  drawing.close(stroke);
  handlers.connect();
  assert.equal(log().at(-1), "stroke:end 0 [1,2]");
});

test("a late preview, or the answer for an earlier method, is ignored", () => {
  const { handlers, sent, drawing, recognizer, stroke, frame } = session();
  frame(1);
  drawing.close(stroke);
  recognizer.use({ corners: "other" });
  assert.equal(sent[2].payload.corners, "other");
  sent[1].answer({ primitive: "stale" });
  sent[2].answer({ primitive: "fresh" });
  handlers["stroke:preview"]({ id: stroke.id, primitive: "late" });
  assert.equal(stroke.result.primitive, "fresh");
});

test("a refused stroke is tried once whole, then keeps its ink and shows why", () => {
  const { sent, drawing, stroke, frame, log } = session();
  frame(1);
  drawing.close(stroke);
  sent[1].answer({ error: { message: "a gap" } });
  sent[2].answer({ error: { message: "the cause" } });
  assert.deepEqual(log().slice(2), ["stroke:end 0 [1]"]);
  assert.deepEqual([stroke.error, stroke.ink.x], ["the cause", [1]]);
});

test("a stroke undone before its answer is read when it is redone", () => {
  const { socket, handlers, drawing, stroke, frame, log } = session();
  socket.connected = false;
  frame(1);
  drawing.close(stroke);
  drawing.remove(stroke);
  socket.connected = true;
  handlers.connect();
  assert.deepEqual(log(), []);
  drawing.add(stroke);
  assert.deepEqual(log(), ["stroke:end 0 [1]"]);
});
