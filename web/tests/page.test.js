// The page in Chromium, as `cargo xtask web --serve` serves it.

/** @import { BrowserContextOptions, Page } from "playwright-core" */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

import { scratch, shell } from "./programs.js";

const server = spawn("xtask", ["web", "--serve", "0"], { stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => server.kill());
const site = String(await once(server.stdout, "data")).trim();
const browser = await chromium.launch({ executablePath: shell("command -v chromium").trim(), args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close().finally(() => server.kill()));

/** The first puzzle of the seed 42. */
const FIRST = "...9.17....9.2.......38..648...46...6.....5..59.......16..............2...2..934.";

/**
 * A test with a new visitor, in which the page must report no error and ask no other site.
 * @param {string} name
 * @param {string} address
 * @param {(page: Page) => Promise<void>} visit
 * @param {BrowserContextOptions} [device]
 */
function pageTest(name, address, visit, device) {
  test(name, async () => {
    const context = await browser.newContext(device);
    const page = await context.newPage();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
    await page.goto(site + address);
    await page.waitForSelector("#game[aria-busy=false]");
    await visit(page).finally(() => context.close());
    assert.deepEqual(faults, []);
  });
}

/** @type {(page: Page, name: string) => Promise<void>} */
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();
/** @type {(page: Page, name: string) => Promise<void>} */
const hasCell = (page, name) => page.getByRole("gridcell", { name, exact: true }).waitFor();
/** @type {(page: Page, selector: string) => Promise<string[]>} */
const cells = (page, selector) => page.locator(`#board ${selector}`).evaluateAll((all) => all.map((cell) => cell.id));

/**
 * The board as a screen reader is told it.
 * @param {Page} page
 */
async function board(page) {
  const labels = await page.getByRole("gridcell").evaluateAll((all) => all.map((cell) => String(cell.ariaLabel)));
  return labels.map((label) => /: (\w)\b/.exec(label)?.[1] ?? ".").join("");
}

/**
 * @param {Page} page
 * @param {string} text
 */
async function paste(page, text) {
  await page.fill("#paste-text", text);
  await click(page, "Open and rate");
}

pageTest("a choice gives the program's puzzles, and the address holds it", "", async (page) => {
  assert.equal(await board(page), FIRST);
  await shows(page, "#facts", "Easy 1.5");
  await page.getByRole("radio", { name: "Expert", exact: true }).check();
  await shows(page, "#facts", "Expert");
  await page.getByRole("radio", { name: "6×6", exact: true }).check();
  await page.getByRole("checkbox", { name: "Thermo" }).check();
  await page.getByRole("radio", { name: "Hard", exact: true }).check();
  await page.fill("#seed", "18446744073709551615");
  await page.keyboard.press("Enter");
  await shows(page, "#command", "615");
  await click(page, "Later");
  await page.getByRole("link", { name: "No. 7" }).click();
  await shows(page, "#title", "6×6 hard thermo, no. 7");
  assert.equal(page.url(), `${site}#size=6&rules=thermo&difficulty=hard&seed=18446744073709551615&row=7`);
  const made = shell("sudoku-bulk puzzles -n 1 --start 7 --size 6 --rules thermo --depth 1 --seed 18446744073709551615 --no-header");
  assert.equal(await board(page), made.split(",")[1]);

  const friend = await browser.newPage();
  await friend.goto(page.url());
  await shows(friend, "#title", "no. 7");
  assert.equal(await board(friend), await board(page));
  assert.ok(await friend.getByRole("checkbox", { name: "Thermo" }).isChecked());
  assert.match(String(await friend.locator("[aria-description]").first().getAttribute("aria-description")), /^Thermometers: r\dc\d </);
  await friend.close();
  await page.goBack();
  await shows(page, "#title", "no. 6");
});

pageTest("it is played with the keyboard alone, and a reload loses nothing", "", async (page) => {
  const keys = async (/** @type {string} */ list) => {
    for (const key of list.split(" ")) await page.keyboard.press(key);
  };
  for (let tabs = 0; (await cells(page, ":focus")).length === 0; tabs++) {
    assert.ok(tabs < 30);
    await keys("Tab");
  }
  await keys("Shift+Digit4 Shift+Digit2 ArrowRight n 4 8 n ArrowRight 4");
  await hasCell(page, "Row 1, column 3: 4");
  await hasCell(page, "Row 1, column 1: blank, notes 2");
  await keys("9 ArrowRight 5 Delete");
  await hasCell(page, "Row 1, column 4: 9, given, clashes");
  assert.deepEqual(await cells(page, ".clash"), ["r1c3", "r1c4", "r2c3"]);
  await keys("n");

  await page.goto("about:blank");
  await page.goto(site);
  await hasCell(page, "Row 1, column 3: 9, clashes");
  assert.deepEqual([await cells(page, "[aria-selected=true]"), await page.getAttribute("#notes", "aria-pressed")], [["r1c4"], "true"]);
  await page.focus("#r1c4");
  await keys("u Control+z");
  await hasCell(page, "Row 1, column 2: blank, notes 4 8");
  assert.equal(await board(page), FIRST);
});

pageTest("a digit goes to the board from anywhere but a field", "", async (page) => {
  await page.focus("#paste-text");
  await page.keyboard.press("3");
  await page.getByRole("radio", { name: "9×9" }).focus();
  for (const key of ["2", "ArrowRight", "4"]) await page.keyboard.press(key);
  await hasCell(page, "Row 1, column 2: 4");
  assert.deepEqual([await board(page), await page.inputValue("#paste-text")], [`24${FIRST.slice(2)}`, "3"]);
});

pageTest("two tabs keep each other's moves", "", async (page) => {
  const other = await page.context().newPage();
  await other.goto(site);
  await other.click("#r1c2");
  await page.click("#r1c1");
  await click(page, "2");
  await hasCell(other, "Row 1, column 1: 2");
  await click(other, "4");
  await hasCell(page, "Row 1, column 2: 4");
  await page.reload();
  await hasCell(page, "Row 1, column 1: 2");
  assert.equal(await board(page), `24${FIRST.slice(2)}`);
});

pageTest("a refusal shows nothing of the puzzle before it, which Back returns to", "#size=6&rules=killer", async (page) => {
  await click(page, "Step through");
  await shows(page, "#advice", "Next step");
  await page.goto(`${site}#size=7`);
  await shows(page, "#refusal", "the sizes are");
  assert.deepEqual([await page.locator(":is(#advice, #rules, #later):visible").count(), await page.title()], [0, "Sudoku"]);
  await page.goBack();
  await shows(page, "#rules", "Killer cages");
});

pageTest("a slow deal says so", "", async (page) => {
  const notice = () => page.$eval("#paper", (paper) => getComputedStyle(paper, "::after").content);
  assert.equal(await notice(), "none");
  // Without the module, no deal ends.
  await page.context().route("**/sudoku.wasm", () => {});
  await page.reload();
  await page.waitForSelector("#game[aria-busy=true]");
  assert.equal(await notice(), '"Dealing…"');
});

pageTest("hints show their reason on the board", "", async (page) => {
  await page.click("#r1c1");
  await click(page, "2");
  await click(page, "Hint");
  await shows(page, "#advice", "There is a mistake in r1c1");
  await click(page, "Erase");
  await hasCell(page, "Row 1, column 1: blank");
  await click(page, "Hint");
  await shows(page, "#advice", "Look at r1c3.");
  assert.deepEqual([await cells(page, ".hinted"), await cells(page, ".reason")], [["r1c3"], []]);
  await click(page, "Why?");
  await shows(page, "#advice", "r1c3 is the only place for 6 in box 1");
  assert.deepEqual([await page.textContent("#r1c3"), (await cells(page, ".reason")).includes("r1c3"), (await cells(page, ".alike")).length], ["6", true, 4]);
  await click(page, "Apply");
  await click(page, "Fill notes");
  await hasCell(page, "Row 1, column 1: blank, notes 2 3 4");
  await click(page, "Start again");
  await hasCell(page, "Row 1, column 3: blank");
});

pageTest("a pasted puzzle is rated, stepped through and solved", "#size=4", async (page) => {
  const puzzle = "45..3.789.86..735.7..58.46.....1.5.7..5.73..887.2.5..4327.....61..3.9.755..7....3";
  await paste(page, puzzle.replace(/.{9}/g, (row) => `| ${[...row].join(" ")} |\n`));
  await shows(page, "#facts", "Pointing");
  const [single, pointing] = JSON.parse(shell("sudoku explain --json", puzzle)).steps;
  await click(page, "Step through");
  await shows(page, "#advice", single.reason);
  await page.keyboard.press("Enter");
  await shows(page, "#advice", pointing.reason);
  assert.deepEqual([await cells(page, ".reason"), await page.locator("#board .removed").count()], [pointing.cells, pointing.removals.length]);
  await click(page, "Back");
  await shows(page, "#advice", single.reason);
  await click(page, "Solve");
  await shows(page, "#advice", "Solved");
  assert.equal(await board(page), shell("sudoku solve", puzzle).trim());

  const [, link] = shell("sudoku-bulk puzzles -n 1 --seed 1 --size 6 --rules killer --columns link").split("\n");
  await paste(page, link);
  await shows(page, "#rules", "Killer cages");
  await page.reload();
  await shows(page, "#rules", "Killer cages");
  assert.equal(await page.inputValue("#paste-text"), link);
});

const grid = [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]].map((row) => row.map((value) => (value ? { value, given: true } : {})));
const sandwich = JSON.stringify({ size: 4, grid, sandwichsum: [{ cell: "R1C0", value: "2" }] });

pageTest("the cells lie under the drawing's, also with clues outside", `#puzzle=${encodeURIComponent(sandwich)}`, async (page) => {
  const corners = (/** @type {string} */ selector) => page.$eval(selector, (it) => Object.values(it.getBoundingClientRect().toJSON()));
  const [cells, lines] = [await corners("#board"), await corners("#drawing path")];
  assert.ok(cells.every((edge, nth) => Math.abs(edge - lines[nth]) < 1), `${cells} and ${lines}`);
});

pageTest("bad text gets its cause, stays text, and costs no game", "#seed=<b>1</b>;ls", async (page) => {
  await shows(page, "#refusal", 'The seed must be a whole number, not "<b>1</b>;ls"');
  assert.equal(await page.textContent("#command"), "");
  await page.goto(`${site}#size=4&rules=antiking`);
  await shows(page, "#refusal", /4×4/);
  await page.getByRole("checkbox", { name: "Antiking" }).uncheck();
  await shows(page, "#title", "4×4 classic");
  const before = await board(page);
  await paste(page, JSON.stringify({ size: 4, grid: Array(4).fill(Array(4).fill({})), "<b>rule</b>": [{}] }));
  await shows(page, "#paste-refusal", "<b>rule</b>");
  await paste(page, "11.. .... .... ....");
  await shows(page, "#paste-refusal", "r1c1 and r1c2 both hold 1");
  assert.deepEqual([await page.locator("b").count(), await board(page)], [0, before]);
});

pageTest("a download has the bytes of the command that is shown, and the rows of the Python line", "#size=6&rules=killer&difficulty=easy&seed=007", async (page) => {
  for (const [kind, rows, board] of [["puzzles", "300", "solution"], ["grids", "40000", "grid"]]) {
    await page.selectOption("#download-kind", kind);
    await page.fill("#download-rows", rows);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download-start")]);
    const file = readFileSync(await download.path(), "utf8");
    shell(await page.innerText("#command"));
    assert.ok(file === readFileSync(join(scratch, download.suggestedFilename()), "utf8"));

    const print = `for id, cells in zip(rows["id"], rows["${board}"].tolist()): print(id, "".join(map(str, cells)))`;
    const printed = shell('"${SUDOKU_PYTHON:-python3}"', `${await page.innerText("#python")}\n${print}`);
    const expected = file.split("\n").slice(1, -1).map((line) => line.split(",")).map((row) => `${row[0]} ${row[kind === "grids" ? 1 : 2]}\n`);
    assert.equal(expected.length, Number(rows));
    assert.ok(printed === expected.join(""));
  }
});

pageTest("during a long download the game goes on, and it can be cancelled", "#difficulty=hard", async (page) => {
  await page.fill("#download-rows", "1000001");
  await page.click("#download-start");
  assert.ok(await page.isHidden("#download-cancel"));
  await page.fill("#download-rows", "1000000");
  await page.click("#download-start");
  await shows(page, "#download-count", /^[1-9][\d,]* of 1,000,000/);
  await click(page, "Hint");
  await shows(page, "#advice", "Look at");
  const workers = page.workers().length;
  await Promise.all([Promise.race(page.workers().map((worker) => once(/** @type {never} */ (worker), "close"))), click(page, "Cancel")]);
  await shows(page, "#download-status", "Cancelled");
  assert.ok(page.workers().length < workers);
});

pageTest("a sheet is a page of puzzles and a page of solutions", "#size=6&rules=killer,thermo,kropki,renban", async (page) => {
  // Chromium makes no PDF while its own print job is under way, so none is started.
  await page.evaluate(() => void (window.print = () => (document.title = "printed")));
  await click(page, "Print a sheet");
  assert.equal(await page.title(), "printed");
  await page.emulateMedia({ media: "print" });
  assert.deepEqual([await page.locator("svg:visible").count(), await page.locator("#sheet .answer").count()], [12, 6]);
  await shows(page, "#sheet", "Killer cages");
  assert.equal((await page.pdf({ format: "Letter" })).toString("latin1").match(/\/Type \/Page\b/g)?.length, 2);
});

pageTest("the largest board fits a small phone, and is played by touch", "#size=16&difficulty=easy", async (page) => {
  const blank = page.getByRole("gridcell", { name: /blank/ }).first();
  const id = await blank.getAttribute("id");
  await blank.tap();
  await page.getByRole("button", { name: "G", exact: true }).tap();
  await page.locator(`#${id}[aria-label*=": G"]`).waitFor();
  await page.tap("#chosen");
  await page.getByRole("radio", { name: "4×4", exact: true }).waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  await page.setViewportSize({ width: 640, height: 320 });
  assert.ok(Number((await page.locator("#paper").boundingBox())?.height) < 320);
}, { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });
