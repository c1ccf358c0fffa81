/** @import { GridOptions, GridRow, OptionHelp, PuzzleOptions, PuzzleRow, Whole } from "./types.js" */

import { ask, askText } from "./module.js";

const MOST_AT_ONCE = 1_000_000;
const LAST_INDEX = 2n ** 64n - 1n;
/** A field of a line of JSON whose number may be too large for `JSON.parse`. */
const LONG_NUMBER = /[{,]"(\w+)":(\d{16,})/g;

/** @param {string} digits */
const whole = (digits) => (Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits));

/**
 * An option's value as the text that the programs take.
 * @param {string} name
 * @param {unknown} value
 * @returns {string}
 */
function spell(name, value) {
  if (Array.isArray(value)) return value.map((item) => spell(name, item)).join(",");
  if (typeof value === "number" && value > Number.MAX_SAFE_INTEGER) {
    throw new RangeError(`${name} is too large for a number to hold exactly; give a bigint or a string`);
  }
  if (["string", "number", "bigint"].includes(typeof value)) return String(value);
  throw new TypeError(`${name} must be a string, a number or an array of those, not ${typeof value}`);
}

/** @param {Whole} given */
function index(given) {
  if (!(Number.isSafeInteger(given) || typeof given === "bigint") || given < 0 || given > LAST_INDEX) {
    throw new RangeError(`a row's number is a whole number from 0, or a bigint below 2**64, not ${String(given)}`);
  }
  return BigInt(given);
}

/** @param {string} line */
function parse(line) {
  const row = JSON.parse(line);
  for (const [, name, digits] of line.matchAll(LONG_NUMBER)) row[name] = whole(digits);
  return row;
}

/** @template Row */
class Dataset {
  #wanted;

  /**
   * @param {string} kind
   * @param {GridOptions} options
   */
  constructor(kind, options) {
    if (typeof options !== "object" || options === null) throw new TypeError("the options must be an object, such as { seed: 42 }");
    const seed = options.seed ?? crypto.getRandomValues(new BigUint64Array(1))[0];
    const given = Object.entries({ ...options, seed }).filter(([, value]) => value !== undefined && value !== null);
    this.#wanted = [kind, given.map(([name, value]) => [name, spell(name, value)])];
    const opened = ask("open", this.#wanted);
    this.seed = whole(opened.seed);
    this.length = whole(opened.length);
    /** @type {string[]} */
    this.columns = opened.columns;
    /** @type {number} */
    this.chunkRows = opened.chunkRows;
  }

  /** @param {Whole} row */
  get(row) {
    const [found] = this.slice(row, index(row) + 1n);
    if (!found) throw new RangeError(`there is no row ${row}; the dataset has ${this.length}`);
    return found;
  }

  /**
   * @param {Whole} [start]
   * @param {Whole} [end]
   * @returns {Row[]}
   */
  slice(start = 0, end = this.length) {
    return this.#chunks("jsonl", start, end).flatMap((text) => text.split("\n").slice(0, -1).map(parse));
  }

  /**
   * @param {Whole} [start]
   * @param {Whole} [end]
   */
  csv(start = 0, end = this.length) {
    const header = index(start) === 0n ? askText("lines", this.#wanted, "header", "0", "0") : "";
    return header + this.#chunks("csv", start, end).join("");
  }

  *[Symbol.iterator]() {
    // Rows may be slow, so the first comes alone.
    for (let [start, rows] = [0, 1]; start < this.length; start += rows, rows = Math.min(2 * rows, this.chunkRows)) {
      yield* this.slice(start, start + rows);
    }
  }

  /**
   * @param {string} format
   * @param {Whole} start
   * @param {Whole} end
   */
  #chunks(format, start, end) {
    const [first, last] = [index(start), index(end)];
    const rows = Number((last < this.length ? last : BigInt(this.length)) - first);
    if (rows > MOST_AT_ONCE) {
      throw new RangeError("a million rows at most can be taken at once; give n, or a start and an end");
    }
    return Array.from({ length: Math.ceil(rows / this.chunkRows) }, (_, nth) => {
      const done = nth * this.chunkRows;
      const range = [first + BigInt(done), Math.min(this.chunkRows, rows - done)];
      return askText("lines", this.#wanted, format, ...range.map(String));
    });
  }
}

/** @extends {Dataset<PuzzleRow>} */
export class Puzzles extends Dataset {
  /** @type {Record<keyof PuzzleOptions, OptionHelp>} */
  static options = ask("options", "puzzles");

  /** @param {PuzzleOptions} [options] */
  constructor(options = {}) {
    super("puzzles", options);
  }
}

/** @extends {Dataset<GridRow>} */
export class Grids extends Dataset {
  /** @type {Record<keyof GridOptions, OptionHelp>} */
  static options = ask("options", "grids");

  /** @param {GridOptions} [options] */
  constructor(options = {}) {
    super("grids", options);
  }
}
