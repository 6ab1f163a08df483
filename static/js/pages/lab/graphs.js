/** @import { Point } from "../../model/types.js" */
/** @import { InkPath } from "./path.js" */
/** @import { LabState } from "./state.js" */
/** @import { Graph, View } from "./types.js" */
import { find } from "../../ui/dom.js";
import { indexOfLeast } from "./path.js";
import { dot, label, line, scale, svg } from "./svg.js";
import { figure } from "./words.js";

const FASTEST_SHOWN = 4; // times the median speed
const INSET = { left: 44, top: 8, right: 52, bottom: 20 };
/** @type {Record<string, number>} Shares of the ink's length. */
const KEY_MOVES = { ArrowLeft: -0.01, ArrowRight: 0.01, Home: -1, End: 1 };

/** One signal along the ink, with its thresholds. Pointing at it moves the state's mark. */
export class SignalGraph {
  #element;
  #plot;
  #cursor = svg("g", { class: "mark" });
  /** @type {{graph: Graph, length: number, across: number[], down: number[], curve: Point[]} | null} */
  #shown = null;

  /**
   * @param {HTMLElement} element
   * @param {LabState} state
   */
  constructor(element, state) {
    this.#element = element;
    this.#plot = find("svg", element);
    const markAt = (/** @type {number} */ share) => {
      if (this.#shown) state.set({ mark: this.#shown.length * Math.min(Math.max(share, 0), 1) });
    };
    const point = (/** @type {PointerEvent} */ { clientX }) => {
      const x = clientX - this.#plot.getBoundingClientRect().left;
      if (this.#shown) markAt(scale(this.#shown.across, [0, 1])(x));
    };
    this.#plot.addEventListener("pointerdown", point);
    this.#plot.addEventListener("pointermove", point);
    // A finger's mark stays, since the hand may have been hiding the ink.
    this.#plot.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse") state.set({ mark: null });
    });
    this.#plot.addEventListener("keydown", (event) => {
      if (!this.#shown || !(event.key in KEY_MOVES)) return;
      event.preventDefault();
      markAt((state.value.mark ?? 0) / this.#shown.length + KEY_MOVES[event.key]);
    });
  }

  /** @param {View} view */
  show({ path, runs, method, stage, titles, sizeOf }) {
    const { signal, lender = "" } = this.#element.dataset;
    const graphOf = (/** @type {string} */ name) =>
      runs.get(name)?.explanation.signals.find((graph) => graph.name === signal);
    const source = graphOf(method) ? method : lender;
    const graph = graphOf(source);
    this.#element.hidden = !source;
    this.#element.toggleAttribute("data-borrowed", source !== method);
    const credit = `${source === method ? "" : "from "}${titles.get(source)}`;
    find(".graph-source", this.#element).textContent = graph ? credit : "";
    this.#shown = null;
    if (!path || !graph) return this.#plot.replaceChildren();
    this.#plot.replaceChildren(
      ...this.#draw(path, graph, stage?.corners ?? [], sizeOf(this.#plot)),
    );
  }

  /** @param {number | null} mark */
  showMark(mark) {
    const readout = find(".graph-value", this.#element);
    readout.textContent = "";
    this.#cursor.replaceChildren();
    if (mark === null || !this.#shown) return;
    const { graph, length, across, down, curve } = this.#shown;
    const x = scale([0, length], across)(mark);
    const nearest = indexOfLeast(curve.map((point) => Math.abs(point[0] - x)));
    this.#cursor.append(upright("cursor", x, down), dot("point", curve[nearest], 4));
    readout.textContent = `${figure(graph.values[nearest])} ${graph.unit}`;
  }

  /**
   * @param {InkPath} path
   * @param {Graph} graph
   * @param {number[]} corners
   * @param {DOMRectReadOnly} size
   */
  #draw(path, graph, corners, { width, height }) {
    const across = [INSET.left, width - INSET.right];
    const down = [height - INSET.bottom, INSET.top];
    const range = rangeOf(graph);
    const [x, y] = [scale([0, path.length], across), scale(range, down)];
    /** @type {Point[]} */
    const curve = graph.places.map((place, i) => [
      x(path.distanceAt(place)),
      y(Math.min(graph.values[i], range[1])),
    ]);
    this.#shown = { graph, length: path.length, across, down, curve };
    const baseline = height - 4;
    return [
      ...range.flatMap((value) => [
        level("grid", y(value), across),
        label(brief(value), [INSET.left - 6, y(value) + 4], "end"),
      ]),
      label("start", [across[0], baseline], "start"),
      label(`${Math.round(path.length)} px along the ink`, [across[1], baseline], "end"),
      ...corners.map((index) => upright("at-corner", x(path.distances[index]), down)),
      line("signal", curve),
      ...graph.thresholds.flatMap((value) => threshold(brief(value), y(value), across)),
      this.#cursor,
    ];
  }
}

/**
 * The lowest and highest level that a graph shows. One late timestamp makes a spike of speed,
 * which is cut off so as not to flatten the dips. Other signals' spikes are their corners.
 * @param {Pick<Graph, "name" | "values" | "thresholds">} graph
 */
export function rangeOf({ name, values, thresholds }) {
  const sorted = [...values].sort((a, b) => a - b);
  const ceiling = name === "speed" ? FASTEST_SHOWN * sorted[sorted.length >> 1] : Infinity;
  const low = Math.min(...values, ...thresholds);
  const high = Math.max(Math.min(Math.max(...values), ceiling), ...thresholds);
  // Or a straight line's rounding errors would fill the graph.
  return [low, Math.max(high, low + 0.001)];
}

/** @type {(kind: string, y: number, across: number[]) => SVGElement} */
export const level = (kind, y, across) =>
  line(
    kind,
    across.map((x) => [x, y]),
  );

/** @type {(kind: string, x: number, down: number[]) => SVGElement} */
const upright = (kind, x, down) =>
  line(
    kind,
    down.map((y) => [x, y]),
  );

/** @type {(text: string, y: number, across: number[]) => SVGElement[]} */
export const threshold = (text, y, across) => [
  level("threshold", y, across),
  label(text, [across[1] + 4, y + 4], "start", "threshold-value"),
];

/** Short enough for the graph's margin. @param {number} value */
const brief = (value) => figure(Number(value.toFixed(3)));
