//! Goes through puzzles in their order, and lists those that become rows of each split.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail, ensure};
use sudoku_core::Request;
use sudoku_sizes::{Board, Boards, Engine, Row, Unsolved};
use sudoku_support::pipeline::Pipeline;

use super::choice::{meets, with_clues};
use super::copies::row_of;
use super::{List, Order};

/// Consecutive puzzles that may become rows.
#[derive(Clone, Debug, Default)]
pub struct Offered {
    /// The puzzles, which may have any number of solutions.
    pub puzzles: Boards,
    /// What a message puts before a puzzle's place, such as `in.csv, line`.
    pub origin: String,
    /// Those places.
    pub places: Vec<u64>,
}

/// Why a puzzle is left out, other than by a filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It has no single solution.
    Unsolved,
    /// An earlier row has it, or would have it among its transforms.
    Repeated,
    /// It has more clues than a row may have.
    Crowded,
}

/// How many puzzles have a flaw, and where the first is.
pub type Flaws = Vec<(Flaw, u64, String)>;

/// A split that takes puzzles.
pub(crate) struct Taker {
    pub(crate) split: Option<String>,
    pub(crate) order: Order,
    pub(crate) rows: u64,
}

pub(crate) struct Sieve {
    /// Each with whether it has all its rows, after which nothing is rated for it.
    takers: Vec<(Taker, AtomicBool)>,
    /// It stops after so many puzzles in a row that give none.
    patience: u64,
}

/// A puzzle that a split would take.
struct Candidate {
    taker: usize,
    row: Row,
    /// What two rows may not share: their cells or, if they have transforms, their class.
    identity: u128,
}

enum Verdict {
    Fit(Box<Candidate>),
    Unfit,
    Flawed(Flaw),
    GaveUp,
}

#[derive(Default)]
struct Examined {
    offered: Offered,
    first: u64,
    verdicts: Vec<Verdict>,
}

impl Sieve {
    pub(crate) fn new(takers: Vec<Taker>, patience: u64) -> Self {
        let takers = Vec::from_iter(takers.into_iter().map(|it| (it, AtomicBool::new(false))));
        Self { takers, patience }
    }

    /// Each job has the number of its first puzzle. Nothing past the last row that is needed counts,
    /// not even an error.
    pub(crate) fn run<Job>(
        &self,
        jobs: impl Iterator<Item = Result<(u64, Job)>> + Send,
        offer: impl Fn(Job) -> Result<Offered> + Sync,
        threads: usize,
        mut progress: impl FnMut(u64) -> Result<()>,
    ) -> Result<(Vec<List>, Flaws)> {
        let list = |(it, _): &(Taker, _)| List::new(it.split.clone(), &it.order.rules);
        let mut lists = Vec::from_iter(self.takers.iter().map(list));
        let mut seen = vec![HashSet::new(); lists.len()];
        let (mut flaws, hashes) = (Flaws::new(), RandomState::new());
        let (mut last_taken, mut is_done) = (0, false);
        let outcome = Pipeline::new(threads).lookahead(4).run_with(
            jobs,
            Engine::default,
            |engine, (first, job), done| {
                *done = self.examine(offer(job)?, first, &hashes, engine);
                Ok(())
            },
            |Examined {
                 offered,
                 first,
                 verdicts,
             }: &mut Examined| {
                for ((verdict, place), number) in verdicts.iter().zip(&offered.places).zip(*first..)
                {
                    let place = || format!("{} {place}", offered.origin);
                    let flaw = match verdict {
                        Verdict::GaveUp => bail!("{}: the solver gave up", place()),
                        Verdict::Flawed(flaw) => Some(*flaw),
                        Verdict::Fit(it) if self.is_full(it.taker) => None,
                        Verdict::Fit(it) if !seen[it.taker].insert(it.identity) => {
                            Some(Flaw::Repeated)
                        }
                        Verdict::Fit(it) => {
                            let (list, (taker, is_full)) =
                                (&mut lists[it.taker], &self.takers[it.taker]);
                            list.push(number, &it.row);
                            is_full.store(list.rows() == taker.rows, Relaxed);
                            last_taken = number;
                            None
                        }
                        Verdict::Unfit => None,
                    };
                    match flaws.iter_mut().find(|it| Some(it.0) == flaw) {
                        Some((_, count, _)) => *count += 1,
                        None => flaws.extend(flaw.map(|flaw| (flaw, 1, place()))),
                    }
                    is_done = (0..lists.len()).all(|taker| self.is_full(taker))
                        || number - last_taken >= self.patience;
                    ensure!(!is_done);
                }
                progress(verdicts.len() as u64)
            },
        );
        if !is_done {
            outcome?;
        }
        Ok((lists, flaws))
    }

    fn is_full(&self, taker: usize) -> bool {
        self.takers[taker].1.load(Relaxed)
    }

    fn examine(
        &self,
        offered: Offered,
        first: u64,
        hashes: &RandomState,
        engine: &mut Engine,
    ) -> Examined {
        let solved = offered
            .puzzles
            .boards()
            .zip(engine.solve(&offered.puzzles).iter());
        let rows = Vec::from_iter(solved.map(|(puzzle, grid)| Ok(row_of(puzzle, grid?))));
        let order = &self.takers[0].0.order;
        let request = order.request.clone().filter(|_| order.is_given);
        let request = request.unwrap_or_default();
        let verdict = |(index, row): (usize, Result<Row, Unsolved>)| {
            let (mut row, key) = match row {
                Ok(row) => (row, [order.seed, first + index as u64]),
                Err(Unsolved::GaveUp) => return Verdict::GaveUp,
                Err(_) => return Verdict::Flawed(Flaw::Unsolved),
            };
            let fits = |it: &Board| it.clue_count() <= order.solutions.most_clues(&order.rules);
            let Some(puzzle) = with_clues(&row, &request, key).filter(fits) else {
                return Verdict::Flawed(Flaw::Crowded);
            };
            row.puzzle = puzzle;
            let candidate = order
                .solutions
                .spoil(&row, key, engine)
                .and_then(|puzzle| self.candidate(Row { puzzle, ..row }, key[1], &request, hashes));
            candidate.map_or(Verdict::Unfit, |it| Verdict::Fit(it.into()))
        };
        let verdicts = rows.into_iter().enumerate().map(verdict).collect();
        Examined {
            offered,
            first,
            verdicts,
        }
    }

    fn candidate(
        &self,
        row: Row,
        number: u64,
        request: &Request,
        hashes: &RandomState,
    ) -> Option<Candidate> {
        let [puzzle, solution] = [row.puzzle, row.solution].map(Boards::from);
        let mut orders = self.takers.iter().map(|(it, _)| &it.order).enumerate();
        let (taker, order) = orders.find(|(taker, order)| {
            !self.is_full(*taker) && order.admits(puzzle.board(0), solution.board(0))
        })?;
        meets(puzzle.board(0), request).then_some(())?;
        let half = |half: u8| u128::from(hashes.hash_one((half, row.puzzle.cells())));
        let identity = match order.grouping.transforms {
            0 => half(0) << 64 | half(1),
            _ if order.has_room_for(number, row) => row.puzzle.class_hash().into(),
            _ => return None,
        };
        Some(Candidate {
            taker,
            row,
            identity,
        })
    }
}
