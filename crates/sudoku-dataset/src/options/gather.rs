//! Gathers the rows that are held in memory, before their datasets are opened.

use std::sync::Arc;

use anyhow::{Result, ensure};
use sudoku_support::count;
use sudoku_support::pipeline::chunks;
use sudoku_support::spelling::option;

use super::settled::{Options, Selection};
use crate::made::{Grouping, Made};
use crate::source::{self, Flaws, Offered, RATED_JOB_ROWS, Sieve, Taker};

/// Enough to keep the solver's lanes full.
const JOB_ROWS: usize = 256;
/// The most small boards without a single solution that a split can have.
const MOST_SPOILED: u64 = 1_000_000;
/// Such boards have run out once so many puzzles in a row give no new one.
const PATIENCE: u64 = 10_000;

impl Options {
    /// Whether the rows are all of the source's that fit, however many those are.
    pub fn takes_all(&self) -> bool {
        self.recipe.is_given && self.rows.is_none() && self.recipe.splits.is_empty()
    }

    /// Whether any row depends on the seed.
    pub fn uses_seed(&self) -> bool {
        let recipe = &self.recipe;
        let adds = !recipe.request.clue_ranges().is_empty() || recipe.augment.most() > 0;
        !recipe.is_given || adds || recipe.is_spoiled()
    }

    /// A good number of puzzles for one [`Offered`].
    pub fn offer_rows(&self) -> usize {
        let request = &self.recipe.request;
        let is_rated = request.rating_ranges().len() + request.hardest_techniques().len() > 0;
        match is_rated || request.wanted_depth().is_some() {
            true => RATED_JOB_ROWS as usize,
            false => JOB_ROWS,
        }
        .min(self.recipe.rules().batch_boards())
    }

    /// Takes the rows from the source's puzzles, of which it asks for no more than it needs. The
    /// exclusions must be known. An error of `progress`, which counts puzzles, ends the run.
    pub fn gather_from(
        &mut self,
        offers: impl Iterator<Item = Result<Offered>> + Send,
        threads: usize,
        progress: impl FnMut(u64) -> Result<()>,
    ) -> Result<Flaws> {
        let mut next = 0;
        let jobs = offers.map(|offered| {
            let (first, offered) = (next, offered?);
            next += offered.puzzles.len() as u64;
            Ok((first, offered))
        });
        let takers = self.selections()?.into_iter().map(|it| self.taker(it));
        let sieve = Sieve::new(takers.collect::<Result<_>>()?, u64::MAX);
        let (lists, flaws) = sieve.run(jobs, Ok, threads, progress)?;
        if self.takes_all() {
            self.rows = Some(lists[0].rows().saturating_sub(self.start));
        }
        self.recipe.lists = lists.into_iter().map(Arc::new).collect();
        Ok(flaws)
    }

    /// Without a source, only small boards that have no single solution are gathered.
    pub fn gather(
        &mut self,
        threads: usize,
        mut progress: impl FnMut(u64) -> Result<()>,
    ) -> Result<()> {
        for selection in self.selections()? {
            let taker = self.taker(selection)?;
            if !taker.order.needs_list() {
                break;
            }
            ensure!(
                taker.rows <= MOST_SPOILED,
                "{} boards without a single solution are held in memory, so give {} from 1 to {}",
                self.recipe.size,
                option("n"),
                count::grouped(MOST_SPOILED)
            );
            let puzzles = source::open(taker.order.unspoiled())?;
            let jobs =
                chunks(0..puzzles.supply().rows, JOB_ROWS as u64).map(|ids| Ok((ids.start, ids)));
            let offer = |ids| {
                let mut made = Made::default();
                made.renumber(ids, Grouping::default());
                puzzles.make(&mut made, &Default::default())?;
                Ok(Offered {
                    puzzles: made.puzzles.unwrap_or_default(),
                    places: made.ids,
                    origin: String::new(),
                })
            };
            let (lists, _) =
                Sieve::new(vec![taker], PATIENCE).run(jobs, offer, threads, &mut progress)?;
            self.recipe.lists.extend(lists.into_iter().map(Arc::new));
        }
        Ok(())
    }

    /// A selection of no rows stands for all.
    fn taker(&self, selection: Selection) -> Result<Taker> {
        Ok(Taker {
            order: self.recipe.order(selection.split.as_deref())?,
            rows: match selection.unsharded_rows {
                0 => u64::MAX,
                rows => self.start.saturating_add(rows),
            },
            split: selection.split,
        })
    }
}
