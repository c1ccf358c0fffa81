// The tests take `sudoku`, `sudoku-bulk`, `xtask` and `chromium` from PATH.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
export const scratch = mkdtempSync(join(tmpdir(), "sudoku-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/**
 * The standard output of a command that must succeed, in the scratch folder.
 * @param {string} line
 * @param {string} [input]
 */
export const shell = (line, input = "") => execFileSync("bash", ["-c", line], { cwd: scratch, input, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });
