// The choice of puzzles, which the address holds, and what it means to the package and the programs.

/** @import { PuzzleOptions, Tier } from "../package/types.js" */
/** @import { Kind } from "./tasks.js" */
/** @typedef {typeof USUAL} Choice */

/** `puzzle` is a pasted one, which takes the place of the row. */
const USUAL = { size: "9", rules: "", difficulty: "", seed: "42", row: "0", puzzle: "" };
/** Boards without ratings are easy if singles solve them, with so many clues. */
const EASY_CLUES = new Map([["4", 8], ["6", 16], ["9", 32], ["12", 76], ["16", 140]]);

/** @param {string} hash */
export function fromAddress(hash) {
  const given = new URLSearchParams(hash.slice(1));
  return /** @type {Choice} */ (Object.fromEntries(Object.entries(USUAL).map(([name, usual]) => [name, given.get(name) || usual])));
}

/** @param {Choice} choice */
export function toAddress(choice) {
  const given = Object.entries(choice).filter(([, value]) => value !== "");
  return `#${new URLSearchParams(given)}`.replaceAll("%2C", ",");
}

/** @param {Choice} choice */
export const isRated = ({ size, rules }) => size === "9" && rules === "";

/**
 * What boards without ratings have in place of tiers. Singles solve every classic 4×4.
 * @param {Choice} choice
 */
export const levels = ({ size, rules }) => (size === "4" && rules === "" ? ["easy"] : ["easy", "hard"]);

/**
 * Refuses any text that would need quotes in a command.
 * @param {Choice} choice
 * @returns {PuzzleOptions}
 */
export function toOptions(choice) {
  const { size, rules, difficulty, seed, row } = choice;
  for (const [name, value] of Object.entries({ size, rules, difficulty })) {
    if (!/^(\w[\w,-]*)?$/.test(value)) throw new Error(`the ${name} can't be ${JSON.stringify(value)}`);
  }
  for (const [name, value] of Object.entries({ seed, row })) {
    if (!/^\d+$/.test(value)) throw new Error(`the ${name} must be a whole number, not ${JSON.stringify(value)}`);
  }
  const options = { seed, ...(size !== "9" && { size }), ...(rules !== "" && { rules }) };
  if (difficulty === "") return options;
  if (difficulty === "easy" && !isRated(choice)) return { ...options, clues: EASY_CLUES.get(size), depth: 0 };
  if (difficulty === "hard" && !isRated(choice)) return { ...options, depth: 1 };
  return { ...options, difficulty: /** @type {Tier} */ (difficulty) };
}

/** @param {Choice} choice */
export function describe({ size, rules, difficulty }) {
  return [/^\d+$/.test(size) ? `${size}×${size}` : size, difficulty, rules.replaceAll(",", " + ") || "classic"].filter(Boolean).join(" ");
}

/** @param {PuzzleOptions} options */
const pairs = (options) => Object.entries(options).filter(([, value]) => value !== undefined);

/**
 * @param {Kind} kind
 * @param {PuzzleOptions} options
 */
export function command(kind, options) {
  const flags = pairs(options).map(([name, value]) => `${name === "n" ? "-" : "--"}${name} ${value}`);
  return `sudoku-bulk ${kind} ${flags.join(" ")}`;
}

/**
 * @param {Kind} kind
 * @param {PuzzleOptions} options
 */
export function python(kind, options) {
  const keywords = pairs(options).map(([name, value]) => `${name}=${/^(0|[1-9]\d*)$/.test(value) ? value : `"${value}"`}`);
  return `import sudoku_bulk as sb\nrows = sb.${kind === "grids" ? "Grids" : "Puzzles"}(${keywords.join(", ")})[:]`;
}
