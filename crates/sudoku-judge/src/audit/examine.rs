//! What can be told from each row alone.

use anyhow::{Context, Result, ensure};
use sudoku_core::Grid;
use sudoku_core::rating::Rating;
use sudoku_read::{Detail, Options, ReadError, Record};
use sudoku_sizes::{BoardRef, Boards, Engine, Feature, Size, SplitBy, Unsolved};

use super::classes::Fingerprint;
use super::draws::Draws;
use super::families::{KEPT, Member};
use super::finding::Fault;
use crate::keys;
use crate::shards::Shards;

/// A file's readable rows by class, and also by solution where solutions count besides classes.
pub(super) type Prints = [Shards<Fingerprint>; 2];

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub size: Size,
    /// It matters only to puzzles of 4×4 and 6×6.
    pub split_by: SplitBy,
    /// Whether to rate every puzzle.
    pub ratings: bool,
    /// Whether to take no notice of groups and families.
    pub ignore_groups: bool,
    pub threads: usize,
}

impl Settings {
    /// How to read files for this audit.
    pub fn reading(&self, column: Option<String>) -> Options {
        Options {
            column,
            detail: Detail::Solution,
            size: self.size,
            keep: KEPT.map(str::to_owned).into(),
            keep_needs_first: true,
            takes_every_board: false,
        }
    }
}

/// What some consecutive records show.
#[derive(Default)]
pub(super) struct Examined {
    pub(super) records: u64,
    pub(super) stored_solutions: u64,
    pub(super) variants: u64,
    /// Whether some group is no whole number.
    pub(super) has_named_groups: bool,
    /// How many readable rows have each number of clues.
    pub(super) clues: Vec<u64>,
    pub(super) draws: Draws,
    prints: [Vec<Fingerprint>; 2],
    pub(super) members: Vec<Member>,
    pub(super) ratings: Vec<Rating>,
    /// Each with its line and its cause.
    pub(super) faults: Vec<(Fault, u64, Option<String>)>,
    /// Puzzles that are rather grids with holes, if most rows turn out to be full.
    pub(super) nearly_full: Vec<(u64, Option<String>)>,
}

impl Examined {
    /// These records are of the input called `name`.
    pub(super) fn of(
        records: &[Record],
        errors: Vec<ReadError>,
        name: &str,
        engine: &mut Engine,
        settings: &Settings,
    ) -> Result<Self> {
        let mut found = Self {
            records: (records.len() + errors.len()) as u64,
            clues: vec![0; settings.size.cells() + 1],
            ..Self::default()
        };
        found.prints[0].reserve(records.len());
        let mut boards = Boards::with_capacity(settings.size, records.len());
        for error in errors {
            ensure!(error.is_damaged_record(), error);
            let (line, cause) = (error.line().unwrap_or(0), Some(error.cause().to_owned()));
            found.faults.push((Fault::UnreadableRows, line, cause));
        }
        for record in records {
            let Some(rules) = &record.rules else {
                boards.push(&record.puzzle);
                continue;
            };
            if settings.ratings {
                let place = || format!("{name}, line {}", record.line);
                rules.require(Feature::Ratings).with_context(place)?;
            }
            boards.push_board(BoardRef::new(rules, &record.puzzle));
            found.variants += 1;
        }
        let clues = Vec::from_iter(boards.boards().map(BoardRef::clue_count));
        let all = || boards.boards().zip(&clues);
        let has_blanks = |clues: &usize| *clues < settings.size.cells();
        let mut puzzles = Boards::new(settings.size);
        puzzles.extend(all().filter(|it| has_blanks(it.1)).map(|it| it.0));
        let mut solutions = engine.solve(&puzzles).iter();
        // A grid that has a rank is checked once, here.
        let (mut rows, mut grids) = (
            Vec::with_capacity(records.len()),
            Vec::with_capacity(records.len()),
        );
        for (board, clues) in all() {
            let solution = has_blanks(clues).then(|| solutions.next()).flatten();
            let grid = (solution.unwrap_or(Ok(board)).ok()).and_then(BoardRef::for_ranking);
            rows.push((solution, grid.is_some()));
            grids.extend(grid);
        }
        let mut classes = Grid::classify(&grids).into_iter();
        for ((record, (board, &clues)), (solution, is_ranked)) in
            records.iter().zip(all()).zip(rows)
        {
            let too_long = || format!("{name} is past the audit's limit of 4,294,967,295 lines");
            u32::try_from(record.line).with_context(too_long)?;
            let ranked = is_ranked.then(|| classes.next()).flatten();
            found.add(record, (board, clues), solution, ranked, settings);
        }
        Ok(found)
    }

