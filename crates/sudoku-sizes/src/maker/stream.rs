//! Which attempt is which row.

use alloc::collections::BTreeSet;
use alloc::{sync::Arc, vec::Vec};

use sudoku_core::Request;

use super::plan::Plan;
use super::pool::Pool;
use crate::error::{Error, refuse};
use crate::random::{Generator, Purpose, Shuffle};
use crate::variant::disguise::{Disguise, Group, puzzle_key, solution_key};
use crate::{Confinement, RuledRow, Rules, SplitBy};

/// The rows that a slot of 6×6 grids gives, where there are fewer slots than `MANY_SLOTS`.
const PASSES: u64 = 16;
const MANY_SLOTS: u64 = 1 << 18;
/// Work is counted in steps of mending, of which an attempt at a puzzle is worth so many for each
/// cell that a line of the board has beyond three. A grid is worth one, or if it is slow one for each
/// such cell.
const ATTEMPT_STEPS: u64 = 8;
/// The work that a listing does.
const LISTING_STEPS: u64 = 1 << 18;
/// The slots of a trial, and the work that each may take; four times as much where it has to find
/// several grids, or grids in a split.
const TRIAL_SLOTS: u64 = 3;
const TRIAL_STEPS: u64 = 1 << 15;
/// The work after which a row is an error: hundreds of times what a trial allows.
const ROW_STEPS: u64 = TRIAL_STEPS << 10;

/// A sequence of distinct puzzles with [variant rules](Rules::with), each with one solution. A seed
/// fixes it for good. Any row can be had without those before it, and clones share their tables.
///
/// ```
/// use sudoku_sizes::{Confinement, Request, Rules, Size, VariantStream};
///
/// let rules = Rules::new(Size::Six).with("killer".parse()?);
/// let row = VariantStream::new(&rules, &Request::new(), &Confinement::default(), 42)?.get(7)?;
/// assert_eq!(row.puzzle().clue_count(), 0);
/// assert_eq!(row.puzzle().solve()?, row.solution().to_board());
/// # Ok::<(), sudoku_sizes::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct VariantStream {
    maker: Arc<Maker>,
    rows: Arc<Rows>,
}

#[derive(Debug)]
enum Rows {
    /// Row `i` is fitting puzzle number `i / slots` of the slot `i % slots`.
    Slots { slots: u64, passes: u64 },
    /// The numbers of the attempts that brought something new.
    Listed(Vec<u32>),
}

#[derive(Debug)]
struct Maker {
    rules: Rules,
    plan: Plan,
    pool: Pool,
    within: Confinement,
    /// The seed of these rules and this range of keys.
    seed: u64,
    /// The transforms that keep the rules, if rows have copies.
    group: Option<Group>,
}

impl VariantStream {
    /// The puzzles of a request, within some keys.
    ///
    /// # Errors
    ///
    /// [`Error::Refused`] if there are none, or they are out of practical reach. That is settled by a
    /// trial run, which can take a few seconds.
    pub fn new(
        rules: &Rules,
        request: &Request,
        within: &Confinement,
        seed: u64,
    ) -> Result<Self, Error> {
        let plan = Plan::new(rules, request)?;
        let maker = Maker::new(rules, plan, within, seed)?;
        let is_small = rules.size().is_small();
        let is_listed = rules.size().side() == 4
            || maker.pool.has_barren_slots
            || (is_small && within.copies > 0);
        let trial = || Maker::new(rules, maker.plan.clone(), within, 0)?.trial();
        let rows = match (!is_listed).then(trial) {
            Some(Ok(())) => {
                let (slots, turns) = (maker.pool.slots, maker.plan.targets.len().max(1) as u64);
                let has_passes = is_small && slots < MANY_SLOTS && !maker.plan.is_choosy();
                Rows::Slots {
                    slots: (slots - slots % turns).max(1),
                    passes: if has_passes { PASSES } else { 1 },
                }
            }
            Some(Err(refusal)) if !is_small => return Err(refusal),
            _ => Rows::Listed(maker.list()?),
        };
        Ok(Self {
            maker: Arc::new(maker),
            rows: Arc::new(rows),
        })
    }

    /// How many rows there are.
    pub fn rows(&self) -> u64 {
        match &*self.rows {
            Rows::Slots { slots, passes } => slots * passes,
            Rows::Listed(numbers) => numbers.len() as u64,
        }
    }

