// Playing: keys and buttons become tasks for the worker that holds the game.

/** @import { Hint } from "../package/types.js" */
/** @import { Card, View } from "./tasks.js" */

import * as board from "./board.js";
import { byId, capital, make, sentence } from "./dom.js";
import { Lane } from "./lane.js";
import { keep, keepGame, recall } from "./storage.js";

const NOT_KEPT = "This browser isn’t saving the game, so a reload would lose it.";

const player = new Lane();
/** @type {Card} */
let card;
/** @type {View} */
let view;
/** @type {Hint | null} */
let hint = null;
let showsReason = false;
let selected = 0;
/**
 * What the browser held of this game when this tab last read or wrote it.
 * @type {string | null}
 */
let stored = null;
let takesNotes = recall("notes") === "true";

/**
 * @param {string} tone
 * @param {string} title
 * @param {string} text
 */
function advise(tone, title, text) {
  byId("advice").dataset.tone = tone;
  // Screen readers would say it again.
  for (const [id, words] of [["advice-title", title], ["advice-text", text]]) {
    if (byId(id).textContent !== words) byId(id).textContent = words;
  }
}

function showAdvice() {
  const blanks = view.squares.filter((square) => square.digit === null).length;
  if (hint) {
    const { step, text } = hint;
    const title = step ? capital(step.technique.replaceAll("-", " ")) + (step.rating ? ` · ${step.rating.toFixed(1)}` : "") : "A mistake";
    advise("hint", title, capital(showsReason ? text.move : `${text.place}.`));
  } else if (view.isSolved) {
    advise("solved", "Solved", "Every digit is in its place.");
  } else if (view.clashes.length > 0) {
    advise("clash", "A clash", sentence(view.clashes[0].text));
  } else {
    advise("", `${blanks} to go`, "");
  }
}

function show() {
  board.paint(view, selected, hint, showsReason);
  showAdvice();
  const { side } = card.puzzle;
  [...byId("keypad").children].forEach((key, place) => {
    key.classList.toggle("spent", view.squares.filter((square) => square.digit === place + 1).length >= side);
  });
  byId("keypad").classList.toggle("noting", takesNotes);
  byId("notes").ariaPressed = String(takesNotes);
  byId("undo").ariaDisabled = byId("back").ariaDisabled = String(!view.canUndo);
  byId("hint").ariaBusy = "false";
  byId("hint-label").textContent = !hint ? "Hint" : showsReason ? "Apply" : "Why?";
  byId("walk").hidden = !showsReason;
  byId("next").ariaDisabled = String(view.isSolved);
}

/** @param {unknown} error */
const complain = (error) => advise("clash", "That didn’t work", sentence(error));

/**
 * Shows and saves the game after a move.
 * @param {Promise<View>} move
 * @param {boolean} [isWalking] Whether the next step is to follow.
 */
async function after(move, isWalking = false) {
  try {
    [view, hint, showsReason] = [await move, null, isWalking];
    const isKept = keepGame(view.link, view.saved);
    if (isKept) stored = view.saved;
    board.draw(view.svg);
    if (isWalking) await seekHint(true);
    else show();
    if (!isKept && !hint) advise("clash", "Not saved", NOT_KEPT);
  } catch (error) {
    complain(error);
  }
}

/** @param {boolean} withReason */
async function seekHint(withReason) {
  byId("hint").ariaBusy = "true";
  [hint, showsReason] = [await player.ask("hint"), withReason];
  show();
}

const follow = () => player.ask("play", "follow-hint", "tidy-notes");

/** @param {number} index */
function select(index) {
  selected = index;
  keep("selected", `${index} ${view.link}`);
  show();
}

/**
 * @param {number} digit
 * @param {boolean} isNote
 */
function press(digit, isNote) {
  if (!view.squares[selected].isGiven) after(player.ask("press", selected, digit, isNote));
}

/** What the buttons with these ids do. */
const ACTIONS = {
  notes() {
    takesNotes = !takesNotes;
    keep("notes", String(takesNotes));
    show();
  },
  erase: () => view.squares[selected].isGiven || after(player.ask("erase", selected)),
  undo: () => after(player.ask("undo")),
  hint() {
    if (!hint) return seekHint(false).catch(complain);
    if (showsReason) return after(follow());
    showsReason = true;
    return show();
  },
  back: () => after(player.ask("undo"), true),
  next: () => after(follow(), true),
  "step-through": () => seekHint(true).then(() => byId("next").focus({ preventScroll: true }), complain),
  "fill-notes": () => after(player.ask("play", "fill-notes")),
  restart: () => after(player.ask("restart")),
  solve: () => after(player.ask("solve", card.solution)),
};

