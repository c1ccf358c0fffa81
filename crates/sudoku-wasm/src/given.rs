//! Reading the one puzzle in a text.

use anyhow::{Context, Error, Result, bail};
use serde::Deserialize;
use sudoku_read::{FieldValue, find_boards, size_of};
use sudoku_sizes::game::RuledBoard;
use sudoku_sizes::{BoardRef, Size};
use sudoku_support::spelling::option_with;

/// A puzzle's text, any stored solution, and the name of its size if that is known.
#[derive(Deserialize)]
pub struct Given(String, Option<String>, Option<String>);

impl Given {
    pub fn read(self) -> Result<RuledBoard> {
        let Self(text, solution, size) = self;
        let [text, solution] = [text, solution.unwrap_or_default()].map(FieldValue::Text);
        // Its fault says more than that the text has no size.
        text.fpuzzle().transpose().map_err(Error::msg)?;
        let size = match size {
            Some(name) => (name.parse::<Size>())
                .with_context(|| format!("invalid {}", option_with("size", &name)))?,
            None => size_of(&text, &solution).map_or_else(|| meant_size(&text.text()), Ok)?,
        };
        Ok(
            match text.fpuzzle_of_size(size).transpose().map_err(Error::msg)? {
                Some(read) => BoardRef::new(&read.rules, read.clues.cells()).into(),
                None => text.board(size).map_err(Error::msg)?.to_board(size).into(),
            },
        )
    }
}

/// The size that a damaged board was probably meant to have, so that its error fits.
fn meant_size(text: &str) -> Result<Size> {
    let sizes = || Size::ALL.iter().copied();
    if sizes().any(|size| find_boards(text, size).len() > 1) {
        bail!("the text holds several puzzles; give one");
    }
    let is_cell = |mark: &char| matches!(mark, '0'..='9' | 'A'..='G' | '.' | '_');
    let cells = text.chars().filter(is_cell).count();
    // Other blanks can't be told from borders and words, so that count may be far too low.
    let highest = text.chars().filter_map(|mark| mark.to_digit(10)).max();
    let may_be = |size: &Size| size.cells() == cells || highest <= Some(size.side() as u32);
    // A grid of pencil marks has a number for each cell.
    let numbers = text.split(|mark: char| !mark.is_ascii_digit());
    let numbers = numbers.filter(|it| !it.is_empty()).count();
    let distance = |size: &Size| (size.cells() != numbers, size.cells().abs_diff(cells));
    let nearest = sizes().filter(may_be).min_by_key(distance);
    Ok(nearest.unwrap_or_default())
}
