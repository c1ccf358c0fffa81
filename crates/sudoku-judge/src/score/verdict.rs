//! What the rules say of one answer.

use std::ops::Deref;

use serde::Serialize;
use sudoku_sizes::{BoardRef, Boards, Engine, Unsolved};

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

/// Judges each puzzle's answer, which is cells with 0 for a blank. Anything but a board is malformed.
///
/// With each answer comes the dataset's solution, if it has one, which matters only to
/// `right_blanks`. The puzzles that need solving for that are solved together.
pub fn verdicts<Cells: Deref<Target = [u8]>>(
    puzzles: &Boards,
    answers: impl IntoIterator<Item = (Cells, Option<impl Deref<Target = [u8]>>)>,
    engine: &mut Engine,
) -> Vec<Verdict> {
    let mut verdicts = Vec::with_capacity(puzzles.len());
    let (mut unsolved, mut waiting) = (Boards::new(puzzles.rules().clone()), Vec::new());
    for (puzzle, (answer, stored)) in puzzles.boards().zip(answers) {
        let (verdict, needs_solving) = Verdict::without_solving(puzzle, &answer, stored.as_deref());
        if needs_solving {
            unsolved.extend([puzzle]);
            waiting.push((verdicts.len(), answer));
        }
        verdicts.push(verdict);
    }
    let solved = unsolved.boards().zip(engine.solve(&unsolved).iter());
    for ((at, answer), (puzzle, solution)) in waiting.into_iter().zip(solved) {
        let mut compare = |solution: &[u8]| verdicts[at].compare(puzzle.cells(), &answer, solution);
        match solution {
            Ok(grid) => compare(grid.cells()),
            // The smallest is the same for every solver.
            Err(Unsolved::Multiple) => puzzle
                .first_solution()
                .iter()
                .for_each(|grid| compare(grid.cells())),
            Err(_) => {}
        }
    }
    verdicts
}

impl Verdict {
    /// Also returns whether `right_blanks` can't be told without solving the puzzle.
    fn without_solving(puzzle: BoardRef<'_>, answer: &[u8], stored: Option<&[u8]>) -> (Self, bool) {
        let (rules, clues) = (puzzle.rules(), puzzle.cells());
        let mut verdict = Self {
            malformed: !rules.fit(answer),
            blanks: count(clues, clues, |clue, _| clue == 0),
            ..Self::default()
        };
        if verdict.malformed {
            return (verdict, false);
        }
        verdict.changed_clues = changes_clues(clues, answer);
        verdict.broken_rules = rules.are_broken_by(answer);
        let filled = count(clues, answer, |clue, cell| clue == 0 && cell != 0);
        verdict.solved =
            filled == verdict.blanks && !verdict.changed_clues && !verdict.broken_rules;
        if verdict.solved || filled == 0 {
            verdict.right_blanks = filled;
        } else if let Some(solution) = stored.filter(|stored| solves(puzzle, stored)) {
            verdict.compare(clues, answer, solution);
        } else {
            return (verdict, true);
        }
        (verdict, false)
    }

    fn compare(&mut self, puzzle: &[u8], answer: &[u8], solution: &[u8]) {
        let cells = puzzle.iter().zip(answer).zip(solution);
        let right = cells.map(|((&clue, cell), digit)| u16::from((clue == 0) & (cell == digit)));
        self.right_blanks = right.sum();
    }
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

fn solves(puzzle: BoardRef<'_>, board: &[u8]) -> bool {
    puzzle.rules().fit(board)
        && !board.contains(&0)
        && !changes_clues(puzzle.cells(), board)
        && !puzzle.rules().are_broken_by(board)
}