/**
 * What a key does, if anything.
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function meaning({ key, code, shiftKey, ctrlKey, metaKey, altKey }) {
  const { side } = card.puzzle;
  if (ctrlKey || metaKey || altKey) return key === "z" && !altKey ? ACTIONS.undo : undefined;
  // Shift turns digits into signs on most keyboards, and signs into digits on some.
  const isDigit = /^\d$/.test(key);
  const typed = shiftKey && !isDigit ? (/^Digit(\d)$/.exec(code)?.[1] ?? key) : key;
  const digit = typed.length === 1 ? parseInt(typed, 17) : NaN;
  if (digit >= 1 && digit <= side) return () => press(digit, takesNotes !== (shiftKey && !isDigit));
  const [row, column] = [Math.floor(selected / side), selected % side];
  /** @type {(row: number, column: number) => () => void} */
  const goTo = (row, column) => () => board.focus(((row + side) % side) * side + ((column + side) % side));
  return {
    arrowup: goTo(row - 1, column),
    arrowdown: goTo(row + 1, column),
    arrowleft: goTo(row, column - 1),
    arrowright: goTo(row, column + 1),
    home: goTo(row, 0),
    end: goTo(row, side - 1),
    backspace: ACTIONS.erase,
    delete: ACTIONS.erase,
    0: ACTIONS.erase,
    n: ACTIONS.notes,
    u: ACTIONS.undo,
    h: ACTIONS.hint,
  }[key.toLowerCase()];
}

/** @param {KeyboardEvent} event */
function type(event) {
  if (byId("board").inert || !(event.target instanceof Element)) return;
  const isInGame = byId("game").contains(event.target);
  const isField = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  // Elsewhere, the keys that have names keep their usual jobs.
  const action = isInGame || (!isField && event.key.length === 1) ? meaning(event) : undefined;
  if (!action) return;
  event.preventDefault();
  if (!isInGame) goToBoard();
  action();
}

/** Takes up the moves of another tab, which the next move here would otherwise overwrite. */
async function catchUp() {
  const saved = byId("board").inert ? null : recall(view.link);
  if (saved === null || saved === stored) return;
  stored = saved;
  [view, hint, showsReason] = [await player.ask("resume", saved), null, false];
  board.draw(view.svg);
  show();
}

/** Takes the game off the table, and drops any work on it. */
export function leave() {
  player.interrupt();
  player.start();
  byId("controls").inert = byId("board").inert = true;
}

/**
 * Puts a puzzle on the table, with any moves that were made on it before.
 * @param {Card} next
 */
export async function begin(next) {
  const { puzzle } = next;
  const [saved, fresh] = [recall(puzzle.link), () => player.ask("begin", puzzle)];
  view = await (saved === null ? fresh() : player.ask("resume", saved).catch(fresh));
  [card, stored, hint, showsReason] = [next, saved, null, false];
  const [index, link] = recall("selected")?.split(" ") ?? [];
  selected = link === puzzle.link ? Number(index) : Math.max(0, view.board.indexOf("."));

  const keys = Array.from({ length: puzzle.side }, (_, place) => {
    return make("button", { type: "button", onclick: () => press(place + 1, takesNotes) }, board.symbol(place + 1));
  });
  byId("keypad").replaceChildren(...keys);
  byId("keypad").dataset.side = String(puzzle.side);
  byId("rules").replaceChildren(...puzzle.rules.map((rule) => make("p", {}, rule)));
  byId("marks").hidden = !puzzle.marks.includes("\n- ");
  byId("marks-text").textContent = puzzle.marks;
  board.lay(puzzle, select);
  board.draw(view.svg);
  byId("controls").inert = byId("board").inert = false;
  show();
}

export function goToBoard() {
  byId("game").scrollIntoView({ block: "nearest" });
  board.focus(selected);
}

export function listen() {
  for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
  addEventListener("keydown", type);
  // A page that Back brings out of the browser's cache has missed what was stored meanwhile.
  for (const name of ["storage", "pageshow"]) addEventListener(name, () => catchUp().catch(complain));
}
