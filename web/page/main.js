// Whatever changes the choice changes the address, and the page then shows what the address says.

/** @import { PuzzleOptions, Rating } from "../package/types.js" */
/** @import { Choice } from "./choice.js" */
/** @import { Card } from "./tasks.js" */

import { command, describe, fromAddress, toAddress, toOptions } from "./choice.js";
import * as chooser from "./chooser.js";
import { byId, capital, make, sentence } from "./dom.js";
import * as download from "./download.js";
import * as gallery from "./gallery.js";
import * as game from "./game.js";
import { Lane } from "./lane.js";
import { keep, keepField, recall } from "./storage.js";

const [dealer, reader] = [new Lane(), new Lane()];
/** What has been dealt of the latest options, since going to another row may interrupt the dealer. */
let dealt = { options: "", length: 0n, cards: /** @type {Map<bigint, Card>} */ (new Map()) };
/** The latest choice that gave a puzzle. */
let shown = fromAddress("");
let isOffered = false;
/** Whether the next puzzle was asked for by itself, so that the player goes to it. */
let leadsToBoard = false;

/** @param {PuzzleOptions} options */
async function openDataset(options) {
  if (dealt.options === JSON.stringify(options)) return;
  const { length } = await dealer.ask("measure", "puzzles", options);
  dealt = { options: JSON.stringify(options), length: BigInt(length), cards: new Map() };
}

/**
 * @param {PuzzleOptions} options
 * @param {bigint} row
 */
async function deal(options, row) {
  const card = dealt.cards.get(row) ?? (await dealer.ask("deal", options, row));
  dealt.cards.set(row, card);
  return card;
}

/** @param {Rating} rated */
function facts({ rating, difficulty, technique, depth }) {
  if (rating !== null) return [`${difficulty} ${rating.toFixed(1)}`, technique?.replaceAll("-", " ") ?? []].flat();
  return depth === null ? [] : [depth === 0 ? "singles are enough" : `depth ${depth}`];
}

/** @param {Choice} choice */
async function present(choice) {
  if (!isOffered) chooser.offer(await dealer.ask("choices"));
  isOffered = true;
  chooser.show(choice);
  const [options, isPasted] = [toOptions(choice), choice.puzzle !== ""];
  await openDataset(options);
  download.choose(options);
  const rows = gallery.lay(choice, dealt.length);
  rows.forEach((row) => dealt.cards.has(row) && gallery.fill(row, /** @type {Card} */ (dealt.cards.get(row))));

  const card = await (isPasted ? dealer.ask("open", choice.puzzle) : deal(options, BigInt(choice.row)));
  await game.begin(card);
  const title = isPasted ? "Your puzzle" : `${describe(choice)}, no. ${choice.row}`;
  byId("title").textContent = title;
  document.title = `${title} · Sudoku`;
  byId("facts").replaceChildren(make("span", {}, `${card.puzzle.clues || "No"} clue${card.puzzle.clues === 1 ? "" : "s"}`));
  byId("game").ariaBusy = "false";
  if (leadsToBoard) game.goToBoard();
  leadsToBoard = false;
  shown = choice;
  keep("address", toAddress(choice));
  if (isPasted) gallery.setSheet("Sudoku", new Map([["", card]]), "");

  const showRating = async () => {
    byId("facts").append(...facts(await dealer.ask("rate", card.puzzle)).map((fact) => make("span", {}, capital(fact))));
  };
  if (isPasted) await showRating();
  const page = new Map();
  for (const row of rows) {
    const each = await deal(options, row);
    gallery.fill(row, each);
    page.set(`No. ${row}`, each);
  }
  if (isPasted) return;
  gallery.setSheet(`Sudoku: ${describe(choice)}`, page, command("puzzles", { n: rows.length, start: rows[0], ...options }));
  await showRating();
}

async function route() {
  dealer.interrupt();
  game.leave();
  gallery.clearSheet();
  download.choose(null);
  byId("refusal").textContent = "";
  byId("game").ariaBusy = "true";
  try {
    await present(fromAddress(location.hash));
  } catch (error) {
    game.leave();
    byId("game").ariaBusy = "false";
    byId("title").textContent = "No puzzle";
    document.title = "Sudoku";
    byId("facts").replaceChildren();
    byId("refusal").textContent = sentence(error);
  }
}

/** @param {string} address */
function openAtBoard(address) {
  leadsToBoard = address !== location.hash;
  if (leadsToBoard) location.assign(address);
  else game.goToBoard();
}

/** @param {string} text */
async function paste(text) {
  reader.interrupt();
  byId("paste-refusal").textContent = "";
  byId("paste").ariaBusy = "true";
  try {
    const { puzzle } = await reader.ask("open", text);
    // Bare cells show neither marks nor tall boxes.
    const isPlain = puzzle.fpuzzles === null && puzzle.size === String(puzzle.side);
    openAtBoard(toAddress({ ...shown, puzzle: isPlain ? puzzle.puzzle : puzzle.link }));
  } catch (error) {
    byId("paste-refusal").textContent = sentence(error);
  }
  byId("paste").ariaBusy = "false";
}

const pasted = byId("paste-text", HTMLTextAreaElement);
keepField(pasted);
byId("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  paste(pasted.value);
});
for (const button of document.querySelectorAll("nav button")) {
  button.addEventListener("click", () => byId(String(button.getAttribute("aria-controls"))).focus());
}
byId("thumbnails").addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  openAtBoard(link.hash);
});
byId("print").addEventListener("click", () => print());
chooser.listen((choice) => location.assign(toAddress(choice)));
download.listen();
game.listen();
addEventListener("hashchange", route);
history.replaceState(null, "", toAddress(fromAddress(location.hash || (recall("address") ?? ""))));
route();
