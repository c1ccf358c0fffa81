// All the page's work. It runs in workers, and is the only user of the package.

/** @import { Move, Puzzle, PuzzleOptions, Square } from "../package/types.js" */
/** @typedef {ReturnType<typeof card>} Card */
/** @typedef {ReturnType<typeof view>} View */
/** @typedef {"puzzles" | "grids"} Kind */

import * as sudoku from "../package/index.js";

export const choices = () => ({
  rules: sudoku.Puzzles.options.rules.choices,
  tiers: sudoku.Puzzles.options.difficulty.choices,
});

/**
 * @param {Puzzle} puzzle
 * @param {string} solution
 */
const card = (puzzle, solution) => ({
  puzzle,
  solution,
  svg: sudoku.draw(puzzle),
  solvedSvg: sudoku.draw(puzzle, { entries: solution }),
});

/**
 * @param {PuzzleOptions} options
 * @param {bigint} id
 */
export function deal(options, id) {
  const row = new sudoku.Puzzles(options).get(id);
  return card(sudoku.read(row, { size: options.size ?? 9 }), row.solution);
}

/** @param {string} text */
export function open(text) {
  const puzzle = sudoku.read(text);
  return card(puzzle, sudoku.solve(puzzle));
}

export const { rate } = sudoku;

/**
 * @param {Kind} kind
 * @param {PuzzleOptions} options
 */
const dataset = (kind, options) => new (kind === "grids" ? sudoku.Grids : sudoku.Puzzles)(options);

/**
 * @param {Kind} kind
 * @param {PuzzleOptions} options
 */
export function measure(kind, options) {
  const { length, chunkRows } = dataset(kind, options);
  return { length, chunkRows };
}

/**
 * @param {Kind} kind
 * @param {PuzzleOptions} options
 * @param {number} start
 * @param {number} end
 */
export const csv = (kind, options, start, end) => new Blob([dataset(kind, options).csv(start, end)]);

/** @type {sudoku.Game} */
let game;

const view = () => ({ ...game.state, link: game.puzzle.link, saved: game.save(), svg: game.draw() });

/** @param {Puzzle} puzzle */
export function begin(puzzle) {
  game = new sudoku.Game(puzzle);
  return view();
}

/** @param {string} saved */
export function resume(saved) {
  game = sudoku.Game.load(saved);
  return view();
}

/** @param {Move[]} moves */
export function play(...moves) {
  game.play(...moves);
  return view();
}

/**
 * Writes a digit or its note, or takes it back if it is there.
 * @param {number} index
 * @param {number} digit
 * @param {boolean} isNote
 */
export function press(index, digit, isNote) {
  const square = game.state.squares[index];
  const { cell } = square;
  if (!isNote) return play({ cell, digit: square.digit === digit ? null : digit }, "tidy-notes");
  const isShown = square.digit === null && square.notes.includes(digit);
  return play({ cell, digit: null }, { cell, digit, mark: isShown ? null : "note" });
}

/**
 * @param {Square} square
 * @returns {Move[]}
 */
const unmarking = ({ cell, notes, ruledOut }) => [...notes, ...ruledOut].map((digit) => ({ cell, digit, mark: null }));

/**
 * Erases an entry, or else the marks that it would hide.
 * @param {number} index
 */
export function erase(index) {
  const square = game.state.squares[index];
  return square.digit === null ? play(...unmarking(square)) : play({ cell: square.cell, digit: null });
}

export function restart() {
  const own = game.state.squares.filter((square) => !square.isGiven);
  return play(...own.flatMap((square) => [{ cell: square.cell, digit: null }, ...unmarking(square)]));
}

/** @param {string} solution */
export function solve(solution) {
  const { squares } = game.state;
  return play(...squares.flatMap(({ cell, isGiven }, at) => (isGiven ? [] : { cell, digit: parseInt(solution[at], 17) })));
}

export function undo() {
  game.undo();
  return view();
}

export const hint = () => game.hint();
