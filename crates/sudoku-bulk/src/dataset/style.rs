//! How puzzles are presented: their blank mark, and the layouts of well-known datasets.

use anyhow::Result;
use clap::{Args, ValueEnum};
use sudoku_program::args::blank_parser;

use super::columns::{Column, Length, Menu, Value};

/// The options that only puzzles have.
#[derive(Args, Clone, Copy, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct Style {
    /// Character for a blank [default: .]
    #[arg(long, value_name = "CHAR", value_parser = blank_parser())]
    blank: Option<u8>,

    /// Write exactly what the loaders of a well-known dataset expect
    #[arg(long, conflicts_with = "columns")]
    pub(super) layout: Option<Layout>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Layout {
    /// quizzes,solutions with 0 for blanks
    Kaggle,
    /// source,question,answer,rating as in Sudoku-Extreme; the rating is our `guesses`
    Extreme,
    /// The folder of arrays that the HRM and TinyRecursiveModels trainers load
    Hrm,
}

const SOURCE: Column = Column {
    name: "source",
    about: "what made the row",
    value: Value::Text(Length::AtMost(11), |_, _, text| {
        text.push_str("sudoku-bulk")
    }),
};

impl Style {
    pub(super) fn blank(self) -> Result<u8> {
        let (usual, allowed): (u8, &[u8]) = match self.layout {
            None => return Ok(self.blank.unwrap_or(b'.')),
            Some(Layout::Kaggle) => (b'0', b"0"),
            Some(Layout::Extreme | Layout::Hrm) => (b'.', b".0"),
        };
        let blank = self.blank.unwrap_or(usual);
        anyhow::ensure!(
            allowed.contains(&blank),
            "the loaders of this layout can't read --blank {}",
            char::from(blank)
        );
        Ok(blank)
    }

    /// The option that a manifest records, unless it is the default.
    pub(super) fn blank_option(self) -> Option<String> {
        let usual = Self {
            blank: None,
            ..self
        }
        .blank()
        .ok();
        let blank = self.blank.filter(|&blank| Some(blank) != usual)?;
        Some(char::from(blank).to_string())
    }
}

impl Layout {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Kaggle => "kaggle",
            Self::Extreme => "extreme",
            Self::Hrm => "hrm",
        }
    }

    /// The layout's columns, under the menu's names.
    pub(super) fn columns(self, menu: &Menu) -> Result<Vec<Column>> {
        Ok(match self {
            Self::Kaggle | Self::Hrm => menu.choose("puzzle,solution")?,
            Self::Extreme => [vec![SOURCE], menu.choose("puzzle,solution,guesses")?].concat(),
        })
    }

    /// What the layout calls those columns.
    pub(super) fn headings(self) -> &'static [&'static str] {
        match self {
            Self::Kaggle => &["quizzes", "solutions"],
            Self::Extreme => &["source", "question", "answer", "rating"],
            Self::Hrm => &["inputs", "labels"],
        }
    }
}
