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
    /// A digit stands twice in a row, a column or a box.
    pub broken_rules: bool,
    /// The puzzle's blanks.
    pub blanks: u16,
    /// Those that the answer fills right.
    pub right_blanks: u16,
}

/// How the answers of one dataset are read and judged.
#[derive(Clone)]
pub struct Judge {
    pub(super) rules: Rules,
    pub(super) notation: Notation,
}

impl Judge {
    /// Without a `notation`, the first rows decide it.
    pub fn new(first: &[Row], size: Size, notation: Option<Notation>) -> Self {
        let notation = notation.unwrap_or_else(|| Notation::of(first, size));
        let rules = Rules::new(size);
        Self { rules, notation }
    }

    /// The verdict of each sample. The puzzles that need solving for it are solved together.
    pub fn verdicts(&self, rows: &[Row], engine: &mut Engine) -> Vec<Verdict> {
        let mut verdicts = Vec::with_capacity(rows.len());
        let (mut unsolved, mut waiting) = (Boards::new(self.rules.clone()), Vec::new());
        Row::samples(rows).for_each(|(row, _, answer)| {
            let (puzzle, answer) = (&row.puzzle, self.cells(row, answer));
            let mut verdict = self.verdict(puzzle, &answer);
            let fills_a_blank = || count(puzzle, &answer, |clue, cell| clue == 0 && cell != 0) > 0;
            if !verdict.solved && !verdict.malformed && fills_a_blank() {
                match &row.solution {
                    Some(stored) if self.verdict(puzzle, stored).solved => {
                        verdict.right_blanks = right_blanks(puzzle, &answer, stored);
                    }
                    _ => {
                        unsolved.push(puzzle);
                        waiting.push((verdicts.len(), answer));
                    }
                }
            }
            verdicts.push(verdict);
        });
        let solved = unsolved.boards().zip(engine.solve(&unsolved).iter());
        for ((at, answer), (puzzle, solution)) in waiting.into_iter().zip(solved) {
            let right = |solution: &[u8]| right_blanks(puzzle.cells(), &answer, solution);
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

    /// The cells that an answer gives, which may be no board.
    pub(super) fn cells(&self, row: &Row, answer: &FieldValue) -> Cells {
        self.notation.cells(&row.puzzle, answer, self.rules.size())
    }

    /// All that takes no solution to tell.
    fn verdict(&self, puzzle: &[u8], answer: &[u8]) -> Verdict {
        // With a constant length, the loops have no slow ends.
        match (<&[u8; 81]>::try_from(puzzle), <&[u8; 81]>::try_from(answer)) {
            (Ok(puzzle), Ok(answer)) => Verdict::of(&self.rules, puzzle, answer),
            _ => Verdict::of(&self.rules, puzzle, answer),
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

fn right_blanks(puzzle: &[u8], answer: &[u8], solution: &[u8]) -> u16 {
    let cells = puzzle.iter().zip(answer).zip(solution);
    let right = cells.map(|((&clue, cell), digit)| u16::from((clue == 0) & (cell == digit)));
    right.sum()
}

/// It has no early exit, so it compiles to vector code.
#[inline(always)]
fn count(puzzle: &[u8], board: &[u8], test: impl Fn(u8, u8) -> bool) -> u16 {
    let passes = |(&clue, &cell)| u16::from(test(clue, cell));
    puzzle.iter().zip(board).map(passes).sum()
}
