/**
 * What a room's events carry. docs/boards.md describes them.
 *
 * @import { StrokeItem } from "../board/types.js"
 * @import { Box, Point, Result } from "../types.js"
 *
 * @typedef {"owner" | "draw" | "watch"} Role
 * @typedef {{id: string, name: string, role: Role}} Person
 * @typedef {{part: string, people: Person[], count: number, newest: string | null}} Roll
 *   Those on one server process.
 * @typedef {Pick<StrokeItem, "pointerType" | "zoom" | "place" | "color" | "width">} Look
 * @typedef {{look: Look, from?: number, x?: number[], y?: number[], pressure?: number[],
 *   result?: Result, state?: "ended" | "cancelled"}} StrokeUpdate
 * @typedef {{view?: Box, lab?: object}} Scene What a presenter shows: one of the two.
 * @typedef {Scene & {who: string, name: string, strokes?: Record<string, StrokeUpdate>,
 *   cursor?: Point | null, laser?: (Point | null)[]}} PresenceUpdate
 */

export {};
