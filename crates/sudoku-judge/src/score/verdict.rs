//! What the rules say of one answer.

use serde::Serialize;
use sudoku_read::{Cells, FieldValue};
use sudoku_sizes::{Boards, Engine, Rules, Size, Unsolved};

use super::notation::Notation;
use super::row::Row;

/// One sample's result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Verdict {
    /// The answer is full, keeps the clues and breaks no rule.
    pub solved: bool,
    /// There is no board of the right length.
    pub malformed: bool,
    /// A clue is replaced or erased.
    pub changed_clues: bool,
    /// A digit stands twice in a row, a column or a box, or the digits break a variant's rule.
    pub broken_rules: bool,
    /// The puzzle's blanks.
    pub blanks: u16,
    /// Those that the answer fills right.
    pub right_blanks: u16,
}

/// How the answers of one dataset are read and judged.
#[derive(Clone)]
pub struct Judge {
    /// Those of the rows that have none of their own.
    pub(super) rules: Rules,
    pub(super) notation: Notation,
    /// Whether a digit that is used too often loses right blanks for it.
    fines_excess: bool,
}

impl Judge {
    /// Without a `notation`, the first rows decide it.
    pub fn new(first: &[Row], size: Size, notation: Option<Notation>) -> Self {
        let notation = notation.unwrap_or_else(|| Notation::of(first, size));
        Self {
            rules: Rules::new(size),
            notation,
            fines_excess: false,
        }
    }

    /// Without its fine, one digit in every blank would be sure to hit several.
    pub(super) fn for_rewards(size: Size) -> Self {
        Self {
            fines_excess: true,
            ..Self::new(&[], size, Some(Notation::Digits))
        }
    }

    /// The verdict of each sample. The puzzles that need solving for it are solved together.
    pub fn verdicts(&self, rows: &[Row], engine: &mut Engine) -> Vec<Verdict> {
        self.verdicts_showing(rows, engine, |_| ())
    }

    /// Also shows the cells of each sample, in order.
    pub(super) fn verdicts_showing(
        &self,
        rows: &[Row],
        engine: &mut Engine,
        mut show: impl FnMut(&[u8]),
    ) -> Vec<Verdict> {
        let mut verdicts = Vec::with_capacity(rows.len());
        let (mut unsolved, mut waiting) = (Boards::new(self.rules.clone()), Vec::new());
        Row::samples(rows).for_each(|(row, _, answer)| {
            let (puzzle, answer) = (&row.puzzle, self.cells(row, answer));
            show(&answer);
            let mut verdict = self.verdict(row, &answer);
            let fills_a_blank = || count(puzzle, &answer, |clue, cell| clue == 0 && cell != 0) > 0;
            if !verdict.solved && !verdict.malformed && fills_a_blank() {
                match &row.solution {
                    Some(stored) if self.verdict(row, stored).solved => {
                        verdict.right_blanks = self.right_blanks(puzzle, &answer, stored);
                    }
                    _ => {
                        row.add_to(&mut unsolved);
                        waiting.push((verdicts.len(), answer));
                    }
                }
            }
            verdicts.push(verdict);
        });
        let solved = unsolved.boards().zip(engine.solve(&unsolved).iter());
        for ((at, answer), (puzzle, solution)) in waiting.into_iter().zip(solved) {
            let right = |solution: &[u8]| self.right_blanks(puzzle.cells(), &answer, solution);
            verdicts[at].right_blanks = match solution {
                Ok(grid) => right(grid.cells()),
                // The smallest is the same for every solver.
                Err(Unsolved::Multiple) => {
                    puzzle.first_solution().map_or(0, |it| right(it.cells()))
                }
                Err(_) => 0,
            };
        }
        verdicts
    }

    /// The board that an answer gives. A row's puzzle may be left empty here, if it isn't known.
    pub fn board(&self, row: &Row, answer: &FieldValue) -> Option<Cells> {
        Some(self.cells(row, answer)).filter(|cells| self.rules.fit(cells))
    }

    /// The cells that an answer gives, which may be no board.
    pub(super) fn cells(&self, row: &Row, answer: &FieldValue) -> Cells {
        self.notation.cells(&row.puzzle, answer, self.rules.size())
    }

    fn right_blanks(&self, puzzle: &[u8], answer: &[u8], solution: &[u8]) -> u16 {
        if !self.fines_excess {
            return right_blanks(puzzle, answer, solution, |_| true);
        }
        let side = self.rules.size().side() as u8;
        let earned = |digit: u8| {
            let excess = count(answer, answer, |cell, _| cell == digit).saturating_sub(side.into());
            right_blanks(puzzle, answer, solution, |cell| cell == digit).saturating_sub(excess)
        };
        (1..=side).map(earned).sum()
    }

    /// All that takes no solution to tell.
    fn verdict(&self, row: &Row, answer: &[u8]) -> Verdict {
        let (rules, puzzle) = (row.rules_or(&self.rules), &row.puzzle[..]);
        // With a constant length, the loops have no slow ends.
        match (<&[u8; 81]>::try_from(puzzle), <&[u8; 81]>::try_from(answer)) {
            (Ok(puzzle), Ok(answer)) => Verdict::of(rules, puzzle, answer),
            _ => Verdict::of(rules, puzzle, answer),
        }
    }
}

impl Verdict {
    #[inline(always)]
    fn of(rules: &Rules, puzzle: &[u8], answer: &[u8]) -> Self {
        let blanks = count(puzzle, puzzle, |clue, _| clue == 0);
        let is_board = rules.fit(answer);
        let changes = count(puzzle, answer, |clue, cell| clue != 0 && clue != cell);
        let broken_rules = is_board && rules.are_broken_by(answer);
        let is_full = count(answer, answer, |cell, _| cell == 0) == 0;
        let solved = is_board && is_full && changes == 0 && !broken_rules;
        Self {
            solved,
            malformed: !is_board,
            changed_clues: is_board && changes > 0,
            broken_rules,
            blanks,
            right_blanks: if solved { blanks } else { 0 },
        }
    }
}

fn right_blanks(puzzle: &[u8], answer: &[u8], solution: &[u8], counts: impl Fn(u8) -> bool) -> u16 {
    let cells = puzzle.iter().zip(answer).zip(solution);
    let right = cells
        .map(|((&clue, &cell), &digit)| u16::from((clue == 0) & (cell == digit) & counts(cell)));
    right.sum()
}

/// It has no early exit, so it compiles to vector code.
#[inline(always)]
fn count(puzzle: &[u8], board: &[u8], test: impl Fn(u8, u8) -> bool) -> u16 {
    let passes = |(&clue, &cell)| u16::from(test(clue, cell));
    puzzle.iter().zip(board).map(passes).sum()
}
