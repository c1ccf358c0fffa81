//! The grids that rows are made on. They come in numbered *slots*, and no two slots share a grid.

use alloc::{vec, vec::Vec};
use core::ops::ControlFlow;

use sudoku_core::Method;
use sudoku_core::kernel::Bits;

use super::plan::Plan;
use super::regions::{regions_of, trade};
use crate::error::{Error, refuse};
use crate::random::{Generator, Purpose, Shuffle};
use crate::variant::disguise::solution_key;
use crate::variant::geometry::CELLS;
use crate::variant::geometry::{Cells, Setting};
use crate::variant::kinds::Makes;
use crate::variant::mark::{Kind, Mark};
use crate::variant::solver::Model;
use crate::{Board, Confinement, Size, SplitBy, Stream, order};

/// The grids that a slot has where one may not be enough, and the fewest 6×6 grids to share out so.
const SPARES_IF_CHOOSY: u64 = 64;
const SPARES_FOR_MARKS: u64 = 8;
const MANY_GRIDS: u64 = 1 << 20;
/// Laws that are this strict together leave few enough 9×9 grids to list.
const STRICT: u8 = 5;
/// With laws this strict, few sets of 9×9 regions have a grid, so they are drawn to fit one.
const TOO_STRICT_FOR_FREE_REGIONS: u8 = 2;

/// The digits that a search for a grid may try. Starting anew is quicker than going on.
const FILL_TRIES: u32 = 200;
/// The trades that are tried for each cell of a jigsaw; ten times as many if they must keep a grid.
const TRADES: usize = 2;

#[derive(Debug)]
pub(super) struct Pool {
    size: Size,
    /// The marks that all grids keep.
    laws: Vec<Mark>,
    /// The kind of any regions.
    regions: Option<&'static Kind>,
    /// Whether they are drawn before the grid.
    has_free_regions: bool,
    source: Source,
    pub(super) slots: u64,
    /// How many grids a slot takes from a list.
    pub(super) spares: u64,
    /// Whether a slot may well have no fitting puzzle.
    pub(super) has_barren_slots: bool,
}

#[derive(Debug)]
enum Source {
    Nine(sudoku_core::Stream),
    Small(Stream),
    /// Every form that keeps the laws, and the numbers of the usable grids unless all are.
    Listed(Vec<[u8; CELLS]>, Option<Vec<u32>>, Shuffle),
    /// The digits that forms may start their last row with.
    Filled(Vec<Cells>, Shuffle),
}

impl Pool {
    /// `seed` is the run's, and `own` that of the split.
    pub(super) fn new(
        plan: &Plan,
        within: &Confinement,
        seed: u64,
        own: u64,
    ) -> Result<Self, Error> {
        let (size, mut laws, mut strictness, mut regions) = (plan.size, vec![], 0, None);
        for rule in plan.set.rules() {
            match rule.makes {
                Makes::Law {
                    marks,
                    strictness: more,
                } => {
                    laws.extend(marks(size));
                    strictness += more;
                }
                Makes::Regions => regions = Some(rule.kinds[0]),
                Makes::Marks { .. } => {}
            }
        }
        let mut within = within.clone();
        within.copies = 0;
        if size.is_small() && within.split_by == SplitBy::Class {
            within = Confinement::default();
        }
        let orders = order::count(size.side());
        let shuffled = |count| Shuffle::new(count, Generator::new(Purpose::VariantRows, &[own, 0]));
        let has_free_regions =
            regions.is_some() && (size.is_small() || strictness < TOO_STRICT_FOR_FREE_REGIONS);
        let is_filled = match size.is_small() {
            true => regions.is_some(),
            false => strictness < STRICT && (strictness > 0 || regions.is_some()),
        };
        let (source, grids) = if is_filled {
            let length = match (size.side(), strictness) {
                (4, _) | (6, 1..) => 0,
                (_, 4) => 2,
                _ => 3,
            };
            let starts = starts(size, &laws, has_free_regions, length);
            let count = starts.len() as u64 * orders;
            (Source::Filled(starts, shuffled(count)), count)
        } else if !laws.is_empty() {
            let mut forms = forms(size, &laws);
            if forms.is_empty() {
                let known = if regions.is_some() {
                    "is known to keep"
                } else {
                    "keeps"
                };
                refuse!("no {size} grid {known} the rules {}", plan.set);
            }
            let key = |form: &[u8; CELLS], number| solution_key(&relabelled(size, form, number));
            let admits = |form: &_, number| within.admits(|| key(form, number));
            let usable = size.is_small().then(|| {
                let numbers = 0..forms.len() as u32 * orders as u32;
                Vec::from_iter(numbers.filter(|&number| {
                    admits(
                        &forms[(u64::from(number) / orders) as usize],
                        u64::from(number) % orders,
                    )
                }))
            });
            forms.retain(|form| size.is_small() || admits(form, 0));
            let count = usable
                .as_ref()
                .map_or(forms.len() as u64 * orders, |usable| usable.len() as u64);
            (Source::Listed(forms, usable, shuffled(count)), count)
        } else if size.is_small() {
            let stream = Stream::new(&size.into(), None, &within, seed)?;
            (Source::Small(stream.clone()), stream.rows())
        } else {
            let mut stream = sudoku_core::Stream::new(Method::Uniform, seed);
            if within.is_split() {
                stream = stream.within(within.keys.clone())?;
            }
            (
                Source::Nine(stream),
                stream.rows().min(sudoku_core::Stream::FILTERED_ROWS),
            )
        };
        let is_list = matches!(source, Source::Small(_) | Source::Listed(..));
        let spares = match (is_list, plan.is_choosy(), plan.layers.is_empty()) {
            (true, true, _) => SPARES_IF_CHOOSY,
            (true, false, false) => SPARES_FOR_MARKS,
            _ => 1,
        };
        // Under another law, a small jigsaw's first row leaves only a few solutions.
        let has_barren_slots = size.is_small()
            && ((spares > 1 && grids < MANY_GRIDS) || (regions.is_some() && strictness > 0));
        let spares = if has_barren_slots { 1 } else { spares };
        Ok(Self {
            size,
            laws,
            regions,
            has_free_regions,
            source,
            slots: grids / spares,
            spares,
            has_barren_slots,
        })
    }

    /// Whether a grid takes a search or a drawing of regions.
    pub(super) fn is_slow(&self) -> bool {
        self.regions.is_some() || matches!(self.source, Source::Filled(..))
    }

    /// Whether its grids still have to be checked against the keys of a split.
    pub(super) fn has_strays(&self) -> bool {
        matches!(self.source, Source::Nine(_) | Source::Filled(..))
    }

    /// The grid of an attempt in a slot with the marks that it was made for, unless none is found.
    pub(super) fn grid(
        &self,
        slot: u64,
        attempt: u32,
        random: &mut Generator,
    ) -> Option<(Board, Vec<Mark>)> {
        let (place, orders) = (
            slot + u64::from(attempt) % self.spares * self.slots,
            order::count(self.size.side()),
        );
        let (size, boxes) = (self.size, Setting::with_boxes(self.size));
        let (mut setting, trades) = (
            boxes,
            if self.regions.is_some() {
                TRADES * size.cells()
            } else {
                0
            },
        );
        let grid = match &self.source {
            Source::Nine(stream) => stream.candidate(slot, attempt).ok()?.into(),
            Source::Small(stream) => stream.get(place).ok()?.solution,
            Source::Listed(forms, usable, shuffle) => {
                let number = shuffle.get(place);
                let number = usable
                    .as_ref()
                    .map_or(number, |usable| usable[number as usize].into());
                let form = &forms[(number / orders) as usize];
                trade(&mut setting, 10 * trades, Some(form), random);
                relabelled(size, form, number % orders)
            }
            Source::Filled(starts, shuffle) => {
                let number = shuffle.get(place);
                let clues = first_digits(size, &starts[(number / orders) as usize]);
                let fill = |setting, random: &mut Generator| {
                    let model = Model::of(setting, &self.laws);
                    Some(
                        model
                            .fill(model.opened(&clues)?, random, &mut { FILL_TRIES })?
                            .grid(size),
                    )
                };
                trade(
                    &mut setting,
                    if self.has_free_regions { trades } else { 0 },
                    None,
                    random,
                );
                let mut form = fill(setting, random)?;
                if trades > 0 && !self.has_free_regions {
                    trade(&mut setting, 10 * trades, Some(form.cells()), random);
                    form = fill(setting, random).unwrap_or(form);
                }
                relabelled(size, form.cells(), number % orders)
            }
        };
        let mut laws = self.laws.clone();
        if let Some(kind) = self.regions {
            let (regions, boxes) = (regions_of(&setting), regions_of(&boxes));
            let plain = regions.iter().filter(|region| boxes.contains(region));
            let lines = Model::of(Setting::without_boxes(size), &[]);
            let is_a_line = |&region: &u128| lines.see_each_other(region);
            (plain.count() <= size.side() / 3 && !regions.iter().any(is_a_line)).then_some(())?;
            let mark = |region: &u128| {
                kind.on(
                    &Cells::from_iter(region.ones().map(|cell| cell as u8)),
                    None,
                )
            };
            laws.extend(regions.iter().map(mark));
        }
        Some((grid, laws))
    }
}

/// A board whose first row ascends, and whose last starts with these digits.
fn first_digits(size: Size, start: &[u8]) -> [u8; CELLS] {
    let (side, mut clues) = (size.side(), [0; CELLS]);
    (clues.iter_mut().zip(1..=side as u8)).for_each(|(clue, digit)| *clue = digit);
    clues[size.cells() - side..][..start.len()].copy_from_slice(start);
    clues
}

/// The starts of this length, ascending, from which the deductions of the laws lead to no clash.
fn starts(size: Size, laws: &[Mark], has_free_regions: bool, length: usize) -> Vec<Cells> {
    let setting = if has_free_regions {
        Setting::without_boxes(size)
    } else {
        Setting::with_boxes(size)
    };
    let (model, mut starts) = (Model::of(setting, laws), vec![Cells::new()]);
    for _ in 0..length {
        let longer = |start: &Cells| {
            let start = start.clone();
            (1..=size.side() as u8)
                .map(move |digit| Cells::from_iter(start.iter().copied().chain([digit])))
        };
        let is_alive = |start: &Cells| model.opened(&first_digits(size, start)).is_some();
        starts = starts.iter().flat_map(longer).filter(is_alive).collect();
    }
    starts
}

/// All grids that keep the laws and whose first row ascends, in ascending order.
fn forms(size: Size, laws: &[Mark]) -> Vec<[u8; CELLS]> {
    let (setting, mut forms) = (Setting::with_boxes(size), Vec::new());
    let _ = Model::of(setting, laws).sharpened().report(
        &first_digits(size, &[]),
        u64::MAX,
        &mut |form| {
            forms.extend(form.cells.first_chunk::<CELLS>());
            ControlFlow::Continue(())
        },
    );
    forms.sort_unstable();
    forms
}

/// A form with the order of this number as its first row.
fn relabelled(size: Size, form: &[u8], number: u64) -> Board {
    let (order, mut grid) = (order::numbered(size.side(), number), Board::empty(size));
    let cells = grid.cells.iter_mut().zip(&form[..size.cells()]);
    cells.for_each(|(cell, &digit)| *cell = order[usize::from(digit) - 1] + 1);
    grid
}