    /// One row, counted from 0.
    ///
    /// # Errors
    ///
    /// [`Error::PastEndOfStream`] past the last row. [`Error::GaveUp`] if a row takes hundreds of
    /// times the attempts that the trial allows.
    pub fn get(&self, row: u64) -> Result<RuledRow, Error> {
        let found = match &*self.rows {
            _ if row >= self.rows() => return Err(Error::PastEndOfStream(self.rows())),
            Rows::Slots { slots, .. } => self
                .maker
                .fitting(row % slots, ROW_STEPS)
                .nth((row / slots) as usize),
            Rows::Listed(numbers) => self.maker.numbered(numbers[row as usize].into(), &mut 0),
        };
        found.ok_or(Error::GaveUp)
    }

    /// A transform of a row that keeps its rules, and its keys within the stream's. Copy 0 is that
    /// row itself, and all copies differ.
    ///
    /// # Panics
    ///
    /// If `copy` is above the stream's [`copies`](Confinement::copies).
    pub fn copy(&self, original: &RuledRow, copy: u32) -> RuledRow {
        assert!(
            copy <= self.maker.within.copies,
            "the request has fewer copies"
        );
        let disguise = copy
            .checked_sub(1)
            .map(|nth| self.maker.disguise(original, nth.into()));
        disguise.map_or_else(
            || original.clone(),
            |it| it.expect("the row has room").apply_to_row(original),
        )
    }

    /// A good number of rows for a thread to take at once. It may change between releases.
    pub fn batch_rows(&self) -> usize {
        match (
            self.maker.rules.size().is_small(),
            self.maker.plan.is_choosy(),
        ) {
            (true, false) => 64,
            (true, true) | (false, false) => 8,
            (false, true) => 1,
        }
    }
}

impl Maker {
    fn new(rules: &Rules, plan: Plan, within: &Confinement, seed: u64) -> Result<Self, Error> {
        let (size, copies) = (plan.size, within.copies);
        let group = (copies > 0)
            .then(|| Group::new(size, &plan.labels, plan.set.has_regions(), plan.symmetry));
        if let Some(most) = group
            .as_ref()
            .map(|group| group.len() - 1)
            .filter(|&most| most < copies.into())
        {
            refuse!(
                "only {most} transforms keep the rules of a {rules} puzzle, too few for {copies}"
            );
        }
        within.check(size)?;
        let words = [seed, size.side() as u64, within.keys.start, within.keys.end];
        let own = Generator::new(Purpose::Seed, &words).word();
        let pool = Pool::new(&plan, within, seed, own)?;
        let maker = Self {
            rules: rules.clone(),
            plan,
            pool,
            within: within.clone(),
            seed: own,
            group,
        };
        if maker.pool.slots == 0 {
            refuse!("none of the few {rules} grids is in this split and not excluded")
        } else {
            Ok(maker)
        }
    }

    fn too_rare(&self, slot: u64) -> Error {
        let (is_confined, has_copies) = (self.within.is_filtered(), self.group.is_some());
        self.plan
            .too_rare(&self.rules, self.plan.target(slot), is_confined, has_copies)
    }

    /// The puzzle of an attempt, if it fits. `turn` says which number of clues it is to have.
    fn attempt(&self, slot: u64, attempt: u32, turn: u64, steps: &mut u64) -> Option<RuledRow> {
        let (size, within) = (self.plan.size, &self.within);
        let mut random =
            Generator::new(Purpose::VariantAttempt, &[self.seed, slot, attempt.into()]);
        *steps += if self.pool.is_slow() {
            size.side() as u64 - 3
        } else {
            1
        };
        let (solution, laws) = self.pool.grid(slot, attempt, &mut random)?;
        let is_stray = self.pool.has_strays()
            && self.keys_grids()
            && !within.admits(|| solution_key(&solution));
        (!is_stray).then_some(())?;
        *steps += ATTEMPT_STEPS * (size.side() as u64 - 3);
        let (marked, puzzle) = self.plan.attempt(
            (&solution, &laws),
            self.plan.target(turn),
            &mut random,
            steps,
        )?;
        let keys_puzzles = size.is_small() && within.split_by != SplitBy::Solution;
        (!keys_puzzles || within.admits(|| puzzle_key(&puzzle, &marked))).then_some(())?;
        let row = RuledRow::new(Rules::marked(size, marked), puzzle, solution);
        let has_room = |group: &Group| {
            !group.repeats(&puzzle, &solution, row.puzzle().rules().marks())
                && self.disguise(&row, u64::from(within.copies) - 1).is_some()
        };
        self.group.as_ref().is_none_or(has_room).then_some(row)
    }

