/** A whole number. It is a `bigint` where a `number` can't hold it exactly. */
export type Whole = number | bigint;
/** A whole number, or a text such as `"10k"`. */
export type Count = Whole | string;
/** 4, 6, 9, 12 or 16; or for tall boxes `"3x2"` or `"4x3"`. */
export type Size = number | string;
/** From `"r1c1"`, by row and column. */
export type Cell = string;
export type Tier = "easy" | "medium" | "hard" | "expert" | "extreme";
/** One, or a list. */
export type Some<T> = T | readonly T[];

/** The options of `sudoku-bulk grids`, whose `--help` describes them. A string is read as its flag's value is. */
export interface GridOptions {
  /** The number of rows. Without it, the dataset has all that exist. */
  n?: Count;
  /** The same seed always gives the same rows. Without it, one is drawn. */
  seed?: Whole | string;
  size?: Size;
  /** The split that this dataset is, such as `"train"`. */
  only?: string;
  /** Such as `"train=900,test=100"`. */
  split?: Some<string>;
  borders?: Some<string>;
  split_by?: "class" | "solution" | "both";
  method?: "uniform" | "shuffle";
  start?: Count;
  /** Such as `"1/8"`. */
  shard?: string;
  augment?: Some<Count>;
  columns?: Some<string>;
}

/** The options of `sudoku-bulk puzzles`. Rows take the items of a list in turn. */
export interface PuzzleOptions extends GridOptions {
  /** Such as `"killer"` or `["thermo", "arrow"]`. Rows then have the column `fpuzzles`. */
  rules?: Some<string>;
  density?: number | string;
  /** Such as `30`, `"22..35"` or `[25, 30]`. Without it, puzzles are minimal. */
  clues?: Some<number | string>;
  symmetry?: string;
  /** Only for classic 9×9, as are `rating` and `technique`. */
  difficulty?: Some<Tier>;
  /** Such as `4.2` or `"7.0..8.5"`. */
  rating?: Some<number | string>;
  technique?: Some<string>;
  /** 0 if singles must be enough, 1 if they must not be, and 2 for the hardest puzzles. */
  depth?: number | string;
  per_family?: Count;
  solutions?: 0 | 1 | "2..";
  blank?: string;
  drawing?: string;
  template?: string;
  reasoning?: string;
  reasoning_tag?: string;
  system?: string;
}

export interface OptionHelp {
  help: string;
  /** All its values, if they are a fixed few. */
  choices: string[];
}

/** A row of the program's JSON Lines. These are the usual columns, and `columns` chooses others. */
export interface GridRow {
  id: Whole;
  grid: string;
  [column: string]: unknown;
}

/** A row of the program's JSON Lines. These are the usual columns, and `columns` chooses others. */
export interface PuzzleRow {
  id: Whole;
  /** The clues in reading order, with `.` for a blank. A variant is more than these, so pass on the whole row. */
  puzzle: string;
  solution: string;
  clues: number;
  /** A variant with its marks, as f-puzzles' JSON. */
  fpuzzles?: string;
  [column: string]: unknown;
}

/** Rows that are made when they are asked for. They count from 0, and a million at most come at once. */
declare class Dataset<Row> implements Iterable<Row> {
  /** The seed that was given, or else the one that was drawn. */
  readonly seed: Whole;
  readonly length: Whole;
  readonly columns: string[];
  /** About as many rows as take some tens of milliseconds, or one search. */
  readonly chunkRows: number;
  get(row: Whole): Row;
  /** The rows from `start` up to `end`, as far as there are any. */
  slice(start?: Whole, end?: Whole): Row[];
  /** The same rows as the program's CSV. The header comes with row 0, so consecutive parts make one file. */
  csv(start?: Whole, end?: Whole): string;
  [Symbol.iterator](): Iterator<Row>;
}

/** Distinct puzzles, each with one solution: the rows of `sudoku-bulk puzzles`. */
export class Puzzles extends Dataset<PuzzleRow> {
  static readonly options: Record<keyof PuzzleOptions, OptionHelp>;
  /** A trial run settles whether ratings are within reach, which for rare ones takes seconds. */
  constructor(options?: PuzzleOptions);
}

/** Distinct solved grids: the rows of `sudoku-bulk grids`. */
export class Grids extends Dataset<GridRow> {
  static readonly options: Record<keyof GridOptions, OptionHelp>;
  constructor(options?: GridOptions);
}

/** A board as people write it, f-puzzles' JSON or a link, an array of cells or of rows, a row, or a `Puzzle`. */
export type PuzzleLike =
  | string
  | ArrayLike<number | null | ArrayLike<number | null>>
  | PuzzleRow
  | GridRow
  | Puzzle
  | { grid: unknown[] };

