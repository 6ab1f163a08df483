import assert from "node:assert/strict";
import { test } from "node:test";
import { moving, setting } from "../../static/js/model/board/actions.js";
import { Board } from "../../static/js/model/board/board.js";
import { endsOfConnector, following } from "../../static/js/model/board/connectors.js";
import { cornersOf, withCornerMoved } from "../../static/js/model/board/corners.js";
import { inside } from "../../static/js/model/board/hits.js";
import { extentOf } from "../../static/js/model/board/items.js";
import { placed, placedFigure } from "../../static/js/model/board/place.js";
import { meet } from "../../static/js/model/box.js";
import { excalidraw } from "../../static/js/model/exports/excalidraw.js";
import { trace } from "../../static/js/model/geometry.js";
import { distance } from "../../static/js/model/paths.js";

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
      assert.deepEqual(board.stacked(board.items.toReversed()), board.items);
    }
    for (const { send } of people) while (send());
    const late = client("di", log);
    for (const { read } of [...people, late]) read();
    for (const { board } of people) assert.deepEqual(board.items, late.board.items);
  }
});

test("two tabs of one author end with the same steps of undo as a third", () => {
  for (let seed = 1; seed <= 40; seed++) {
    const [random, log] = [seeded(seed), []];
    const tabs = ["owner", "owner", "guest"].map((name) => client(name, log));
    for (let step = 0; step < 80; step++) {
      const { board, send, read } = tabs[random(3)];
      const add = () => board.commit({ add: [stroke(`s${step}`)] });
      [add, () => board.undo(), () => board.redo(), send, send, read][random(6)]();
    }
    for (const { send } of tabs) while (send());
    const late = client("owner", log);
    for (const { read } of [...tabs, late]) read();
    for (const { board } of tabs.slice(0, 2)) assert.deepEqual(board.steps, late.board.steps);
  }
});

test("a board finds just the items in a box, whatever their sizes and wherever they move", () => {
  const [random, board] = [seeded(7), new Board()];
  const span = () => {
    const start = random(6000) - 3000;
    return [start, start + random(2 ** random(13))];
  };
  for (let step = 0; step < 600; step++) {
    board.commit({ add: [{ ...stroke(`s${step}`), ink: { x: span(), y: span() } }] });
    const some = [board.items[random(board.items.length)]];
    if (step % 3 === 0) board.commit(moving(board, some, [2, 0.5, random(900), -random(900)]));
    if (step % 7 === 0) board.undo();
    const [[left, right], [top, bottom]] = [span(), span()];
    const box = { left, top, right, bottom };
    const expected = board.items.filter((item) => meet(extentOf(item), box));
    assert.deepEqual(board.stacked(board.meeting(box)), expected);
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
    { geometry: lines([0, 0], [80, 0], [70, 5]), shape: "arrow", head: "v", shaft_segments: 1 },
  ];
  const items = figures.map((one, id) => ({ kind: "shape", id, figures: [one], ...style }));
  const { elements } = JSON.parse(excalidraw(items, { black: "#000" }));
  const summary = elements.map(({ type, width }) => `${type} ${width}`);
  assert.deepEqual(summary, ["rectangle 80", "rectangle 50", "diamond 80", "line 90", "arrow 80"]);
});

const shape = (id, name, geometry, more) => ({
  kind: "shape",
  id,
  strokes: [],
  figures: [{ shape: name, geometry, ...more }],
  ...style,
});
const box = (id, x, y) =>
  shape(id, "rectangle", lines([x, y], [x + 100, y], [x + 100, y + 60], [x, y + 60], [x, y]));
const boxes = [box("from", 0, 0), box("to", 300, 0)];
// Triangular heads at both ends, whose tips touch the two boxes.
const twoWay = shape(
  "link",
  "arrow",
  [
    ...lines([120, 30], [280, 30]),
    ...lines([280, 20], [300, 30], [280, 40], [280, 20]),
    ...lines([120, 20], [100, 30], [120, 40], [120, 20]),
  ],
  { head: "triangular", shaft_segments: 1 },
);
const rounded = (points) => points.map((point) => point.map((value) => Math.round(value) + 0));

function pulled(connector, moved, place) {
  return following([...boxes, connector], moved)(place)[connector.id]?.figures[0];
}
const tipsOf = (figure) => rounded(endsOfConnector(figure).map(({ tip }) => tip)).join(" ");

test("each of two heads stays on its own end", () => {
  const { geometry } = withCornerMoved(twoWay.figures[0], [280, 30], [400, 30]);
  assert.equal(rounded([geometry[1].end, geometry[4].end]).join(" "), "420,30 100,30");
});

test("a connector keeps hold of a shape that moves or grows, by its near edge", () => {
  const [, to] = boxes;
  assert.equal(tipsOf(pulled(twoWay, [to], [1, 1, 50, 200])), "100,30 350,230");
  assert.equal(tipsOf(pulled(twoWay, [to], [2, 2, -300, 0])), "100,30 300,60");
  assert.equal(tipsOf(pulled(twoWay, [to], [1, 1, -600, 0])), "0,30 -200,30");
  assert.equal(tipsOf(pulled(twoWay, boxes, [1, 1, 5, 5])), "105,35 305,35");
});

test("an elbow stays square, and a line that only passes by stays put", () => {
  const elbow = shape("elbow", "polyline", lines([50, 60], [50, 200], [350, 200], [350, 60]));
  const corners = cornersOf(pulled(elbow, [boxes[1]], [1, 1, 40, -10]));
  assert.equal(rounded(corners).join(" "), "50,60 50,200 390,200 390,50");
  const passing = shape("passing", "line", lines([350, -50], [350, 150]));
  assert.equal(pulled(passing, boxes, [1, 1, 9, 9]), undefined);
});

test("Excalidraw gets both heads, whole shafts, bindings and dots", () => {
  const plain = shape("plain", "line", lines([100, 50], [300, 50]));
  const file = excalidraw([...boxes, twoWay, plain, stroke("dot")], { black: "#000" });
  const [from, to, arrow, line, dot] = JSON.parse(file).elements;
  assert.deepEqual([arrow.x, arrow.width, arrow.startArrowhead], [100, 200, "triangle_outline"]);
  assert.deepEqual([arrow.startBinding.elementId, arrow.endBinding.elementId], [from.id, to.id]);
  assert.deepEqual([line.type, line.endArrowhead], ["arrow", null]);
  assert.deepEqual(
    to.boundElements.map(({ id }) => id),
    [arrow.id, line.id],
  );
  assert.ok(dot.points.length > 1 && dot.pressures.length === dot.points.length);
});

test("a word that spills out of its box is inside, and the word beside it is not", () => {
  const letter = (x, y) => ({ ...stroke(`${x}`), ink: { x: [x, x + 10], y: [y, y + 12] } });
  const letters = [letter(70, 30), letter(84, 30), letter(98, 30), letter(102, 0)];
  assert.deepEqual(inside(letters, boxes[0]), letters.slice(0, 3));
});
