// The CSV file, made on several workers, and the lines that give the same rows elsewhere.

/** @import { PuzzleOptions } from "../package/types.js" */
/** @import { Kind } from "./tasks.js" */

import { command, python } from "./choice.js";
import { byId, make, sentence } from "./dom.js";
import { Lane } from "./lane.js";
import { keepField } from "./storage.js";

const MOST_LANES = 8;
/** A job is long enough to be worth its message, and short enough for smooth progress. */
const CHUNKS_IN_JOB = 4;

const rowsField = byId("download-rows", HTMLInputElement);
const kindField = byId("download-kind", HTMLSelectElement);
const [status, start] = [byId("download-status"), byId("download-start", HTMLButtonElement)];
const lanes = Array.from({ length: Math.min(navigator.hardwareConcurrency, MOST_LANES) }, () => new Lane());
/** @type {Omit<PuzzleOptions, "n"> | null} */
let chosen = null;
let file = "";

/** @param {number} count */
const grouped = (count) => count.toLocaleString("en");

/** @returns {[Kind, PuzzleOptions & { n: number }]} */
function wanted() {
  const n = rowsField.valueAsNumber;
  return kindField.value === "grids" ? ["grids", { n, seed: chosen?.seed, size: chosen?.size }] : ["puzzles", { n, ...chosen }];
}

function showLines() {
  const [kind, options] = wanted();
  const isValid = chosen !== null && rowsField.validity.valid;
  byId("command").textContent = isValid ? `${command(kind, options)} -o ${kind}.csv` : "";
  byId("python").textContent = isValid ? python(kind, options) : "";
}

/**
 * @param {Kind} kind
 * @param {PuzzleOptions & { n: number }} options
 */
async function write(kind, options) {
  const progress = byId("download-progress", HTMLProgressElement);
  let [next, done] = [0, 0];
  const show = () => {
    Object.assign(progress, { max: options.n, value: done });
    byId("download-count").textContent = `${grouped(done)} of ${grouped(options.n)}`;
  };
  show();
  const jobRows = CHUNKS_IN_JOB * (await lanes[0].ask("measure", kind, options)).chunkRows;
  /** @type {Blob[]} */
  const parts = [];
  const work = async (/** @type {Lane} */ lane) => {
    while (next * jobRows < options.n) {
      const job = next++;
      const [first, end] = [job * jobRows, Math.min((job + 1) * jobRows, options.n)];
      parts[job] = await lane.ask("csv", kind, options, first, end);
      done += end - first;
      show();
    }
  };
  await Promise.all(lanes.map(work));
  return new Blob(parts, { type: "text/csv" });
}

/** @param {(Node | string)[]} outcome */
function finish(...outcome) {
  lanes.forEach((lane) => lane.end());
  const hadFocus = document.activeElement === byId("download-cancel");
  byId("download-running").hidden = true;
  start.disabled = false;
  if (hadFocus) start.focus({ preventScroll: true });
  status.replaceChildren(...outcome);
}

async function download() {
  if (chosen === null) return finish("First choose puzzles that exist.");
  const [kind, options] = wanted();
  URL.revokeObjectURL(file);
  status.replaceChildren();
  byId("download-running").hidden = false;
  byId("download-cancel").focus();
  start.disabled = true;
  try {
    const blob = await write(kind, options);
    file = URL.createObjectURL(blob);
    const link = make("a", { href: file, download: `${kind}.csv` }, `${kind}.csv`);
    finish(link, ` is ready: ${grouped(options.n)} rows, ${grouped(Math.ceil(blob.size / 1000))} kB.`);
    link.click();
  } catch (error) {
    finish(sentence(error));
  }
}

/** @param {PuzzleOptions | null} options Null while the choice is refused. */
export function choose(options) {
  chosen = options;
  showLines();
}

export function listen() {
  [rowsField, kindField].forEach(keepField);
  byId("download").addEventListener("input", showLines);
  byId("download").addEventListener("submit", (event) => {
    event.preventDefault();
    download();
  });
  byId("download-cancel").addEventListener("click", () => finish("Cancelled."));
}
