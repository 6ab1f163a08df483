import assert from "node:assert/strict";
import { test } from "node:test";
import { endsOfConnector, following, isConnector } from "../../static/js/model/board/connectors.js";
import { cornersOf, withCornerMoved } from "../../static/js/model/board/corners.js";
import { inside, nearestOn, surrounded } from "../../static/js/model/board/hits.js";
import { boxOf, pathsOfFigure } from "../../static/js/model/board/items.js";
import { lineworkOf, plainPathsOf } from "../../static/js/model/board/linework.js";
import { placedFigure } from "../../static/js/model/board/place.js";
import { roundedOf } from "../../static/js/model/board/rounded.js";
import { excalidraw } from "../../static/js/model/exports/excalidraw.js";
import { thumbnail } from "../../static/js/model/exports/thumbnail.js";
import { distance, lengthOf } from "../../static/js/model/paths.js";
import { nameOf } from "../../static/js/model/reading.js";
import { arrow, cylinder, HEAD_KINDS, lines, roundedBox, shape, stroke } from "./figures.js";

const isNear = (a, b, within = 0.01) => distance(a, b) < within;
const exported = (...items) => JSON.parse(excalidraw(items, { black: "#000" })).elements;

test("names read as words, and a person's own name keeps its hyphen", () => {
  const figures = [roundedBox, { ...arrow("v"), dashed: true }, { shape: "x-ray" }];
  assert.deepEqual(figures.map(nameOf), ["Rounded rectangle", "Dashed arrow", "X-ray"]);
});

test("a dashed line starts and ends on whole dashes, whatever its length", () => {
  for (let length = 30; length < 300; length += 7) {
    const dashes = plainPathsOf({ dashed: true, geometry: lines([0, 0], [length, 0]) }, 3);
    assert.ok(dashes.length > 1 && isNear(dashes.at(-1).at(-1), [length, 0]));
    const lengths = dashes.map(lengthOf);
    assert.ok(Math.max(...lengths) - Math.min(...lengths) < 1e-6);
  }
});

test("a dashed box has ink on every corner, and about half of its outline", () => {
  const geometry = lines([0, 0], [131, 0], [131, 77], [0, 77], [0, 0]);
  const dashes = plainPathsOf({ dashed: true, geometry }, 3);
  for (const { start } of geometry) assert.ok(isNear(nearestOn(dashes, start), start));
  assert.equal(Math.round(dashes.map(lengthOf).reduce((a, b) => a + b)), 208);
});

test("a hair-thin dashed line across the world has a bounded number of dashes", () => {
  const dashes = plainPathsOf({ dashed: true, geometry: lines([0, 0], [1e9, 0]) }, 1e-6);
  assert.equal(dashes.length, 2001);
});

for (const kind of HEAD_KINDS) {
  test(`a head of the kind ${kind} is never dashed, and rides on its tip`, () => {
    const figure = { ...arrow(kind, "filled"), dashed: true };
    const looks = lineworkOf(figure, 3).map(({ dash, isFilled }) => [!!dash, !!isFilled]);
    assert.deepEqual(looks.flat(), [true, false, false, true, false, kind === "filled"]);
    const [, neck] = cornersOf(figure);
    const bent = withCornerMoved(figure, neck, [0, neck[0]]);
    assert.ok(bent.dashed && isNear(endsOfConnector(bent)[1].tip, [0, 200]));
  });
}

test("a lasso around a shaded head alone does not take the arrow", () => {
  const items = [shape("arrow", arrow("filled"))];
  const loop = (left) => lines([left, -20], [220, -20], [220, 20], [left, 20], [left, -20]);
  const taken = (left) => surrounded(items, pathsOfFigure({ geometry: loop(left) })[0]).length;
  assert.deepEqual([taken(160), taken(-20)], [0, 1]);
});

test("a rounded box and a cylinder have no corner to drag", () => {
  assert.deepEqual([roundedBox, cylinder].flatMap(cornersOf), []);
});

