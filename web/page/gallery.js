// The rows around the chosen one, as thumbnails and as a sheet to print.

/** @import { Card } from "./tasks.js" */
/** @import { Choice } from "./choice.js" */

import { toAddress } from "./choice.js";
import { byId, drawing, make } from "./dom.js";

const PAGE_ROWS = 6n;

/**
 * Lays out the chosen row's page, and returns the rows that are still to be `fill`ed.
 * @param {Choice} choice
 * @param {bigint} length That of the dataset.
 */
export function lay(choice, length) {
  const first = BigInt(choice.row) - (BigInt(choice.row) % PAGE_ROWS);
  const rows = Array.from({ length: Number(PAGE_ROWS) }, (_, nth) => first + BigInt(nth)).filter((row) => row < length);
  const address = (/** @type {bigint} */ row) => toAddress({ ...choice, row: String(row), puzzle: "" });
  const thumbnail = (/** @type {bigint} */ row) => {
    const link = make("a", { href: address(row) }, make("div", { id: `row-${row}`, ariaHidden: "true" }), `No. ${row}`);
    link.ariaCurrent = String(choice.puzzle === "" && row === BigInt(choice.row));
    return make("li", {}, link);
  };
  byId("thumbnails").replaceChildren(...rows.map(thumbnail));
  for (const [id, row] of Object.entries({ earlier: first - PAGE_ROWS, later: first + PAGE_ROWS })) {
    const exists = row >= 0n && row < length;
    Object.assign(byId(id), { ariaDisabled: String(!exists), onclick: () => exists && location.assign(address(row)) });
  }
  return rows;
}

/**
 * @param {bigint} row
 * @param {Card} card
 */
export const fill = (row, card) => byId(`row-${row}`).replaceChildren(drawing(card.svg));

/**
 * Puts the puzzles on one page of the sheet, and their solutions on the next.
 * @param {string} title
 * @param {Map<string, Card>} cards By their labels.
 * @param {string} source
 */
export function setSheet(title, cards, source) {
  const all = [...cards.values()];
  const rules = new Set(all.flatMap((card) => card.puzzle.rules));
  const figures = (/** @type {"svg" | "solvedSvg"} */ which) => {
    const each = [...cards].map(([label, card]) => make("figure", {}, make("figcaption", {}, label), drawing(card[which])));
    return make("div", { className: all.length === 1 || all[0].puzzle.side > 9 ? "large" : "" }, ...each);
  };
  byId("sheet").replaceChildren(
    make("section", {}, make("h2", {}, title), make("p", {}, [...rules].join(" ")), figures("svg")),
    make("section", { className: "solutions" }, make("h2", {}, "Solutions"), figures("solvedSvg"), make("p", {}, source)),
  );
  byId("print", HTMLButtonElement).disabled = false;
}

export function clearSheet() {
  byId("sheet").replaceChildren();
  byId("print", HTMLButtonElement).disabled = true;
}
