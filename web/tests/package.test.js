// The package as npm packs it, installed in an empty project.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, scratch, shell } from "./programs.js";

writeFileSync(join(scratch, "package.json"), '{ "type": "module" }');
const packed = shell(`npm pack --silent '${ROOT}/target/web/package'`).trim();
shell(`npm install --offline --no-audit ./${packed}`);
writeFileSync(join(scratch, "api.js"), 'export * from "sudoku-bulk";');
/** @type {typeof import("../package/index.js")} */
const code = await import(join(scratch, "api.js"));
/**
 * The type checker holds the code to the types that are published.
 * @type {typeof import("../package/types.js")}
 */
const { Game, Grids, Puzzles, draw, explain, rate, read, solve } = code;

const SMALL = "1... ..2. .3.. ...4";
const installed = (/** @type {string} */ name) => readFileSync(join(scratch, "node_modules/sudoku-bulk", name), "utf8");
/** @param {object} options */
const flags = (options) => Object.entries(options).map(([name, value]) => `${name === "n" ? "-" : "--"}${name.replace("_", "-")} '${value}'`).join(" ");

test("it has the programs' version, and a type for each of their options", () => {
  assert.equal(`sudoku-bulk ${JSON.parse(installed("package.json")).version}\n`, shell("sudoku-bulk --version"));
  const typed = installed("types.d.ts").split("interface OptionHelp")[0].match(/\w+(?=\?:)/g);
  assert.deepEqual(typed?.sort(), Object.keys(Puzzles.options).sort());
});

test("it is under 1 MB as npm packs it", () => {
  assert.ok(statSync(join(scratch, packed)).size < 1e6);
});

test("CSV has the program's bytes", async (t) => {
  /** @type {import("../package/types.js").PuzzleOptions[]} */
  const cases = [
    { n: 300 },
    { n: 6, difficulty: ["easy", "hard", "expert"], symmetry: "half-turn", columns: "puzzle,rating,technique,trace,guesses,depth" },
    { n: 3, seed: 2n ** 64n - 1n, start: 2n ** 33n, clues: "24..30", columns: "id,puzzle_cells,class,rank" },
    { n: 8, only: "test", augment: 2, shard: "2/2", blank: "0" },
    { n: 2, columns: "messages,link", reasoning: "steps", system: 'Say "×",\nplease' },
    { n: 1, seed: 2, depth: 2 },
    { n: 20, size: 4, only: "val", split_by: "class" },
    { n: 20, size: 4, solutions: "2.." },
    { n: 20, size: 6, start: "100M" },
    { n: 5, size: "3x2", depth: 1 },
    { n: 2, size: 12, start: "400M" },
    { n: 1, size: 16, clues: 130, start: "9T", augment: 1 },
    { n: 1, rules: ["thermo", "arrow", "antiknight"], start: "10M" },
    { n: 1, rules: "killer", start: "9G", only: "test" },
    { n: 3, size: 6, rules: "kropki", clues: 0, augment: 1 },
    ...Puzzles.options.rules.choices.map((rules) => ({ n: 2, rules })),
  ];
  for (const options of cases.map((each) => ({ seed: 7, ...each }))) {
    await t.test(flags(options), () => assert.equal(new Puzzles(options).csv(), shell(`sudoku-bulk puzzles ${flags(options)}`)));
  }
  for (const options of [{ n: 10_000, seed: 7, start: 2n ** 60n }, { n: 3, seed: 7, size: 16 }]) {
    const grids = new Grids(options);
    assert.equal(grids.csv(0, 2) + grids.csv(2), shell(`sudoku-bulk grids ${flags(options)}`));
  }
});

test("rows are those of JSON Lines, however they are taken", () => {
  const options = { n: 9, seed: 42, start: 5, columns: "id,puzzle,rating,cells,messages" };
  const lines = shell(`sudoku-bulk puzzles ${flags(options)} --format jsonl`).trimEnd().split("\n");
  const [rows, data] = [lines.map((line) => JSON.parse(line)), new Puzzles(options)];
  assert.deepEqual([...data], rows);
  assert.deepEqual([data.get(8n), data.slice(7, 99), data.slice(99), data.length], [rows[8], rows.slice(7), [], 9]);
});

test("large numbers stay exact, and a seed that was drawn gives its rows again", () => {
  const far = 2n ** 60n + 1n;
  const row = new Grids({ seed: 1, columns: "id,class" }).get(far);
  assert.equal(`${row.id},${row.class}\n`, shell(`sudoku-bulk grids -n 1 --seed 1 --start ${far} --columns id,class --no-header`));
  const [drawn, other] = [new Puzzles(), new Puzzles()];
  assert.notEqual(drawn.seed, other.seed);
  assert.deepEqual(new Puzzles({ seed: drawn.seed }).get(0), drawn.get(0));
});

