/** An Excalidraw scene, in which boxes, ellipses and arrows are Excalidraw's own. */
/** @import { Point } from "../types.js" */
/** @import { BoardFigure, Item, StrokeItem } from "../board/types.js" */
import { endsOfConnector, isConnector, isNode, tiesOf } from "../board/connectors.js";
import { headsOf, split } from "../board/corners.js";
import { boxOf, coincide, pathsOf, pathsOfFigure } from "../board/items.js";
import { roundedOf } from "../board/rounded.js";
import { centerOf, sizeOf } from "../box.js";
import { lerp } from "../geometry.js";
import { boundsOf } from "../ink.js";
import { distance } from "../paths.js";

// At half pressure, Excalidraw draws freehand ink this many times as wide as its strokeWidth.
const FREEDRAW_WIDENING = 4.25 * Math.SQRT2;
const BINDABLE = ["rectangle", "diamond", "ellipse"];
const BEND_STEPS = 4;
/** @type {Record<string, string>} The nearest that Excalidraw has. It never dashes a head. */
const ARROWHEADS = {
  v: "arrow",
  barb: "arrow",
  triangular: "triangle_outline",
  outlined: "triangle_outline",
  filled: "triangle",
};
const ROUND_BY_RADIUS = 3;

/** @typedef {{type: string} & Record<string, unknown>} Part The fields particular to an element. */

const PLAIN = {
  angle: 0,
  backgroundColor: "transparent",
  fillStyle: "solid",
  roughness: 0,
  opacity: 100,
  roundness: null,
  frameId: null,
  boundElements: null,
  link: null,
  locked: false,
  isDeleted: false,
  seed: 1,
  version: 1,
  versionNonce: 1,
};

/**
 * @param {Item[]} items
 * @param {Record<string, string>} colors By pen.
 */
export function excalidraw(items, colors) {
  const parts = new Map(items.map((item) => [item, partsOf(item)]));
  bind(parts);
  const elements = [...parts].flatMap(([item, own]) => {
    const strokeStyle = item.kind === "shape" && item.figures[0].dashed ? "dashed" : "solid";
    const style = { strokeColor: colors[item.color], strokeWidth: item.width, strokeStyle };
    const groupIds = own.length > 1 ? [item.id] : [];
    return own.map((part, n) => ({ id: idOf(item, n), ...PLAIN, ...style, groupIds, ...part }));
  });
  const appState = { viewBackgroundColor: "#ffffff" };
  const scene = {
    type: "excalidraw",
    version: 2,
    source: "Strokewise",
    elements,
    appState,
    files: {},
  };
  return JSON.stringify(scene);
}

/** @type {(item: Item, part?: number) => string} */
const idOf = ({ id }, part = 0) => `${id}-${part}`;

/** @param {Map<Item, Part[]>} parts Connectors are made to follow their shapes there too. */
function bind(parts) {
  /** @type {(item: Item) => Part} */
  const first = (item) => parts.get(item)?.[0] ?? { type: "" };
  const nodes = [...parts.keys()].filter(isNode).filter((n) => BINDABLE.includes(first(n).type));
  for (const [item, [part, ...others]] of parts) {
    if (item.kind !== "shape" || others.length > 0 || !isConnector(item)) continue;
    const ties = tiesOf(item, nodes);
    if (ties[0] === ties[1]) continue;
    // Only arrows can be bound, so a line becomes one with no head.
    Object.assign(part, { type: "arrow", endArrowhead: part.endArrowhead ?? null });
    ties.forEach((node, side) => {
      if (!node) return;
      part[side ? "endBinding" : "startBinding"] = { elementId: idOf(node), focus: 0, gap: 1 };
      const target = first(node);
      target.boundElements = [target.boundElements ?? [], { id: idOf(item), type: "arrow" }].flat();
    });
  }
}

/** @param {StrokeItem} stroke */
function freedraw(stroke) {
  const [points] = pathsOf(stroke);
  const pressures = (stroke.pointerType === "pen" && stroke.ink.pressure) || points.map(() => 0.5);
  // Excalidraw's smoothing stops short of the last point, and it drops a stroke of only one.
  /** @type {<T>(values: T[]) => T[]} */
  const lingering = (values) => [...values, ...Array(3).fill(values.at(-1))];
  return {
    ...linear("freedraw", lingering(points)),
    pressures: lingering(pressures),
    simulatePressure: false,
    strokeWidth: stroke.width / FREEDRAW_WIDENING,
  };
}

