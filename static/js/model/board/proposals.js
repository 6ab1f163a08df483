/** What tidying would do to a board, and the changes that do it. */
/** @import { Board } from "./board.js" */
/** @import { BoardFigure, Item, ShapeItem, StrokeItem } from "./types.js" */
import { tidying } from "./actions.js";

// One change stays well within the server's limits on its size and on the turns of its coils.
const MOST_CHARACTERS = 12 * 2 ** 20;
const CHARACTERS_PER_STROKE = 100;
const MOST_TURNS = 9000;

/**
 * @typedef {object} Replacement A new shape, with what it takes the place of, as it was when read.
 * @property {ShapeItem} shape
 * @property {StrokeItem[]} ink Its strokes, apart from one that was still under the pen.
 * @property {ShapeItem[]} absorbed Earlier shapes, all of whose ink is among its own.
 */

/**
 * @typedef {object} Proposal
 * @property {Replacement[]} replacements
 * @property {ShapeItem[]} letters Automatic shapes that have proved to be writing.
 * @property {{connector: ShapeItem, figures: BoardFigure[]}[]} rejoined To reach the new shapes.
 */

/** @type {(replacement: Replacement) => Proposal} It alone, with nothing else moved. */
export const only = (replacement) => ({ replacements: [replacement], letters: [], rejoined: [] });

/** @type {(proposal: Proposal, stroke: StrokeItem) => Replacement | undefined} */
export const replacementOf = ({ replacements }, { id }) =>
  replacements.find(({ shape }) => shape.strokes.includes(id));

/** @type {(board: Board, replacement: Replacement) => boolean} Whether nothing under it has changed. */
export const isCurrent = (board, { ink, absorbed }) =>
  [...ink, ...absorbed].every((item) => isUnchanged(board, item));

/** @type {(board: Board, item: Item) => boolean} */
const isUnchanged = (board, item) => board.get(item.id) === item;

/**
 * Commit what is still current, as one step of undo unless that is too large to store.
 * @param {Board} board
 * @param {Proposal} proposal
 * @returns {number} How many of its shapes were made.
 */
export function carryOut(board, { replacements, letters, rejoined }) {
  const current = replacements.filter((one) => isCurrent(board, one));
  const dissolved = letters.filter((shape) => isUnchanged(board, shape));
  const edits = (current.length === replacements.length ? rejoined : [])
    .filter(({ connector }) => isUnchanged(board, connector))
    .map(({ connector, figures }) => [connector.id, { figures }]);
  inChanges(current).forEach((part, index) => {
    const shapes = part.map(({ shape }) => shape);
    const gone = [...part.flatMap(({ absorbed }) => absorbed), ...(index === 0 ? dissolved : [])];
    const { add, edit } = tidying(board, shapes, gone);
    board.commit({ add, edit: { ...Object.fromEntries(index === 0 ? edits : []), ...edit } });
  });
  return current.length;
}

/** @param {Replacement[]} replacements */
function inChanges(replacements) {
  /** @type {Replacement[][]} */
  const parts = [[]];
  let load = 0;
  for (const one of replacements) {
    const share = shareOfChange(one.shape);
    if (load + share > 1 && load > 0) {
      parts.push([]);
      load = 0;
    }
    parts[parts.length - 1].push(one);
    load += share;
  }
  return parts;
}

/** @param {ShapeItem} shape */
function shareOfChange(shape) {
  const characters = JSON.stringify(shape).length + CHARACTERS_PER_STROKE * shape.strokes.length;
  const turns = shape.figures
    .flatMap(({ geometry }) => geometry)
    .map((piece) => ("sweep" in piece ? Math.abs(piece.sweep) / (2 * Math.PI) : 0))
    .reduce((sum, own) => sum + Math.max(0, own - 1), 0);
  return Math.max(characters / MOST_CHARACTERS, turns / MOST_TURNS);
}