test("a stretched rounded box keeps its corners, and a pill stays a pill", () => {
  const wide = placedFigure([3, 1, 10, 0], roundedBox);
  const { center, size, radius } = roundedOf(wide);
  assert.ok(isNear(center, [310, 50]) && isNear(size, [600, 100]) && radius === 20);
  const pill = placedFigure([1, 0.3, 0, 0], wide);
  assert.equal(Math.round(roundedOf(placedFigure([1, 4, 0, 0], pill)).radius), 60);
  for (const figure of [wide, pill]) {
    const [path, ...others] = pathsOfFigure(figure);
    assert.ok(others.length === 0 && isNear(path[0], path.at(-1)));
  }
});

test("a connector stays on the corner of a rounded box that is stretched", () => {
  const [box, at] = [shape("box", roundedBox), 20 - 20 * Math.SQRT1_2];
  const link = shape("link", {
    shape: "polyline",
    geometry: lines([-90, 0], [-50, -50], [at, at]),
  });
  const place = [4, 1, 0, 0];
  const [, { tip }] = endsOfConnector(following([box, link], [box])(place).link.figures[0]);
  assert.ok(isNear(nearestOn(pathsOfFigure(placedFigure(place, roundedBox)), tip), tip));
});

test("a stretched arc is still a connector, whose ends can be dragged", () => {
  const arc = { type: "arc", center: [0, 0], radius: 100, start_angle: 0, sweep: Math.PI / 2 };
  const figure = placedFigure([2, 1, 0, 0], { shape: "arc", geometry: [arc] });
  assert.ok(isConnector(shape("arc", figure)));
  const [start, end] = cornersOf(withCornerMoved(figure, [200, 0], [300, 50]));
  assert.ok(isNear(start, [300, 50]) && isNear(end, [0, 100]));
});

test("the words between a cylinder's walls are inside it, however it is stretched", () => {
  for (const stretch of [1, 5]) {
    const drum = shape("drum", placedFigure([1, stretch, 0, 0], cylinder));
    const letter = (x) => stroke(`${x}`, [x, 80 * stretch], [x + 10, 80 * stretch + 12]);
    const letters = [letter(40), letter(140)];
    assert.deepEqual(inside(letters, drum), letters.slice(0, 1));
  }
});

test("Excalidraw gets dashes, round corners and the nearest heads", () => {
  const [box] = exported(shape("box", { ...roundedBox, dashed: true }));
  const { type, width, height, strokeStyle, roundness } = box;
  assert.deepEqual(
    [type, width, Math.round(height), strokeStyle],
    ["rectangle", 200, 100, "dashed"],
  );
  assert.equal(roundness.value, 20);
  const [both] = exported(shape("both", arrow("filled", "v")));
  assert.deepEqual([both.startArrowhead, both.endArrowhead], ["arrow", "triangle"]);
  for (const kind of HEAD_KINDS) {
    const parts = exported(shape(kind, arrow(kind))).map((one) => `${one.type} ${one.width}`);
    assert.deepEqual(parts, ["arrow 200"]);
  }
});

test("Excalidraw binds an arrow to the whole of a cylinder", () => {
  const drum = shape("drum", placedFigure([1, 1, 200, -80], cylinder));
  const [frame, lid, walls, link] = exported(drum, shape("link", arrow("v")));
  assert.equal(link.endBinding.elementId, frame.id);
  assert.deepEqual([frame.y, frame.height].map(Math.round), [Math.round(boxOf(drum).top), 140]);
  assert.deepEqual([lid.type, walls.type, walls.groupIds], ["ellipse", "line", frame.groupIds]);
});

test("a thumbnail shows dashes", () => {
  const pieces = (dashed) =>
    thumbnail([shape("box", { ...roundedBox, dashed })]).black.split("M").length - 1;
  assert.ok(pieces(false) === 1 && pieces(true) > 20);
});
