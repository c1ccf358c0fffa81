// Loads sudoku.wasm and passes it requests. crates/sudoku-wasm is the other side.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} sudoku_start
 * @property {(length: number) => void} sudoku_resize
 * @property {() => number} sudoku_answer
 * @property {() => number} sudoku_address
 * @property {() => number} sudoku_length
 */

/** @param {URL} url */
async function load(url) {
  if (url.protocol === "file:" && globalThis.process) {
    // Not an import, which bundlers would try to follow.
    return globalThis.process.getBuiltinModule("fs").readFileSync(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

const compiled = await WebAssembly.compile(await load(new URL("sudoku.wasm", import.meta.url)));
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

function start() {
  const exports = /** @type {Exports} */ (new WebAssembly.Instance(compiled).exports);
  exports.sudoku_start();
  return exports;
}

let running = start();

// Rust's numbers are unsigned.
const buffer = (of = running) => new Uint8Array(of.memory.buffer, of.sudoku_address() >>> 0, of.sudoku_length() >>> 0);

/**
 * The answer to a request, as text.
 * @param {string} name
 * @param {unknown[]} parts
 */
export function askText(name, ...parts) {
  // Half of a surrogate pair has no UTF-8.
  const whole = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "string" ? value.toWellFormed() : value;
  const request = encoder.encode(JSON.stringify({ [name]: parts.length > 1 ? parts : parts[0] }, whole));
  let isAnswered;
  try {
    running.sudoku_resize(request.length);
    buffer().set(request);
    isAnswered = running.sudoku_answer();
  } catch (cause) {
    // A panic or a lack of memory leaves the module in no known state.
    const failed = running;
    running = start();
    const said = decoder.decode(buffer(failed));
    const why = said.startsWith("panicked") ? said : "it ran out of memory";
    throw new Error(`the Sudoku module failed, and has been restarted: ${why}`, { cause });
  }
  const answer = decoder.decode(buffer());
  if (!isAnswered) throw new Error(answer);
  return answer;
}

/**
 * The answer to a request, as a value.
 * @param {string} name
 * @param {unknown[]} parts
 */
export const ask = (name, ...parts) => JSON.parse(askText(name, ...parts));