test("every size and variant is solved, rated, explained, drawn and played", async (t) => {
  const cases = [{ rating: 6.6 }, { size: 4 }, { size: "3x2" }, { size: 12, clues: 90 }, { size: 16, clues: 200 }, { size: 6, rules: "killer" }, { rules: "jigsaw,thermo", clues: 30 }];
  for (const options of cases) {
    await t.test(flags(options), () => {
      const isRated = "rating" in options;
      const row = new Puzzles({ seed: 3, ...options, columns: `puzzle,solution,depth,guesses${isRated ? ",rating,difficulty,technique" : ""}` }).get(0);
      const { puzzle, solution, fpuzzles, ...rated } = row;
      assert.equal(solve(read(row).link), solution);
      assert.deepEqual(rate(row), { rating: null, difficulty: null, technique: null, ...rated });

      const told = JSON.parse(shell(`sudoku explain --json --size ${options.size ?? 9}`, fpuzzles ?? puzzle));
      assert.deepEqual(explain(row).map((step) => ({ ...step, text: "" })), told.steps.map((/** @type {object} */ step) => ({ ...step, text: "" })));

      const game = new Game(row);
      while (game.hint()) game.play("follow-hint");
      assert.deepEqual([game.state.board, game.state.isSolved], [solution, true]);
      assert.equal(game.draw(), draw(row, { entries: solution }));
      assert.ok(draw(row).includes(`>${puzzle.replaceAll(".", "")}</text>`));
    });
  }
});

test("puzzles are read in the forms that people have them in", () => {
  const rows = [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]];
  const json = { size: 4, grid: rows.map((row) => row.map((value) => (value ? { value, given: true } : {}))) };
  const drawn = "Solve this:\n1 _ | _ _\n_ _ | 2 _\n----+----\n_ 3 | _ _\n_ _ | _ 4";
  for (const form of [drawn, rows, Uint8Array.from(rows.flat()), rows.map((row) => Uint8Array.from(row)), json, JSON.stringify(json), read(SMALL), read(SMALL).link]) {
    assert.equal(solve(form), "1243342143122134");
  }
  const wide = new Puzzles({ seed: 1, columns: "class,puzzle_cells" }).get(0);
  assert.deepEqual([typeof wide.class, solve(wide)], ["bigint", new Puzzles({ seed: 1 }).get(0).solution]);
  // These givens alone have several solutions.
  assert.equal(solve({ ...json, grid: [...json.grid.slice(0, 3), [{}, {}, {}, {}]], thermometer: [{ lines: [["R4C2", "R4C3", "R4C4"]] }] }), "1243342143122134");
});

test("a variant keeps its marks within a longer text", () => {
  // With so many clues, the givens alone would pass for a classic puzzle.
  const options = { seed: 1, size: 6, rules: "thermo", clues: 30 };
  const [data, links] = [new Puzzles(options), new Puzzles({ ...options, columns: "puzzle,link,fpuzzles" })];
  const [row, whole] = [data.get(1), read(data.get(1))];
  const texts = [data.csv(1, 2), links.csv(1, 2), JSON.stringify(row), `${row.puzzle}\nPlay it at ${whole.link}.`, `[Play](${whole.link})`, `\`\`\`json\n${row.fpuzzles}\n\`\`\``];
  assert.notEqual(whole.fpuzzles, null);
  for (const text of texts) assert.deepEqual(read(text), whole, text);
  assert.throws(() => read(data.csv(0, 2)), /several puzzles/);
  assert.throws(() => read(data.csv(1, 2).slice(0, -20)), /cut short/);
});

test("a game keeps notes, undoes whole moves, and is saved with its undo list", () => {
  const game = new Game(SMALL);
  const notes = () => game.state.squares[2].notes;
  game.play("fill-notes");
  game.play({ cell: "r1c2", digit: 4 }, "tidy-notes");
  assert.deepEqual([notes(), game.state.clashes, game.state.mistakes], [[3], [], ["r1c2"]]);
  assert.equal(game.hint()?.text.move, "the 4 in r1c2 is wrong: erase it");

  const [loaded, before] = [Game.load(game.save()), game.state];
  assert.throws(() => game.play({ cell: "r1c3", digit: 3 }, { cell: "r1c1", digit: 2 }), /r1c1 holds a given/);
  assert.deepEqual([game.state, loaded.state], [before, before]);
  assert.deepEqual([game.undo(), notes(), game.undo(), notes(), game.undo()], [true, [3, 4], true, [], false]);

  loaded.play({ cell: "r1c3", digit: 1 }, { cell: "r1c4", digit: 2, mark: "ruled-out" });
  assert.deepEqual(loaded.state.clashes, [{ cells: ["r1c1", "r1c3"], text: "r1c1 and r1c3 both hold 1 in one row" }]);
  assert.deepEqual([loaded.state.squares[3].ruledOut, loaded.undo(), loaded.state], [[2], true, before]);
});

test("a game that was saved in version 1 opens", () => {
  const board = (/** @type {string} */ cells) => ({ size: "4", cells, marks: null });
  const game = { version: 1, givens: board("1.....2..3.....4"), entries: board(".2.............."), possible: [], ruled_out: [] };
  const loaded = Game.load(JSON.stringify({ game, history: { version: 1, moves: [[[1, 0, 0, 0]]] } }));
  assert.deepEqual([loaded.state.board, loaded.undo(), loaded.state.board], ["12....2..3.....4", true, "1.....2..3.....4"]);
});