/** @type {(item: Item) => Part[]} */
function partsOf(item) {
  if (item.kind === "stroke") return [freedraw(item)];
  const [figure] = item.figures;
  const { geometry, head } = figure;
  if (head && ARROWHEADS[head] && isConnector(item)) return [arrow(figure)];
  const rounded = roundedOf(figure);
  if (rounded) {
    const roundness = { type: ROUND_BY_RADIUS, value: rounded.radius };
    return [{ ...boxed("rectangle", rounded.center, ...rounded.size, rounded.angle), roundness }];
  }
  const ovals = geometry.flatMap((piece) => {
    if (piece.type === "circle")
      return boxed("ellipse", piece.center, 2 * piece.radius, 2 * piece.radius);
    if (piece.type !== "ellipse") return [];
    return boxed("ellipse", piece.center, 2 * piece.radius_x, 2 * piece.radius_y, piece.rotation);
  });
  const rest = geometry.filter(({ type }) => type !== "circle" && type !== "ellipse");
  const parts = [...ovals, ...pathsOfFigure({ ...figure, geometry: rest }).map(polygon)];
  if (figure.shape !== "cylinder") return parts;
  // Connectors are bound to the first part, and would otherwise all be drawn to the lid.
  const frame = boxed("rectangle", centerOf(boxOf(item)), ...sizeOf(boxOf(item)));
  return [{ ...frame, strokeColor: "transparent" }, ...parts];
}

/** @type {(figure: BoardFigure) => Part} */
function arrow(figure) {
  const geometry = split(figure).body;
  const [start, end] = endsOfConnector(figure);
  // Our shaft stops at a triangle's base, and Excalidraw's runs on to its tip.
  const points = [
    start.tip,
    ...pathsOfFigure({ ...figure, geometry })
      .flat()
      .slice(1, -1),
    end.tip,
  ];
  const [startArrowhead, endArrowhead] = headsOf(figure).map(
    (head) => head && ARROWHEADS[head.kind],
  );
  const ends = { startArrowhead, endArrowhead };
  if (geometry.length > 1 || geometry[0].type === "line")
    return { ...linear("arrow", points), ...ends };
  // Excalidraw sizes a head by the last step, and rounds a bend through a few points by itself.
  const few = Array.from(
    { length: BEND_STEPS + 1 },
    (_, n) => points[Math.round((n * (points.length - 1)) / BEND_STEPS)],
  );
  return { ...linear("arrow", few), ...ends, roundness: { type: 2 } };
}

/** @param {Point[]} points Its corners decide, since a person may have dragged them. */
function polygon(points) {
  const [a, b, c, d, last] = points;
  if (points.length === 5 && coincide(a, last) && coincide(lerp(a, c, 0.5), lerp(b, d, 0.5))) {
    const box = boundsOf(points);
    const isUpright = (/** @type {Point[]} */ ...[p, q]) =>
      Math.min(Math.abs(p[0] - q[0]), Math.abs(p[1] - q[1])) < 0.01;
    if (isUpright(a, b) && isUpright(b, c))
      return boxed("rectangle", centerOf(box), ...sizeOf(box));
    if (isUpright(a, c) && isUpright(b, d)) return boxed("diamond", centerOf(box), ...sizeOf(box));
    if (Math.abs(distance(a, c) - distance(b, d)) < 0.01) {
      const angle = Math.atan2(b[1] - a[1], b[0] - a[0]);
      return boxed("rectangle", centerOf(box), distance(a, b), distance(b, c), angle);
    }
  }
  return linear("line", points);
}

/** @type {(type: string, center: Point, width: number, height: number, angle?: number) => Part} */
function boxed(type, [x, y], width, height, angle = 0) {
  const turned = (angle + 2 * Math.PI) % (2 * Math.PI);
  return { type, x: x - width / 2, y: y - height / 2, width, height, angle: turned };
}

/** @type {(type: string, points: Point[]) => Part} */
function linear(type, points) {
  const [[x, y], [width, height]] = [points[0], sizeOf(boundsOf(points))];
  return { type, x, y, width, height, points: points.map((point) => [point[0] - x, point[1] - y]) };
}
