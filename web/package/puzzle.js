/** @import * as api from "./types.js" */

import { ask } from "./module.js";

/**
 * JSON has no bigints, and would write a typed array as an object.
 * @param {string} _
 * @param {unknown} value
 */
function plain(_, value) {
  if (typeof value === "bigint") return Number(value);
  return ArrayBuffer.isView(value) ? Object.values(value) : value;
}

/**
 * A puzzle as the module takes it: its text, any solution that shows its boxes, and any size.
 * @param {api.PuzzleLike} puzzle
 * @param {api.Size} [size]
 */
export function given(puzzle, size) {
  if (typeof puzzle !== "string" && (typeof puzzle !== "object" || puzzle === null)) {
    throw new TypeError(`a puzzle is a string, an array, a row or f-puzzles' JSON, not ${String(puzzle)}`);
  }
  /** @type {Partial<Record<string, unknown>>} */
  const row = typeof puzzle === "string" ? { puzzle } : { ...puzzle };
  // JSON or a link may have marks, which the cells beside it lack.
  const field = [row.fpuzzles, row.link, row.puzzle, row.grid].find((value) => typeof value === "string");
  const text = field ?? JSON.stringify(puzzle, plain);
  const stated = size ?? (field === undefined ? undefined : row.size);
  return [text, typeof row.solution === "string" ? row.solution : null, stated?.toString() ?? null];
}

/** @type {typeof api.read} */
export const read = (puzzle, { size } = {}) => ask("read", given(puzzle, size));

/** @type {typeof api.solve} */
export const solve = (puzzle, { size } = {}) => ask("solve", given(puzzle, size));

/** @type {typeof api.rate} */
export const rate = (puzzle, { size } = {}) => ask("rate", given(puzzle, size));

/** @type {typeof api.explain} */
export const explain = (puzzle, { size } = {}) => ask("explain", given(puzzle, size));

/** @type {typeof api.draw} */
export function draw(puzzle, { size, entries, width = 400 } = {}) {
  if (!Number.isFinite(width)) throw new TypeError(`the width must be a number, not ${String(width)}`);
  if (typeof (entries ?? "") !== "string") throw new TypeError("the entries must be a string, as a solution is");
  return ask("draw", given(puzzle, size), entries ?? null, width);
}
