/** @import { Entry } from "../../model/board/types.js" */
/** @import { Cue } from "../../model/room/timeline.js" */
/** @import { Traces } from "../../model/room/traces.js" */
/** @import { Board } from "../../model/board/board.js" */
/** @import { Drawing } from "../../model/drawing.js" */
/** @import { Stroke } from "../../model/types.js" */
import { newStroke } from "../../model/drawing.js";
import { drawnBy, timeline } from "../../model/room/timeline.js";

/** Puts a board as it was at any moment of its log, with the strokes then being drawn. */
export class Player {
  time = 0;
  #cues;
  #board;
  #drawing;
  #traces;
  /** @type {Map<Cue, Stroke>} */
  #open = new Map();

  /**
   * @param {Entry[]} entries
   * @param {Board} board
   * @param {Drawing} drawing Its strokes are recognised as they grow.
   * @param {Traces} traces
   */
  constructor(entries, board, drawing, traces) {
    this.#cues = timeline(entries);
    this.#board = board;
    this.#drawing = drawing;
    this.#traces = traces;
    this.duration = this.#cues.at(-1)?.end ?? 0;
    drawing.changed.listen(({ kind, stroke }) => {
      if (kind === "update" && stroke.final) queueMicrotask(() => drawing.remove(stroke));
      traces.changed.emit();
    });
  }

  /** @param {number} time */
  seek(time) {
    if (time < this.time) this.#rewind();
    this.time = Math.min(time, this.duration);
    const ahead = this.#cues.slice(this.#board.head);
    for (const cue of ahead) {
      const isUnderWay = cue.start <= this.time && this.time < cue.end;
      if (isUnderWay || this.#open.has(cue)) this.#draw(cue);
    }
    const due = ahead.filter(({ end }) => end <= this.time);
    if (due.length > 0) this.#board.receive(due.map(({ entry }) => entry));
  }

  #rewind() {
    for (const stroke of this.#drawing.strokes) this.#drawing.remove(stroke);
    this.#open.clear();
    this.#traces.strokes.clear();
    this.#traces.changed.emit();
    this.#board.reset();
  }

  /** @param {Cue} cue */
  #draw(cue) {
    const item = cue.stroke;
    if (!item) return;
    const stroke = this.#open.get(cue) ?? newStroke(item.pointerType);
    if (!this.#open.has(cue)) this.#drawing.add(stroke);
    this.#open.set(cue, stroke);
    const isOver = this.time >= cue.end;
    const { x, y, t = [], pressure = [] } = item.ink;
    const indices = [...x.keys()].slice(
      stroke.ink.x.length,
      isOver ? x.length : Math.max(1, drawnBy(cue, this.time)),
    );
    const inkPoints = indices.map((n) => ({
      x: x[n],
      y: y[n],
      t: t[n],
      pressure: pressure[n] ?? 0.5,
      tilt_x: 0,
      tilt_y: 0,
    }));
    this.#drawing.extend(stroke, inkPoints);
    if (isOver) {
      this.#open.delete(cue);
      this.#drawing.close(stroke);
    }
    this.#traces.replay({ ...item, ink: stroke.ink }, stroke, performance.now());
  }
}