    pub(super) fn hand_in(&self, all: &Prints) {
        for (shards, own) in all.iter().zip(&self.prints).filter(|it| !it.1.is_empty()) {
            shards.add(own, |print| print.class);
        }
    }

    /// Only a board with blanks has a `solution`. A grid with a rank has been classified.
    fn add(
        &mut self,
        record: &Record,
        (board, clues): (BoardRef<'_>, usize),
        solution: Option<Result<BoardRef<'_>, Unsolved>>,
        ranked: Option<(u64, [u8; 6])>,
        settings: &Settings,
    ) {
        let grid = match solution {
            None if ranked.is_some() || board.is_grid() => Ok(board),
            None => Err((Fault::InvalidGrids, board.why_no_grid())),
            Some(Ok(grid)) => Ok(grid),
            Some(Err(Unsolved::None)) => Err((Fault::NoSolution, board.clash())),
            Some(Err(Unsolved::Multiple)) => Err((Fault::SeveralSolutions, None)),
            Some(Err(Unsolved::GaveUp)) => Err((Fault::GaveUp, None)),
        };
        let mut add_fault = |(fault, cause)| self.faults.push((fault, record.line, cause));
        let grid = grid.map_err(&mut add_fault).ok();
        let stored = record.solution.as_deref();
        let doubtful = stored.filter(|&stored| Some(stored) != grid.map(BoardRef::cells));
        if let Some(cause) = doubtful.and_then(|stored| mismatch(board, stored)) {
            add_fault((Fault::MismatchedSolutions, Some(cause)));
        }
        self.stored_solutions += u64::from(stored.is_some());
        if let Some(Ok(_)) = solution {
            if 9 * clues >= 8 * board.cells().len() && stored.is_none() {
                self.nearly_full.push((record.line, board.why_no_grid()));
            }
            if settings.ratings
                && let Ok(Ok(found)) = board.for_rating().map(|board| board.rate())
            {
                self.ratings.push(found.rating);
            }
        }

        let group = (record.group.as_ref()).filter(|it| !it.is_empty() && !settings.ignore_groups);
        self.has_named_groups |= group.is_some_and(|name| name.parse::<u64>().is_err());
        if !settings.ignore_groups && !record.kept.is_empty() {
            self.members.extend(Member::of(record));
        }
        let rule = match settings.split_by {
            SplitBy::Solution => SplitBy::Solution,
            _ => SplitBy::Class,
        };
        let puzzle = (solution.is_some() || stored.is_some()).then_some(board);
        let class = (ranked.map(|(class, _)| class)).or_else(|| grid?.key(rule, puzzle));
        let print = Fingerprint {
            // A board that has no single solution is of its own class, apart from all grids' classes.
            class: class.unwrap_or_else(|| keys::class_hash(board) | Grid::CLASS_HASHES),
            board: keys::board_hash(board),
            line: record.line as u32,
            group: group.map_or(Fingerprint::NO_GROUP, |name| keys::hash(name) as u32 | 1),
        };
        self.clues[clues] += 1;
        self.draws
            .add((print.group, ranked.map(|(_, bands)| bands)));
        self.prints[0].push(print);
        if board.rules().has_few_grids() && settings.split_by == SplitBy::Both {
            let class = grid.and_then(|grid| grid.key(SplitBy::Solution, None));
            self.prints[1].extend(class.map(|class| Fingerprint { class, ..print }));
        }
    }
}

/// Why a stored solution doesn't solve a board, if it doesn't.
fn mismatch(board: BoardRef<'_>, stored: &[u8]) -> Option<String> {
    if let Some(cause) = BoardRef::new(board.rules(), stored).why_no_grid() {
        return Some(format!("in the solution, {cause}"));
    }
    let mut cells = board.cells().iter().zip(stored);
    let cell = cells.position(|(&clue, &digit)| clue != 0 && clue != digit)?;
    let cell = board.rules().size().name_of(cell);
    Some(format!("the solution differs from the clue in {cell}"))
}