export interface Sized {
  /** Without it, the puzzle shows its own. Boxes are then tall only if it, or its row's solution, fits no others. */
  size?: Size;
}

/** A puzzle that has been read. It may have any number of solutions. */
export interface Puzzle {
  size: string;
  /** The number of rows. */
  side: number;
  /** The clues in reading order, with `.` for a blank and `A` to `G` for 10 to 16. */
  puzzle: string;
  clues: number;
  /** A variant with its marks, as f-puzzles' JSON. */
  fpuzzles: string | null;
  /** The address that opens it in SudokuPad. */
  link: string;
  /** A variant's further rules, a sentence each, for beside its drawing. */
  rules: string[];
  /** Those rules with every mark, in words. */
  marks: string;
  /** The share of a drawing's width that lies between each edge and the cells. */
  inset: number;
}

export interface Rating {
  /** On Sudoku Explainer's scale. Only classic 9×9 has this and the next two. */
  rating: number | null;
  difficulty: Tier | null;
  technique: string | null;
  /** How deeply trial and error must nest. Like `guesses`, it is null past the limit of work. */
  depth: number | null;
  guesses: number | null;
}

export interface Candidate {
  cell: Cell;
  digit: number;
}

/** One deduction, which places a digit or removes candidates. */
export interface Step {
  technique: string;
  rating: number | null;
  placement: Candidate | null;
  removals: Candidate[];
  /** Those of its pattern, for highlighting. */
  cells: Cell[];
  reason: string;
  /** Each is an assumption, and claims that follow from earlier ones. */
  chains: (Candidate & { holds: boolean })[][];
  /** Its result and reason, and a line for each chain. */
  text: string;
}

export function read(puzzle: PuzzleLike, options?: Sized): Puzzle;
/** The one solution. Like `rate`, `explain` and `Game`, it throws if there is none or several. */
export function solve(puzzle: PuzzleLike, options?: Sized): string;
export function rate(puzzle: PuzzleLike, options?: Sized): Rating;
/** Every step of the solution. */
export function explain(puzzle: PuzzleLike, options?: Sized): Step[];
/** An `<svg>` element with all marks, 400 wide by default. The `entries`, such as a solution, fill its blanks. */
export function draw(puzzle: PuzzleLike, options?: Sized & { entries?: string; width?: number }): string;

export type Move =
  /** Writes an entry, right or wrong, or with null erases one. */
  | { cell: Cell; digit: number | null; mark?: undefined }
  /** Writes a pencil mark, or with null erases one. Notes are never judged, and hints build on what is ruled out. */
  | { cell: Cell; digit: number; mark: "note" | "ruled-out" | null }
  /** Notes every candidate. */
  | "fill-notes"
  /** Erases the notes that entries have made stale. */
  | "tidy-notes"
  /** Makes the move of `hint()`. */
  | "follow-hint";

export interface Square {
  cell: Cell;
  digit: number | null;
  isGiven: boolean;
  notes: number[];
  ruledOut: number[];
  /** The digits that clash with nothing there, and aren't ruled out. */
  candidates: number[];
}

export interface GameState {
  /** The givens and entries in reading order. */
  board: string;
  squares: Square[];
  /** Digits that break a rule together. */
  clashes: { cells: Cell[]; text: string }[];
  /** The cells in which the solution denies an entry, or has a digit that is ruled out. */
  mistakes: Cell[];
  isSolved: boolean;
  canUndo: boolean;
}

export interface Hint {
  /** Where to look. */
  cell: Cell;
  /** From the least that it can give away to the most. */
  text: { place: string; technique: string; move: string };
  /** Null if the hint is about a mistake. */
  step: Step | null;
}

/** A puzzle with a player's entries and pencil marks, and the moves that led there. */
export class Game {
  constructor(puzzle: PuzzleLike, options?: Sized);
  /** Opens what `save` gave, in this release or an earlier one. */
  static load(saved: string): Game;
  readonly puzzle: Puzzle;
  /** A new object after each move. */
  readonly state: GameState;
  /** Makes the moves as one, for `undo`. If any is refused, nothing changes. */
  play(...moves: Move[]): void;
  /** Takes back the last move, and tells whether there was one. */
  undo(): boolean;
  /** The first mistake, or else the next step; null once it is solved. */
  hint(): Hint | null;
  draw(options?: { width?: number }): string;
  /** The game and its undo list as JSON, without the solution. */
  save(): string;
}

export {};
