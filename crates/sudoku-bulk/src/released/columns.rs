//! The columns as they were. Solving ended where nested chains begin, which only `nested_rating`
//! went on with, and the default prompt had no final line break.

use std::iter::{self, zip};

use anyhow::Result;
use itertools::{Itertools, izip};
use sudoku_core::rating::Technique;
use sudoku_core::{Cell, Puzzle};
use sudoku_dataset::{Chat, Column, Length, Reasoning, Type, Values};

use crate::format::Table;
use crate::spec::Spec;

const NESTED_RATING: &str = "nested_rating";
/// What today's columns are cut back by. They follow those that are written.
const AIDS: [Column; 3] = [Column::PUZZLE, Column::SOLUTION, Column::RATING];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Was {
    AsToday,
    NestedRating,
    Prompt,
    Rating,
    Technique,
    /// These two may have an answer after them.
    Trace,
    Steps,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Columns(Vec<Was>);

/// A list of columns with `rating` in place of `nested_rating`, and each only once.
pub(super) fn known_today(list: &str) -> String {
    list.split(',').map(todays_name).sorted().dedup().join(",")
}

fn todays_name(name: &str) -> String {
    (name.trim().to_lowercase()).replace(NESTED_RATING, Column::RATING.name())
}

impl Columns {
    /// Has the recipe make all that the `given` list, or else its own columns, are made from.
    pub(super) fn new(spec: &mut Spec, given: Option<&str>) -> Result<Self> {
        let recipe = &mut spec.rows.recipe;
        let names = Vec::from_iter(given.into_iter().flat_map(|list| list.split(',')));
        if given.is_some() {
            let parsed = (names.iter()).map(|name| recipe.kind.parse_columns(&todays_name(name)));
            recipe.columns = parsed.flatten_ok().try_collect()?;
        }
        let is_nested = |name: &&str| name.trim().eq_ignore_ascii_case(NESTED_RATING);
        let was = |(index, column): (usize, &Column)| match (column.name(), recipe.chat.reasoning) {
            _ if names.get(index).is_some_and(is_nested) => Was::NestedRating,
            ("prompt", _) if recipe.chat.template == Chat::default().template => Was::Prompt,
            ("rating", _) => Was::Rating,
            ("technique", _) => Was::Technique,
            ("trace", _) | ("completion", Some(Reasoning::Trace)) => Was::Trace,
            ("steps", _) | ("completion", Some(Reasoning::Steps)) => Was::Steps,
            _ => Was::AsToday,
        };
        let columns = Self(recipe.columns.iter().enumerate().map(was).collect());
        let is_cut = |was: &Was| !matches!(was, Was::AsToday | Was::NestedRating | Was::Prompt);
        if columns.0.iter().any(is_cut) {
            recipe.columns.extend(AIDS);
        }
        Ok(columns)
    }

    pub(crate) fn table(&self, spec: &Spec) -> Table {
        let mut table = spec.table();
        table.fields.truncate(self.0.len());
        for (field, was) in table.fields.iter_mut().zip(&self.0) {
            match (was, &mut field.stored_as) {
                (Was::NestedRating, _) => field.name = NESTED_RATING,
                (Was::Prompt, Type::Text(Length::About(length))) => *length -= 1,
                _ => {}
            }
        }
        table
    }

    /// Gives `take` the old values for today's.
    pub(super) fn restore(&self, today: &[Values<'_>], take: impl FnOnce(&[Values<'_>])) {
        let (written, aids) = today.split_at(self.0.len());
        let mut ends = Vec::new();
        if let [
            Values::Boards(puzzles),
            Values::Boards(grids),
            Values::Tenths(ratings),
        ] = *aids
        {
            let rows = izip!(puzzles.iter(), grids.iter(), ratings);
            ends.extend(rows.map(|(puzzle, grid, &rating)| End::of(puzzle, grid, rating)));
        }
        let ends = || ends.iter().map(Option::as_ref).chain(iter::repeat(None));
        let mut held = vec![(Vec::new(), Vec::new()); written.len()];
        let values =
            izip!(&self.0, written, &mut held).map(|(was, today, (ratings, texts))| {
                match (was, *today) {
                    (Was::AsToday | Was::NestedRating, _) => *today,
                    (_, Values::Tenths(all)) => {
                        ratings
                            .extend(zip(all, ends()).map(|(it, end)| it.filter(|_| end.is_none())));
                        Values::Tenths(ratings)
                    }
                    (_, Values::Texts(all)) => {
                        texts.extend(zip(all, ends()).map(|(text, end)| was.text(text, end)));
                        Values::Texts(texts)
                    }
                    _ => *today,
                }
            });
        take(&Vec::from_iter(values));
    }
}

impl Was {
    fn text(self, today: &str, end: Option<&End>) -> String {
        let answer = today.rfind("<answer>").map_or("", |at| &today[at..]);
        let reasoning = match (self, end) {
            (Self::Prompt, _) => return today.trim_end().to_owned(),
            (_, None) => return today.to_owned(),
            (Self::Trace, Some(end)) => today.split(' ').take(end.placements).join(" "),
            (Self::Steps, Some(End { steps, rest, .. })) => {
                let search =
                    format!("[search] {rest}: no technique goes further, and a search finds these");
                today.lines().take(*steps).chain([&*search]).join("\n")
            }
            _ => "beyond".to_owned(),
        };
        let paragraphs = [&reasoning, answer].into_iter();
        paragraphs.filter(|text| !text.is_empty()).join("\n\n")
    }
}

/// Where solving ended, for a puzzle that needs nested chains.
struct End {
    steps: usize,
    placements: usize,
    /// The digits that were still missing.
    rest: String,
}

impl End {
    fn of(puzzle: &[u8], solution: &[u8], tenths: Option<u8>) -> Option<Self> {
        let first_nested = Technique::NestedChains;
        if tenths.is_some() && tenths < first_nested.ratings().start().tenths() {
            return None;
        }
        let mut board = Puzzle::new(puzzle.try_into().ok()?).ok()?;
        let (mut steps, mut placements) = (0, 0);
        let all_steps = board.steps().ok()?;
        for step in all_steps.take_while(|step| step.technique() < first_nested) {
            steps += 1;
            if let Some(placed) = step.placement() {
                board.set(placed.cell, Some(placed.digit));
                placements += 1;
            }
        }
        let blanks = zip(Cell::all(), solution).filter(|&(cell, _)| board.get(cell).is_none());
        let rest = (blanks.map(|(cell, digit)| format!("{cell}={digit}"))).join(", ");
        (!rest.is_empty()).then_some(Self {
            steps,
            placements,
            rest,
        })
    }
}
