/**
 * What is on a board. Items are never mutated: a change makes a new one, so anything worked out
 * from an item can be kept for as long as that object is.
 *
 * @import { Geometry, Ink } from "../types.js"
 *
 * @typedef {[number, number, number, number]} Place Scales in x and y, then shifts in x and y.
 * @typedef {Pick<Ink, "x" | "y"> & Partial<Ink>} StoredInk
 * @typedef {{color: string, width: number}} Style A pen's name, and a width in world units.
 * @typedef {{shape: string, confidence: number, geometry: Geometry[], head?: string | null,
 *   shaft_segments?: number | null, dashed?: boolean}} BoardFigure One reading of some strokes.
 */

/**
 * @typedef {object} StrokeFields
 * @property {"stroke"} kind
 * @property {string} id
 * @property {StoredInk} ink In the screen's pixels, as it was drawn. No change can touch it.
 * @property {string} pointerType
 * @property {number} zoom The viewport's scale when it was drawn.
 * @property {Place} place From the ink's pixels to world units.
 * @property {string | null} [into] The shape that stands in its place.
 * @property {boolean} [kept] Whether a person has taken back its tidying.
 * @property {boolean} [erased]
 */

/**
 * @typedef {object} ShapeFields
 * @property {"shape"} kind
 * @property {string} id
 * @property {string[]} strokes
 * @property {BoardFigure[]} figures In world units. The first is shown.
 * @property {"auto" | "request" | "hand"} by Automatic shapes may be read again, requested ones
 *   may grow into larger ones, and those picked or adjusted by hand are left alone.
 * @property {boolean} [erased]
 */

/**
 * @typedef {StrokeFields & Style} StrokeItem
 * @typedef {ShapeFields & Style} ShapeItem
 * @typedef {StrokeItem | ShapeItem} Item
 * @typedef {Partial<Pick<StrokeItem, "place" | "color" | "width" | "erased" | "into" | "kept">
 *   & Pick<ShapeItem, "figures" | "by">>} Fields
 * @typedef {Record<string, Fields>} Edits By item.
 * @typedef {{add?: Item[], edit?: Edits, undo?: string, redo?: string}} Action
 * @typedef {Action & {version: 1, id: string}} Change
 * @typedef {{seq: number, author: string, at: number, change: Change}} Entry
 * @typedef {{before?: Item, after?: Item}} Difference
 */

export {};
