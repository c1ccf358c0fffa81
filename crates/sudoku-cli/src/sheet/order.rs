//! The order of a sheet's puzzles, their numbers and their chapters.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use anyhow::{Context, Result, bail};
use sudoku_core::rating::{Rating, Tier};
use sudoku_program::report;
use sudoku_sizes::{Board, BoardRef, Feature, Rules, Size};
use sudoku_support::count;

use super::args::SheetArgs;
use super::words::Words;

/// How many levels the numbers of clues make, where all puzzles have one depth.
const CLUE_LEVELS: usize = 3;

/// A puzzle for a sheet.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Counted from 0; the sheet counts from 1.
    pub row: u64,
    pub rules: Rules,
    pub puzzle: Board,
    pub solution: Board,
}

/// A puzzle in its place.
pub(super) struct Item {
    pub entry: Entry,
    pub number: u64,
    /// Grading may take long, so it is only there if the sheet needs it.
    pub grade: Option<Grade>,
}

/// How hard a puzzle is. Puzzles with a rating come before those without.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    Rated(Rating),
    /// Levels count from 1, among the sheet's puzzles.
    Unrated {
        level: usize,
        depth: u8,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Chapter {
    Tier(Tier),
    Level(usize),
}

impl Chapter {
    pub fn name(self, words: &Words) -> String {
        match self {
            Self::Tier(tier) => words.get(tier.name()),
            Self::Level(level) => words.with("level", &[("level", &level)]),
        }
    }
}

impl Item {
    pub fn board(&self) -> BoardRef<'_> {
        BoardRef::new(&self.entry.rules, self.entry.puzzle.cells())
    }

    pub fn clues(&self) -> usize {
        self.entry.puzzle.clue_count()
    }

    pub fn chapter(&self) -> Option<Chapter> {
        self.grade.map(|grade| match grade {
            Grade::Rated(rating) => Chapter::Tier(rating.tier()),
            Grade::Unrated { level, .. } => Chapter::Level(level),
        })
    }

    pub fn depth(&self) -> Result<u8> {
        match self.grade {
            Some(Grade::Unrated { depth, .. }) => Ok(depth),
            _ => (self.board().depth()).context("the search for a puzzle's depth gave up"),
        }
    }

    /// The value of one of the label's placeholders.
    pub fn value(&self, placeholder: &str, words: &Words) -> Result<String> {
        let tier = || self.chapter().map(|it| it.name(words)).unwrap_or_default();
        Ok(match (placeholder, self.grade) {
            ("number", _) => self.number.to_string(),
            ("tier", _) => tier(),
            ("depth", _) => self.depth()?.to_string(),
            ("clues", _) => self.clues().to_string(),
            ("clues-text", _) => match self.clues() {
                0 => words.get("no-clues"),
                1 => words.get("one-clue"),
                clues => words.with("clues", &[("clues", &clues)]),
            },
            ("rating", Some(Grade::Rated(rating))) => rating.to_string(),
            ("difficulty", Some(Grade::Rated(rating))) => {
                words.with("rated", &[("tier", &tier()), ("rating", &rating)])
            }
            ("difficulty", _) => words.with("depth", &[("depth", &self.depth()?)]),
            _ => bail!(
                "the label has {{rating}}, but only classic 9×9 puzzles have one, and No. {} is \
                 none; use {{tier}}, {{depth}} or {{difficulty}}",
                self.number
            ),
        })
    }
}

/// Such sheets are plain, and their few solutions would soon come again.
pub fn is_for_children(size: Size) -> bool {
    size.side() <= 6
}

/// Puts every solution's first puzzle before any solution's second, and so on. Otherwise the order
/// stays. Returns the number of puzzles that aren't their solution's first.
pub fn put_repeats_last(entries: &mut Vec<Entry>) -> usize {
    let mut seen = HashMap::<Board, usize>::new();
    let mut counted = Vec::from_iter(entries.drain(..).map(|entry| {
        let times = seen.entry(entry.solution).or_default();
        *times += 1;
        (*times, entry)
    }));
    counted.sort_by_key(|it| it.0);
    entries.extend(counted.into_iter().map(|it| it.1));
    entries.len() - seen.len()
}

/// Orders and numbers at least one entry.
pub(super) fn arrange(
    mut entries: Vec<Entry>,
    args: &SheetArgs,
    needs_grades: bool,
) -> Result<Vec<Item>> {
    let numbers = Vec::from_iter((0..).zip(&entries).map(|(index, entry)| {
        (args.first_number).map_or(entry.row + 1, |first| u64::from(first) + index)
    }));
    if is_for_children(entries[0].puzzle.size()) && !args.keep_repeats {
        let repeats = put_repeats_last(&mut entries) as u64;
        if !args.sort && !entries.is_sorted_by_key(|entry| entry.row) {
            report::note(format_args!(
                "moved {} with an earlier one's solution to the end; --keep-repeats keeps the order",
                count::of(repeats, "puzzle")
            ));
        }
    }
    let mut items = Vec::from_iter(entries.into_iter().map(|entry| Item {
        entry,
        number: 0,
        grade: None,
    }));
    if needs_grades || args.sort {
        grade(&mut items)?;
    }
    if args.sort {
        items.sort_by_key(|item| (item.grade, Reverse(item.clues())));
    } else if args.pages.chapters {
        items.sort_by_key(Item::chapter);
    }
    for (item, number) in items.iter_mut().zip(numbers) {
        item.number = number;
    }
    Ok(items)
}

/// Puzzles without a rating have a level for each depth. If they share one, as most small boards do,
/// fewer clues make a higher level.
fn grade(items: &mut [Item]) -> Result<()> {
    let (mut depths, mut clues) = (BTreeSet::new(), BTreeSet::new());
    for item in items.iter_mut() {
        item.grade = Some(if item.entry.rules.offers(Feature::Ratings) {
            Grade::Rated(item.board().for_rating()?.rate()?.rating)
        } else {
            let depth = item.depth()?;
            depths.insert(depth);
            clues.insert(item.clues());
            Grade::Unrated { level: 0, depth }
        });
    }
    for item in items {
        let own = item.clues();
        if let Some(Grade::Unrated { level, depth }) = &mut item.grade {
            *level = 1 + match depths.len() {
                1 => clues.range(own + 1..).count() * CLUE_LEVELS.min(clues.len()) / clues.len(),
                _ => depths.range(..*depth).count(),
            };
        }
    }
    Ok(())
}