    fn keys_grids(&self) -> bool {
        !self.plan.size.is_small() || self.within.split_by != SplitBy::Class
    }

    /// The `nth` transform, in a row's own order, that changes it and keeps its solution's key usable.
    fn disguise(&self, row: &RuledRow, nth: u64) -> Option<Disguise> {
        let group = self.group.as_ref()?;
        let keys = Generator::new(
            Purpose::VariantRows,
            &[self.seed, 1, row.puzzle().fingerprint()],
        );
        let order = Shuffle::new(group.len() - 1, keys);
        let get = |place| group.get(order.get(place) + 1);
        if !(self.plan.size.is_small() && self.keys_grids() && self.within.is_filtered()) {
            return Some(get(nth));
        }
        let solution = row.solution().to_board();
        let stays = |it: &Disguise| self.within.admits(|| solution_key(&it.apply(&solution)));
        (0..group.len() - 1)
            .map(get)
            .filter(stays)
            .nth(nth as usize)
    }

    /// The different puzzles that a slot's attempts give within so much work.
    fn fitting(&self, slot: u64, most_steps: u64) -> impl Iterator<Item = RuledRow> {
        let (mut steps, mut earlier) = (0, Vec::new());
        let attempts = (0..).map_while(move |attempt| {
            (steps < most_steps).then(|| self.attempt(slot, attempt, slot, &mut steps))
        });
        attempts.flatten().filter(move |row| {
            let is_new = !earlier.contains(row);
            earlier.push(row.clone());
            is_new
        })
    }

    /// Refuses unless some slots of the fewest and the most clues give puzzles soon enough. Where a
    /// slot has only so many grids, a quarter of them must, so that no other slot is left with none.
    fn trial(&self) -> Result<(), Error> {
        let (targets, wanted) = (&self.plan.targets, self.pool.spares.div_ceil(4) as usize);
        let steps = TRIAL_STEPS
            << if wanted > 1 || self.within.is_split() {
                2
            } else {
                0
            };
        let turns = targets.len().max(1) as u64;
        let by_clues = |&turn: &u64| self.plan.target(turn);
        let ends = BTreeSet::from_iter(
            (0..turns)
                .min_by_key(by_clues)
                .into_iter()
                .chain((0..turns).max_by_key(by_clues)),
        );
        for slot in ends
            .into_iter()
            .flat_map(|turn| (0..TRIAL_SLOTS).map(move |nth| turn + nth * turns))
        {
            let (slot, mut grids) = (slot % self.pool.slots, BTreeSet::new());
            let mut new = self
                .fitting(slot, steps)
                .filter(|row| grids.insert(row.solution().to_board()));
            new.nth(wanted - 1).ok_or_else(|| self.too_rare(slot))?;
        }
        Ok(())
    }

    /// Attempts are numbered slot by slot, and then again.
    fn numbered(&self, number: u64, steps: &mut u64) -> Option<RuledRow> {
        let (slot, attempt) = (number % self.pool.slots, number / self.pool.slots);
        self.attempt(slot, attempt as u32, slot + attempt, steps)
    }

    /// Where rows have copies, no two may be transforms of each other.
    fn list(&self) -> Result<Vec<u32>, Error> {
        let (mut steps, mut seen, mut numbers) = (0, BTreeSet::new(), Vec::new());
        let key = |row: RuledRow| match self.group {
            Some(_) => puzzle_key(&row.puzzle().to_board(), row.puzzle().rules().marks()),
            None => row.puzzle().fingerprint(),
        };
        for number in 0.. {
            if steps >= LISTING_STEPS {
                break;
            } else if self
                .numbered(number.into(), &mut steps)
                .is_some_and(|row| seen.insert(key(row)))
            {
                numbers.push(number);
            }
        }
        if numbers.is_empty() {
            Err(self.too_rare(0))
        } else {
            Ok(numbers)
        }
    }
}
