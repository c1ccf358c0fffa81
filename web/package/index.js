// types.d.ts documents these.

export { draw, explain, rate, read, solve } from "./puzzle.js";
export { Game } from "./game.js";
export { Grids, Puzzles } from "./rows.js";
