use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use core::ops::ControlFlow;

use sudoku_core::solver::Report;
use sudoku_core::{Grid, Puzzle};

use crate::variant::{Model, disguise, json};
use crate::{Board, Error, Feature, Rules, SplitBy};

/// One board of a [batch](crate::Boards), with its rules.
#[derive(Clone, Copy, Debug)]
pub struct BoardRef<'a> {
    pub(super) rules: &'a Rules,
    pub(super) held: Held<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Held<'a> {
    Grid(&'a Grid),
    Puzzle(&'a Puzzle),
    Flat(&'a [u8]),
}

impl<'a> BoardRef<'a> {
    /// Some cells under some rules, such as an answer under its puzzle's. It panics unless they
    /// [fit](Rules::fit).
    pub fn new(rules: &'a Rules, cells: &'a [u8]) -> Self {
        assert!(rules.fit(cells), "the cells are no board of this size");
        let held = Held::Flat(cells);
        Self { rules, held }
    }

    /// The rules by which it, and any answer to it, is judged.
    pub fn rules(self) -> &'a Rules {
        self.rules
    }

    /// The cells, row by row, with 0 for a blank.
    #[inline]
    pub fn cells(self) -> &'a [u8] {
        match self.held {
            Held::Grid(grid) => grid.digits(),
            Held::Puzzle(puzzle) => puzzle.digits(),
            Held::Flat(cells) => cells,
        }
    }

    /// The number of cells that hold a digit.
    #[inline]
    pub fn clue_count(self) -> usize {
        let clues = self.cells().iter().map(|&cell| u16::from(cell != 0));
        clues.sum::<u16>().into()
    }

    /// A copy without any marks, to transform or to put in [form](Board::canonical).
    pub fn to_board(self) -> Board {
        Board::trusted(self.rules.size(), self.cells())
    }

    /// The same board in core's type, for its ratings, steps and hints.
    ///
    /// # Errors
    ///
    /// If its rules don't offer [`Feature::Ratings`].
    #[inline]
    pub fn for_rating(self) -> Result<Puzzle, Error> {
        let refusal = || self.rules.require(Feature::Ratings);
        self.nine().ok_or_else(|| refusal().expect_err("not 9×9"))
    }

    /// The same board in core's type, if it is a grid and its rules offer [`Feature::Ranks`].
    #[inline]
    pub fn for_ranking(self) -> Option<Grid> {
        match self.held {
            Held::Grid(grid) => Some(*grid),
            _ => self.nine()?.try_into().ok(),
        }
    }

    #[inline]
    pub(super) fn nine(self) -> Option<Puzzle> {
        match self.held {
            Held::Grid(&grid) => Some(grid.into()),
            Held::Puzzle(puzzle) => Some(*puzzle),
            Held::Flat(_) if !self.rules.is_classic() => None,
            Held::Flat(cells) => Puzzle::new(cells.try_into().ok()?).ok(),
        }
    }

    /// The general solver's, if there are marks.
    fn model(self) -> Option<Model> {
        (!self.rules.is_classic()).then(|| Model::new(self.rules.size(), self.rules.marks()))
    }

    /// Calls `found` with each solution until it says to break, or `work_limit` guesses in a row
    /// have brought none.
    pub(crate) fn report(
        self,
        work_limit: u64,
        found: &mut dyn FnMut(&Board) -> ControlFlow<()>,
    ) -> Report<()> {
        match self.model() {
            Some(model) => model.sharpened().report(self.cells(), work_limit, found),
            None => self.to_board().report(work_limit, found),
        }
    }

    /// Counts up to `limit` solutions, and keeps the last.
    pub(crate) fn up_to(self, limit: u64, work_limit: u64) -> Report<(u64, Board)> {
        let (mut count, mut last) = (0, self.to_board());
        if limit == 0 {
            return Report::finished((count, last), 0);
        }
        let report = self.report(work_limit, &mut |solution| {
            (count, last) = (count + 1, *solution);
            match count < limit {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
        report.map(|()| (count, last))
    }

    /// The one solution under its rules.
    ///
    /// # Errors
    ///
    /// [`Error::NoSolution`], [`Error::SeveralSolutions`], or [`Error::GaveUp`] at the
    /// [limit of work](Rules::work_limit).
    pub fn solve(self) -> Result<Board, Error> {
        match self.up_to(2, self.rules.work_limit()).answer {
            Ok((0, _)) => Err(Error::NoSolution),
            Ok((1, solution)) => Ok(solution),
            Ok(_) => Err(Error::SeveralSolutions),
            Err(_) => Err(Error::GaveUp),
        }
    }

    /// The whole puzzle as f-puzzles' JSON, on one line and without a solution.
    pub fn to_fpuzzles(self) -> String {
        let (mut text, marks) = (String::with_capacity(2048), self.rules.marks());
        json::write(self.rules.size(), self.cells(), marks, &mut text)
            .expect("a string takes any text");
        text
    }

    /// A number below 2⁶³ for its cells and marks together. Two boards that differ share it with a
    /// chance of 2⁻⁶³.
    pub fn fingerprint(self) -> u64 {
        disguise::fingerprint(&self.to_board(), self.rules.marks())
    }

    /// As [`Board::class_hash`]; with marks, under the transforms that keep their rules.
    pub fn class_hash(self) -> u64 {
        match self.rules.is_classic() {
            true => self.to_board().class_hash(),
            false => disguise::puzzle_key(&self.to_board(), self.rules.marks()),
        }
    }

    /// Whether it is full and breaks no rule.
    #[inline]
    pub fn is_grid(self) -> bool {
        match self.held {
            Held::Flat(cells) => !cells.contains(&0) && !self.rules.are_broken_by(cells),
            _ => self.for_ranking().is_some(),
        }
    }

    /// The first two clues that clash, or the first mark that the clues break, in words.
    pub fn clash(self) -> Option<String> {
        if let Some(puzzle) = self.nine() {
            return puzzle.clash().map(|clash| clash.to_string());
        }
        let (size, cells) = (self.rules.size(), self.cells());
        if !self.rules.is_classic() {
            return (self.rules.marks()).find_breach(size, cells, |_, words| Some(words()));
        }
        let clues = |end| (0..end).filter(|&cell| cells[cell] != 0);
        let pairs = clues(cells.len()).flat_map(|b| clues(b).map(move |a| (a, b)));
        let mut equals = pairs.filter(|&(a, b)| cells[a] == cells[b]);
        equals.find_map(|(a, b)| {
            let houses = [a, b].map(|cell| size.houses_of(cell));
            let kind = (0..3).find(|&kind| houses[0][kind] == houses[1][kind])?;
            let house = ["row", "column", "box"][kind];
            let digit = char::from(Board::symbol(cells[a], b'.'));
            let [a, b] = [a, b].map(|cell| size.name_of(cell));
            Some(format!("{a} and {b} both hold {digit} in one {house}"))
        })
    }

    /// Why it is no grid, in words.
    pub fn why_no_grid(self) -> Option<String> {
        if let Some(puzzle) = self.nine() {
            return Grid::try_from(puzzle).err().map(|error| error.to_string());
        }
        let blank = self.cells().iter().position(|&cell| cell == 0);
        let blank = blank.map(|cell| self.rules.size().name_of(cell));
        (blank.map(|cell| format!("not a complete grid: {cell} is blank"))).or_else(|| self.clash())
    }

    /// The smallest solution, unless there is none or a search gives up.
    pub fn first_solution(self) -> Option<Board> {
        if let Some(puzzle) = self.nine() {
            return puzzle.first_solution().map(Board::from);
        }
        // Asks of each blank in turn whether a smaller digit than the best so far could stand there.
        let any = |board: &Board| {
            let board = BoardRef::new(self.rules, board.cells());
            board.up_to(1, self.rules.work_limit()).answer.ok()
        };
        let mut board = self.to_board();
        let (_, mut best) = any(&board).filter(|found| found.0 == 1)?;
        for cell in (0..self.cells().len()).filter(|&cell| self.cells()[cell] == 0) {
            for digit in 1..best.cells[cell] {
                board.cells[cell] = digit;
                if let (1, smaller) = any(&board)? {
                    best = smaller;
                    break;
                }
            }
            board.cells[cell] = best.cells[cell];
        }
        Some(best)
    }

    /// The [key](SplitBy::key) of the row that has this solution, and perhaps a puzzle. It is `None`
    /// if that takes a grid and this is none.
    #[inline]
    pub fn key(self, rule: SplitBy, puzzle: Option<Self>) -> Option<u64> {
        let rules = puzzle.map_or(self.rules, Self::rules);
        match self.held {
            _ if !rules.is_classic() => match puzzle {
                Some(puzzle) if rule == SplitBy::Class && rules.size().is_small() => {
                    Some(disguise::puzzle_key(&puzzle.to_board(), rules.marks()))
                }
                _ => (BoardRef::new(rules, self.cells()).is_grid())
                    .then(|| disguise::solution_key(&self.to_board())),
            },
            Held::Flat(_) => rule.key(puzzle.map(Self::to_board).as_ref(), Some(&self.to_board())),
            _ => Some(self.for_ranking()?.class_hash()),
        }
    }

    /// As [`Board::guesses`]; with marks, a million at most. It is `None` without a single solution, or at the limit of work.
    pub fn guesses(self) -> Option<u64> {
        match (self.nine(), self.model()) {
            (Some(puzzle), _) => puzzle.guesses(),
            (_, Some(model)) => self.solve().ok().map(|_| model.guesses(self.cells())),
            _ => self.to_board().guesses().ok(),
        }
    }

    /// As [`Board::depth`]. It is `None` without a single solution, or at the limit of work.
    pub fn depth(self) -> Option<u8> {
        match (self.nine(), self.model()) {
            (Some(puzzle), _) => puzzle.depth().ok(),
            (_, Some(model)) => Some(model.depth(self.cells(), self.solve().ok()?.cells(), 3)),
            _ => self.to_board().depth().ok(),
        }
    }
}

impl PartialEq for BoardRef<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.rules, self.cells()) == (other.rules, other.cells())
    }
}

impl Eq for BoardRef<'_> {}

impl fmt::Display for BoardRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_board().fmt(f)
    }
}
