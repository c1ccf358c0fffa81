// The board: the package's drawing, over a grid of cells that hold the focus, colours and notes.

/** @import { Hint, Puzzle, Square } from "../package/types.js" */
/** @import { View } from "./tasks.js" */

import { byId, drawing, make } from "./dom.js";

const grid = byId("board");
/** @type {HTMLElement[]} */
let cells = [];

/** @param {number} digit */
export const symbol = (digit) => digit.toString(17).toUpperCase();

/**
 * The marks that name a cell, each after the name of its kind.
 * @param {string} marks
 * @param {string} cell
 */
function marksOn(marks, cell) {
  const named = new RegExp(`\\b${cell}\\b`);
  let kind = "";
  return marks.split("\n").flatMap((line) => {
    if (!line.startsWith("- ")) [kind] = line.split(":");
    return line.startsWith("- ") && named.test(line) ? `${kind}: ${line.slice(2)}.` : [];
  });
}

/**
 * @param {Puzzle} puzzle
 * @param {(index: number) => void} select
 */
export function lay({ side, inset, marks, rules }, select) {
  cells = Array.from({ length: side * side }, (_, index) => {
    const name = `r${Math.floor(index / side) + 1}c${(index % side) + 1}`;
    const cell = make("div", { id: name, role: "gridcell", tabIndex: -1, onfocus: () => select(index) });
    cell.ariaDescription = marksOn(marks, name).join(" ") || null;
    return cell;
  });
  const rows = Array.from({ length: side }, (_, row) => make("div", { role: "row" }, ...cells.slice(row * side, (row + 1) * side)));
  grid.replaceChildren(...rows);
  const across = Math.ceil(Math.sqrt(side));
  grid.style.cssText = `--side:${side};--across:${across};--down:${Math.ceil(side / across)};inset:${100 * inset}%`;
  grid.classList.toggle("caged", rules.some((rule) => rule.includes("cage")));
}

/** @param {number} index */
export const focus = (index) => cells[index].focus();

/** @param {string} svg */
export const draw = (svg) => byId("drawing").replaceChildren(drawing(svg));

/**
 * The small digits of a blank cell, each with its class. A step is told in candidates.
 * @param {Square} square
 * @param {Hint["step"]} step
 */
function pencil({ cell, notes, ruledOut, candidates }, step) {
  /** @type {Map<number, string>} */
  const digits = new Map();
  /** @type {(all: { cell: string, digit: number }[], kind: string) => void} */
  const take = (all, kind) => all.filter((it) => it.cell === cell).forEach((it) => digits.set(it.digit, kind));
  const claims = step?.chains.flat() ?? [];
  const told = [...claims, ...(step?.removals ?? [])];
  if (step && told.length > 0 && (step.cells.includes(cell) || told.some((it) => it.cell === cell))) {
    candidates.forEach((digit) => digits.set(digit, "note"));
    take(claims.filter((claim) => !claim.holds), "denied");
    take(claims.filter((claim) => claim.holds), "held");
    take(step.removals, "removed");
  } else if (notes.length > 0) {
    notes.forEach((digit) => digits.set(digit, "note"));
  } else {
    ruledOut.forEach((digit) => digits.set(digit, "ruled-out"));
  }
  return digits;
}

/**
 * @param {Square} square
 * @param {string[]} remarks
 */
function label({ cell, digit, isGiven, notes, ruledOut }, remarks) {
  const list = (/** @type {string} */ name, /** @type {number[]} */ digits) => (digits.length > 0 ? `${name} ${digits.map(symbol).join(" ")}` : []);
  const content = digit === null ? ["blank", list("notes", notes), list("ruled out", ruledOut)] : [symbol(digit), isGiven ? "given" : []];
  return `${cell.replace(/r(\d+)c/, "Row $1, column ")}: ${[...content, remarks].flat().join(", ")}`;
}

/**
 * @param {View} view
 * @param {number} selected
 * @param {Hint | null} hint
 * @param {boolean} showsReason
 */
export function paint({ squares, clashes, isSolved }, selected, hint, showsReason) {
  const side = Math.sqrt(squares.length);
  const step = showsReason ? (hint?.step ?? null) : null;
  const clashing = new Set(clashes.flatMap((clash) => clash.cells));
  // A single follows from the digits like it.
  const sought = step ? (step.placement?.digit ?? null) : squares[selected].digit;
  const isInLine = (/** @type {number} */ index) => index % side === selected % side || Math.floor(index / side) === Math.floor(selected / side);
  squares.forEach((square, index) => {
    const is = {
      line: !hint && !isSolved && isInLine(index),
      alike: !isSolved && sought !== null && square.digit === sought,
      reason: step?.cells.includes(square.cell),
      hinted: hint?.cell === square.cell || step?.removals.some((it) => it.cell === square.cell),
      clash: clashing.has(square.cell),
    };
    const remarks = [is.clash && "clashes", is.hinted && "hinted", is.reason && "part of the reason"].filter((it) => typeof it === "string");
    const className = Object.entries(is).flatMap(([name, holds]) => (holds ? name : [])).join(" ");
    Object.assign(cells[index], {
      className,
      tabIndex: index === selected ? 0 : -1,
      ariaSelected: String(index === selected),
      ariaReadOnly: String(square.isGiven),
      ariaLabel: label(square, remarks),
    });
    if (step?.placement?.cell === square.cell) {
      cells[index].replaceChildren(make("b", { ariaHidden: "true" }, symbol(step.placement.digit)));
      return;
    }
    const across = Math.ceil(Math.sqrt(side));
    const small = [...(square.digit === null ? pencil(square, step) : [])].map(([digit, kind]) => {
      const note = make("i", { className: kind, ariaHidden: "true" }, symbol(digit));
      note.style.gridArea = `${Math.ceil(digit / across)} / ${((digit - 1) % across) + 1}`;
      return note;
    });
    cells[index].replaceChildren(...small);
  });
  byId("paper").classList.toggle("solved", isSolved);
}
