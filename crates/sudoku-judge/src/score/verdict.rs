//! What the rules say of one answer.

use anyhow::{Result, ensure};
use serde::Serialize;
use sudoku_read::{Shape, answer_in};
use sudoku_sizes::any::{AnyBoard, Solution, Unsolved};
use sudoku_sizes::with_board_type;

/// One row's result.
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

/// Judges the cells of an answer, with 0 for a blank. Anything but a board is malformed.
///
/// `stored` is the dataset's solution, if it has one. It matters only to `right_blanks`. An error
/// concerns the puzzle, never the answer.
pub fn verdict(
    shape: Shape,
    puzzle: &[u8],
    answer: &[u8],
    stored: Option<&[u8]>,
) -> Result<Verdict> {
    let (mut verdict, needs_solving) = Verdict::without_solving(shape, puzzle, answer, stored)?;
    if needs_solving {
        with_board_type!(shape.size(), B => {
            let board = B::from_cells(puzzle);
            verdict.compare_with_solved(&board, answer, board.solution());
        });
    }
    Ok(verdict)
}

/// Like [`verdict`], for a model's raw reply.
///
/// ```
/// use sudoku_judge::score::verdict_on_reply;
/// use sudoku_read::Shape;
///
/// let puzzle = [1, 2, 0, 0, 3, 4, 1, 2, 2, 1, 0, 0, 4, 3, 2, 1];
/// let reply = "Easy. <answer>1234 3412 2143 4321</answer>";
/// let small = Shape::from(sudoku_sizes::Size::Four);
/// assert!(verdict_on_reply(small, &puzzle, reply, None)?.solved);
/// assert!(verdict_on_reply(small, &puzzle, "No idea.", None)?.malformed);
/// # anyhow::Ok(())
/// ```
pub fn verdict_on_reply(
    shape: Shape,
    puzzle: &[u8],
    reply: &str,
    stored: Option<&[u8]>,
) -> Result<Verdict> {
    let answer = answer_in(reply, shape).unwrap_or_default();
    verdict(shape, puzzle, &answer, stored)
}

impl Verdict {
    /// Also returns whether `right_blanks` can't be told without solving the puzzle.
    pub(super) fn without_solving(
        shape: Shape,
        puzzle: &[u8],
        answer: &[u8],
        stored: Option<&[u8]>,
    ) -> Result<(Self, bool)> {
        ensure!(is_board(shape, puzzle), "the puzzle is no {shape} board");
        let mut verdict = Self {
            malformed: !is_board(shape, answer),
            blanks: count(puzzle, puzzle, |clue, _| clue == 0),
            ..Self::default()
        };
        if verdict.malformed {
            return Ok((verdict, false));
        }
        verdict.changed_clues = changes_clues(puzzle, answer);
        verdict.broken_rules = shape.has_clash(answer);
        let filled = count(puzzle, answer, |clue, cell| clue == 0 && cell != 0);
        verdict.solved =
            filled == verdict.blanks && !verdict.changed_clues && !verdict.broken_rules;
        if verdict.solved || filled == 0 {
            verdict.right_blanks = filled;
        } else if let Some(solution) = stored.filter(|stored| solves(shape, puzzle, stored)) {
            verdict.compare(puzzle, answer, solution);
        } else {
            return Ok((verdict, true));
        }
        Ok((verdict, false))
    }

    pub(super) fn compare_with_solved<B: AnyBoard>(
        &mut self,
        puzzle: &B,
        answer: &[u8],
        found: Solution<B>,
    ) {
        let solution = match found {
            // The smallest is the same for every solver.
            Err(Unsolved::Multiple) => puzzle.first_solution(),
            _ => found.ok(),
        };
        if let Some(solution) = solution {
            self.compare(puzzle.cells(), answer, Into::<B>::into(solution).cells());
        }
    }

    fn compare(&mut self, puzzle: &[u8], answer: &[u8], solution: &[u8]) {
        let cells = puzzle.iter().zip(answer).zip(solution);
        let right = cells.map(|((&clue, cell), digit)| u16::from((clue == 0) & (cell == digit)));
        self.right_blanks = right.sum();
    }
}

fn is_board(shape: Shape, cells: &[u8]) -> bool {
    cells.len() == shape.cells() && shape.allows(cells)
}

/// It has no early exit, so it compiles to vector code.
fn count(puzzle: &[u8], board: &[u8], test: impl Fn(u8, u8) -> bool) -> u16 {
    let cells = puzzle.iter().zip(board);
    cells
        .map(|(&clue, &cell)| u16::from(test(clue, cell)))
        .sum()
}

fn changes_clues(puzzle: &[u8], board: &[u8]) -> bool {
    count(puzzle, board, |clue, cell| clue != 0 && clue != cell) > 0
}

fn solves(shape: Shape, puzzle: &[u8], board: &[u8]) -> bool {
    is_board(shape, board)
        && !board.contains(&0)
        && !changes_clues(puzzle, board)
        && !shape.has_clash(board)
}
