//! The columns as they were. Solving ended where nested chains begin, which only `nested_rating`
//! went on with, and the default prompt had no final line break.

use anyhow::Result;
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
pub(super) struct Columns(Vec<Was>);

/// A list of columns with `rating` in place of `nested_rating`, and each only once.
pub(super) fn known_today(list: &str) -> String {
    let mut names = Vec::from_iter(list.split(',').map(todays_name));
    names.sort();
    names.dedup();
    names.join(",")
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
            let parsed = names
                .iter()
                .map(|name| recipe.kind.parse_columns(&todays_name(name)));
            recipe.columns = parsed.collect::<Result<Vec<_>, _>>()?.concat();
        }
        let was = |(index, column): (usize, &Column)| match (column.name(), recipe.chat.reasoning) {
            _ if names
                .get(index)
                .is_some_and(|name| name.trim().eq_ignore_ascii_case(NESTED_RATING)) =>
            {
                Was::NestedRating
            }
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

    pub(super) fn table(&self, spec: &Spec) -> Table {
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
        let ends = match aids {
            [
                Values::Boards(puzzles),
                Values::Boards(grids),
                Values::Tenths(ratings),
            ] => {
                let rows = puzzles.iter().zip(grids.iter()).zip(*ratings);
                Vec::from_iter(rows.map(|((puzzle, grid), &rating)| End::of(puzzle, grid, rating)))
            }
            _ => Vec::new(),
        };
        let restored = |(&was, values): (&Was, &Values<'_>)| {
            let end = |row: usize| ends.get(row).and_then(Option::as_ref);
            let (mut ratings, mut texts) = (Vec::new(), Vec::new());
            match (was, values) {
                (Was::AsToday | Was::NestedRating, _) => {}
                (_, Values::Tenths(all)) => ratings
                    .extend((0..all.len()).map(|row| all[row].filter(|_| end(row).is_none()))),
                (_, Values::Texts(all)) => {
                    texts.extend((0..all.len()).map(|row| was.text(&all[row], end(row))))
                }
                _ => {}
            }
            (ratings, texts)
        };
        let held = Vec::from_iter(self.0.iter().zip(written).map(restored));
        let values = held
            .iter()
            .zip(written)
            .map(|((ratings, texts), &today)| match today {
                _ if !ratings.is_empty() => Values::Tenths(ratings),
                _ if !texts.is_empty() => Values::Texts(texts),
                _ => today,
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
            (Self::Trace, Some(end)) => {
                Vec::from_iter(today.split(' ').take(end.placements)).join(" ")
            }
            (Self::Steps, Some(end)) => {
                let search = format!(
                    "[search] {}: no technique goes further, and a search finds these",
                    end.rest
                );
                Vec::from_iter(today.lines().take(end.steps).chain([&*search])).join("\n")
            }
            _ => "beyond".to_owned(),
        };
        let between = if reasoning.is_empty() || answer.is_empty() {
            ""
        } else {
            "\n\n"
        };
        [&reasoning, between, answer].concat()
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
        for step in board
            .steps()
            .ok()?
            .take_while(|step| step.technique() < first_nested)
        {
            steps += 1;
            if let Some(placed) = step.placement() {
                board.set(placed.cell, Some(placed.digit));
                placements += 1;
            }
        }
        let blanks = Cell::all()
            .zip(solution)
            .filter(|&(cell, _)| board.get(cell).is_none());
        let rest = Vec::from_iter(blanks.map(|(cell, digit)| format!("{cell}={digit}"))).join(", ");
        (!rest.is_empty()).then_some(Self {
            steps,
            placements,
            rest,
        })
    }
}
