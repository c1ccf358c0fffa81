/** @import { GameState, Hint, Move, Puzzle, PuzzleLike, Size } from "./types.js" */

import { ask } from "./module.js";
import { draw, given } from "./puzzle.js";

const EXAMPLE = '{ cell: "r1c3", digit: 6 }';

/**
 * A move as the module takes it.
 * @param {Move} move
 */
function spell(move) {
  if (typeof move === "string") return move;
  if (typeof move?.cell !== "string") throw new TypeError(`a move needs the name of a cell, as in ${EXAMPLE}`);
  if (!Number.isInteger(move.digit) && (move.digit !== null || move.mark !== undefined)) {
    throw new TypeError(`a move needs a digit as a number, as in ${EXAMPLE}, or null to erase an entry`);
  }
  return move.mark === undefined ? { entry: [move.cell, move.digit] } : { mark: [move.cell, move.digit, move.mark] };
}

/** The text of a saved game, which only `Game.load` gives the constructor. */
class Saved {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

export class Game {
  /** @type {{ saved: string, state: GameState }} */
  #now;

  /**
   * @param {PuzzleLike | Saved} puzzle
   * @param {{ size?: Size }} [options]
   */
  constructor(puzzle, { size } = {}) {
    this.#now = puzzle instanceof Saved ? ask("play", puzzle.text, []) : ask("begin", given(puzzle, size));
    /** @type {Puzzle} */
    this.puzzle = ask("givens", this.#now.saved);
  }

  /** @param {string} saved */
  static load(saved) {
    if (typeof saved !== "string") throw new TypeError(`a saved game is a string, not ${String(saved)}`);
    return new Game(new Saved(saved));
  }

  save() {
    return this.#now.saved;
  }

  get state() {
    return this.#now.state;
  }

  /** @param {Move[]} moves */
  play(...moves) {
    this.#now = ask("play", this.#now.saved, moves.map(spell));
  }

  undo() {
    const { canUndo } = this.state;
    this.#now = ask("undo", this.#now.saved);
    return canUndo;
  }

  /** @returns {Hint | null} */
  hint() {
    return ask("hint", this.#now.saved);
  }

  /** @param {{ width?: number }} [options] */
  draw({ width } = {}) {
    return draw(this.puzzle, { entries: this.state.board, width });
  }
}