test("bad input throws an error that names the cause", () => {
  /** @type {(value: unknown) => never} */
  const untyped = (value) => /** @type {never} */ (value);
  /** @type {[() => unknown, RegExp][]} */
  const cases = [
    [() => new Puzzles(untyped(null)), /options must be an object/],
    [() => new Puzzles({ size: 7 }), /invalid size=7: the sizes are 4, 6/],
    [() => new Puzzles({ size: 6, difficulty: "hard" }), /only for 9×9/],
    [() => new Puzzles({ size: 4, n: "1M" }), /too few for 1,000,000/],
    [() => new Puzzles({ seed: 2 ** 60 }), /seed is too large.*bigint/],
    [() => new Puzzles({ seed: -1 }), /invalid seed=-1/],
    [() => new Puzzles({ split: "train=8,test=2" }), /one of the splits with only/],
    [() => new Puzzles({ shard: "1/2" }), /shard= needs n=/],
    [() => new Puzzles(untyped({ exclude: "a.csv" })), /no option "exclude"; there are size, n,/],
    [() => new Puzzles(untyped({ clues: {} })), /clues must be a string/],
    [() => new Grids(untyped({ rules: "killer" })), /grids have no option "rules"/],
    [() => new Puzzles({ n: 3 }).get(3), /no row 3; the dataset has 3/],
    [() => new Puzzles().get(1.5), /whole number from 0.*not 1.5/],
    [() => new Puzzles().csv(), /a million rows at most/],
    [() => solve(untyped(undefined)), /a puzzle is a string/],
    [() => solve("hello \ud800"), /not a board|no board/],
    [() => solve(".".repeat(80)), /80 cells, not 81/],
    [() => solve("1x3x5x7x9".repeat(9).slice(1)), /80 cells, not 81/],
    [() => solve("1.....2..3.....5"), /5 is too large for a 4×4/],
    [() => solve(new Puzzles({ seed: 1 }).csv(0, 2)), /several puzzles/],
    [() => solve("| 1 2389 34 | 4 56 678 | 79 8 1259 |\n".repeat(9)), /pencil marks/],
    [() => solve(SMALL.slice(1)), /15 cells, not 16/],
    [() => solve("11.. .... .... ...."), /r1c1 and r1c2 both hold 1/],
    [() => rate("1... .... .... ...."), /more than one solution/],
    [() => solve(SMALL, { size: 5 }), /invalid size=5/],
    [() => solve(JSON.stringify({ size: 4, grid: Array(4).fill(Array(4).fill({})), quadruple: [{}] })), /quadruple/],
    [() => draw(SMALL, { entries: "12" }), /invalid entries/],
    [() => draw(SMALL, untyped({ entries: [1, 2] })), /entries must be a string/],
    [() => draw(SMALL, { width: NaN }), /width/],
    [() => new Game(SMALL).play({ cell: "r5c1", digit: 1 }), /no cell r5c1/],
    [() => new Game(SMALL).play({ cell: "r1c2", digit: 5 }), /no digit 5/],
    [() => new Game(SMALL).play(untyped({ cell: "r1c2" })), /needs a digit/],
    [() => new Game(SMALL).play(untyped({ cell: "r1c2", digit: "2" })), /needs a digit as a number/],
    [() => new Game(SMALL).play(untyped({ cell: 1, digit: 2 })), /name of a cell/],
    [() => new Game(SMALL).play(untyped("tidy")), /`tidy`.*`tidy-notes`/],
    [() => Game.load("{}"), /saved game is damaged/],
  ];
  for (const [call, cause] of cases) assert.throws(call, cause);
});

test("after the module fails, datasets and games go on", () => {
  const script = `
    import { Game, Puzzles, solve } from "sudoku-bulk";
    const [data, game] = [new Puzzles({ seed: 1, size: 4 }), new Game("${SMALL}")];
    game.play("follow-hint");
    try { solve("x".repeat(12e6)); } catch (error) { console.log(error.message); }
    console.log(data.get(0).solution, game.undo(), game.state.board);`;
  const [message, after] = shell("node --wasm-max-mem-pages=400 --input-type=module", script).split("\n");
  assert.equal(message, "the Sudoku module failed, and has been restarted: it ran out of memory");
  assert.equal(after, `${new Puzzles({ seed: 1, size: 4 }).get(0).solution} true 1.....2..3.....4`);
});

test("the manual's examples pass the type checker, and print what their comments say", () => {
  const manual = readFileSync(join(ROOT, "docs/javascript.md"), "utf8");
  const examples = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]).join("\n");
  writeFileSync(join(scratch, "manual.ts"), examples);
  shell(`'${ROOT}/web/node_modules/.bin/tsc' --strict --module nodenext --skipDefaultLibCheck manual.ts`);
  const shown = [...examples.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map((match) => `${match[1]}\n`);
  assert.ok(shown.length > 0);
  assert.equal(shell("node manual.js"), shown.join(""));
});
