//! What options ask for, once they are read.

use std::ops::Range;
use std::path::PathBuf;

use sudoku_sizes::SplitBy;
use sudoku_support::spelling::option;

use super::layout::Layout;
use super::shard::Shard;
use crate::chat::Chat;
use crate::column::Column;
use crate::dataset::Dataset;
use crate::error::{Result, refuse};
use crate::recipe::Recipe;

/// A recipe, and which of its rows to take.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What the rows are.
    pub recipe: Recipe,
    /// Whether the recipe's seed was given, and isn't still to be drawn.
    pub has_seed: bool,
    /// The files whose boards the recipe is to exclude.
    pub exclude: Vec<PathBuf>,
    /// The files whose puzzles take the stream's place.
    pub from: Vec<PathBuf>,
    /// The column of those files that holds the puzzles, if it isn't to be guessed.
    pub column: Option<String>,
    /// The one split to take, if not all.
    pub only: Option<String>,
    /// The number of original rows, unless the splits' sizes give it.
    pub rows: Option<u64>,
    /// The number of the first.
    pub start: u64,
    /// The part of them to take, if not all.
    pub shard: Option<Shard>,
    /// The loader that they are for.
    pub layout: Option<Layout>,
    /// The list that the recipe's columns come from, if one was given.
    pub columns: Option<String>,
}

/// The rows that are taken of one split, or of a dataset without splits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Selection {
    /// The split's name.
    pub split: Option<String>,
    /// The rows, with their transforms.
    pub ids: Range<u64>,
    /// The original rows of all shards together.
    pub unsharded_rows: u64,
}

impl Selection {
    /// What a folder calls these rows.
    pub fn name(&self) -> &str {
        self.split.as_deref().unwrap_or("train")
    }
}

impl Options {
    /// The rows to take of each split.
    pub fn selections(&self) -> Result<Vec<Selection>> {
        let select = |(split, rows): (Option<&str>, u64)| {
            let mut ids = self.recipe.ids(split, self.start, rows)?;
            if let Some(shard) = self.shard {
                let Range { start, end } = shard.of(self.start..self.start + rows);
                ids = self.recipe.ids(split, start, end - start)?;
            }
            Ok(Selection {
                split: split.map(str::to_owned),
                ids,
                unsharded_rows: rows,
            })
        };
        let splits = (self.recipe.splits.iter()).map(|(name, rows)| (Some(name), rows));
        let (mut sizes, only) = (Vec::from_iter(splits), self.only.as_deref());
        if only.is_some() || sizes.is_empty() {
            let own = sizes.iter().find(|split| split.0 == only);
            sizes = vec![(only, self.rows.or(own.map(|it| it.1)).unwrap_or(0))];
        }
        sizes.into_iter().map(select).collect()
    }

    /// Refuses every shard of a run that asks for more rows than exist.
    pub fn open(&self, selection: &Selection) -> Result<Dataset> {
        let split = selection.split.as_deref();
        (self.recipe).open_for(split, self.start, selection.unsharded_rows)
    }

    /// The givens of a variant never come without its marks, since they would pass for a classic
    /// puzzle.
    pub(super) fn choose_columns(&self) -> Result<Vec<Column>> {
        let mut columns = self.named_columns()?;
        if self.recipe.rules.is_classic() {
            return Ok(columns);
        }
        if self.layout == Some(Layout::Verl) {
            // Its rewards are given only the first puzzle, the ground truth.
            let truth = columns.iter_mut().find(|column| **column == Column::PUZZLE);
            *truth.expect("the layout has it") = Column::FPUZZLES;
            columns.push(Column::FPUZZLES);
        }
        let has_marks = columns
            .iter()
            .any(|it| [Column::FPUZZLES, Column::LINK].contains(it));
        if !has_marks && columns.iter().any(|column| column.shows_clues()) {
            columns.push(Column::FPUZZLES);
        }
        Ok(columns)
    }

    fn named_columns(&self) -> Result<Vec<Column>> {
        let recipe = &self.recipe;
        let group = (recipe.augment.most() > 0).then_some(Column::GROUP);
        let family = recipe.has_families().then_some(Column::FAMILY);
        let usual = recipe.kind.usual_columns().iter().copied();
        let usual = usual.filter(|column| !recipe.is_spoiled() || !column.needs_solution());
        let fixed = self.layout.filter(|layout| layout.fixes_columns());
        match (fixed, &self.columns) {
            (Some(layout), Some(_)) => {
                let (name, [layout, columns]) = (layout.name(), ["layout", "columns"].map(option));
                refuse!("{layout} {name} has its own columns, so it cannot be used with {columns}")
            }
            (Some(layout), None) => Ok(layout.columns().map(|(_, column)| column).collect()),
            (None, Some(list)) => recipe.kind.parse_columns(list),
            (None, None) => Ok(usual.chain(group).chain(family).collect()),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let recipe = &self.recipe;
        let [n, split, only, borders] = ["n", "split", "only", "borders"].map(option);
        if self.only.is_none() && self.rows.is_some() && !recipe.splits.is_empty() {
            refuse!(
                "{n} cannot be used with {split}, which gives the sizes, unless {only} chooses one split"
            );
        } else if self.only.is_none() && recipe.splits.is_empty() && !recipe.borders.are_fixed() {
            refuse!("{borders} needs {only} to choose one split, or {split} to give their sizes");
        } else if recipe.split_by == SplitBy::Class && recipe.rule() != SplitBy::Class {
            let size = recipe.size;
            refuse!("{size} grids have too few classes to split by, so they split by grid");
        } else if self.layout == Some(Layout::Hrm) && !recipe.rules.is_classic() {
            refuse!("the layout hrm has no place for a variant's marks");
        } else if self.layout == Some(Layout::SudokuBench) && recipe.size.side() > 9 {
            refuse!("Sudoku-Bench's runner takes boards up to 9×9");
        } else if self.column.is_some() && !recipe.is_given {
            let [column, columns] = ["column", "columns"].map(option);
            refuse!(
                "{column} says where a source has its puzzles; {columns} chooses what to write"
            );
        }
        self.check_chat()
    }

    /// Refuses options that no column would show.
    fn check_chat(&self) -> Result<()> {
        let (chat, columns) = (&self.recipe.chat, &self.recipe.columns);
        let plain = Chat {
            blank: chat.blank,
            ..Chat::default()
        };
        let has_messages = columns.iter().any(|column| !column.roles(chat).is_empty());
        let has_texts = columns.contains(&Column::PROMPT) || columns.contains(&Column::COMPLETION);
        let [system, reasoning, tag] = ["system", "reasoning", "reasoning-tag"].map(option);
        if chat.system.is_some() && !has_messages && self.layout != Some(Layout::Chat) {
            refuse!("{system} needs the column messages, or the layout chat, trl or verl");
        } else if columns.contains(&Column::PROMPT_MESSAGES)
            && (chat.reasoning.is_some() || chat.reasoning_tag.is_some())
        {
            refuse!("this layout has no completion for {reasoning} and {tag}; the chat layout has");
        } else if chat.reasoning_tag.is_some() && chat.reasoning.is_none() {
            refuse!("{tag} needs {reasoning}, which gives what the tags hold");
        } else if *chat != plain && !has_texts && !has_messages {
            let [a, b, c] = ["drawing", "template", "reasoning"].map(option);
            refuse!("{a}, {b} and {c} need the column prompt or completion, as in the chat layout");
        }
        Ok(())
    }
}
