import assert from "node:assert/strict";
import { test } from "node:test";
import { moving, setting } from "../../static/js/model/board/actions.js";
import { Board } from "../../static/js/model/board/board.js";
import { cornersOf, withCornerMoved } from "../../static/js/model/board/corners.js";
import { distance } from "../../static/js/model/board/hits.js";
import { placed, placedFigure } from "../../static/js/model/board/place.js";
import { excalidraw } from "../../static/js/model/exports/excalidraw.js";
import { trace } from "../../static/js/model/geometry.js";

const style = { color: "black", width: 4 };
const stroke = (id) => ({
  kind: "stroke",
  id,
  ink: { x: [0], y: [0] },
  place: [1, 1, 0, 0],
  ...style,
});
const lines = (...points) =>
  points.slice(1).map((end, n) => ({ type: "line", start: points[n], end }));

function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

/** A board whose changes reach `log` only when it is told to send one. */
function client(author, log) {
  const board = Object.assign(new Board(), { author });
  const unsent = [];
  board.committed.listen((change) => unsent.push(change));
  const send = () =>
    unsent.length && log.push({ seq: log.length + 1, author, change: unsent.shift() });
  return { board, send, read: () => board.receive(log) };
}

test("people who edit at once end with the board that a latecomer gets", () => {
  for (let seed = 1; seed <= 40; seed++) {
    const [random, log] = [seeded(seed), []];
    const people = ["ann", "bo", "cy"].map((name) => client(name, log));
    for (let step = 0; step < 120; step++) {
      const { board, send, read } = people[random(3)];
      const some = board.items.filter(() => random(3) === 0);
      [
        () => board.commit({ add: [stroke(`s${step}`)] }),
        () => board.commit(moving(board, some, [1, 1, step, 0])),
        () => board.commit(setting(board, some.slice(0, 1), { erased: true })),
        () => board.undo(),
        () => board.redo(),
        send,
        send,
        read,
      ][random(8)]();
    }
    for (const { send } of people) while (send());
    const late = client("di", log);
    for (const { read } of [...people, late]) read();
    for (const { board } of people) assert.deepEqual(board.items, late.board.items);
  }
});

test("undo takes back one's own change, and leaves what others did since", () => {
  const log = [];
  const [ann, bo] = [client("ann", log), client("bo", log)];
  const publish = ({ board, send }, action) => {
    board.commit(action);
    send();
    ann.read();
    bo.read();
  };
  publish(ann, { add: [stroke("a")] });
  publish(ann, { edit: { a: { color: "red" } } });
  publish(bo, { edit: { a: { width: 8 } }, add: [stroke("b")] });
  ann.board.undo();
  assert.deepEqual(ann.board.items, [{ ...stroke("a"), width: 8 }, stroke("b")]);
});

test("stretched geometry lies on the stretched outline", () => {
  const place = [2.5, 0.6, 30, -10];
  for (const piece of [
    { type: "circle", center: [5, 5], radius: 40 },
    { type: "ellipse", center: [5, 5], radius_x: 50, radius_y: 20, rotation: 0.7 },
    { type: "arc", center: [5, 5], radius: 40, start_angle: 1, sweep: -2 },
  ]) {
    const outline = placedFigure(place, { geometry: [piece] }).geometry.flatMap(trace);
    for (const point of trace(piece)) {
      assert.ok(outline.some((near) => distance(near, placed(place, point)) < 2.5));
    }
  }
});

test("an arrow's head rides on its dragged tip", () => {
  const geometry = [...lines([0, 0], [100, 0]), ...lines([90, -5], [100, 0], [90, 5])];
  const arrow = { shape: "arrow", head: "v", shaft_segments: 1, geometry };
  assert.equal(cornersOf(arrow).length, 2);
  const [, barb] = withCornerMoved(arrow, [100, 0], [0, 200]).geometry;
  assert.ok(distance(barb.start, [5, 190]) + distance(barb.end, [0, 200]) < 1e-9);
});

test("Excalidraw gets its own elements where the corners allow", () => {
  const figures = [
    { geometry: lines([0, 0], [80, 0], [80, 40], [0, 40], [0, 0]) },
    { geometry: lines([0, 0], [40, 30], [34, 38], [-6, 8], [0, 0]) },
    { geometry: lines([40, 0], [80, 20], [40, 40], [0, 20], [40, 0]) },
    { geometry: lines([0, 0], [80, 0], [90, 50], [0, 40], [0, 0]) },
    { geometry: lines([0, 0], [80, 0], [70, 5]), head: "v", shaft_segments: 1 },
  ];
  const items = figures.map((one, id) => ({ kind: "shape", id, figures: [one], ...style }));
  const { elements } = JSON.parse(excalidraw(items, { black: "#000" }));
  const summary = elements.map(({ type, width }) => `${type} ${width}`);
  assert.deepEqual(summary, ["rectangle 80", "rectangle 50", "diamond 80", "line 90", "arrow 80"]);
});
