//! One puzzle: reading it, and the answers about it.

use anyhow::{Context, Error, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use sudoku_core::rating::Rating;
use sudoku_read::{FieldValue, size_of};
use sudoku_sizes::game::{Detail, Hint, RuledBoard, Step};
use sudoku_sizes::{BoardRef, Size};
use sudoku_support::spelling::option_with;

/// A puzzle's text, any stored solution, and the name of its size if that is known.
#[derive(Deserialize)]
pub struct Given(String, Option<String>, Option<String>);

impl Given {
    pub fn read(self) -> Result<RuledBoard> {
        let Self(text, solution, size) = self;
        let [text, solution] = [text, solution.unwrap_or_default()].map(FieldValue::Text);
        let size = match size {
            Some(name) => (name.parse::<Size>())
                .with_context(|| format!("invalid {}", option_with("size", &name)))?,
            None => size_of(&text, &solution).unwrap_or_else(|| nearest_size(&text.text())),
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
fn nearest_size(text: &str) -> Size {
    let is_cell = |mark: &char| matches!(mark, '0'..='9' | 'A'..='G' | '.' | '_');
    let cells = text.chars().filter(is_cell).count();
    let sizes = Size::ALL.iter().copied();
    (sizes.min_by_key(|size| size.cells().abs_diff(cells))).unwrap_or_default()
}

pub fn describe(puzzle: &RuledBoard) -> Value {
    let (rules, board) = (puzzle.rules(), puzzle.view());
    let sentences = format!("{}\n{}", rules.sentences(), rules.legend());
    json!({
        "size": puzzle.size().name(),
        "side": puzzle.size().side(),
        "puzzle": puzzle.to_string(),
        "clues": board.clue_count(),
        "fpuzzles": (!rules.is_classic()).then(|| board.to_fpuzzles()),
        "link": sudoku_dataset::link(board),
        "rules": Vec::from_iter(sentences.lines().filter(|line| !line.is_empty())),
        "marks": rules.words(),
        "inset": rules.svg_inset(),
    })
}

/// A clash tells more than that there is no solution.
pub fn refuse_clash(puzzle: &RuledBoard) -> Result<()> {
    match puzzle.view().clash() {
        Some(clash) => bail!(clash),
        None => Ok(()),
    }
}

pub fn solve(puzzle: &RuledBoard) -> Result<String> {
    refuse_clash(puzzle)?;
    Ok(puzzle.view().solve()?.to_string())
}

pub fn rate(puzzle: &RuledBoard) -> Result<Value> {
    solve(puzzle)?;
    let board = puzzle.view();
    let rated = board.for_rating().ok().map(|it| it.rate()).transpose()?;
    let rating = rated.map(|it| it.rating);
    Ok(json!({
        "rating": rating.and_then(Rating::tenths).map(|tenths| f64::from(tenths) / 10.0),
        "difficulty": rating.map(|it| it.tier().name()),
        "technique": rated.and_then(|it| Some(it.technique?.name())),
        "depth": board.depth(),
        "guesses": board.guesses(),
    }))
}

pub fn explain(puzzle: &RuledBoard) -> Result<Value> {
    refuse_clash(puzzle)?;
    Ok(puzzle.steps()?.map(told).collect())
}

/// A step's JSON, with its text.
pub fn told(step: Step) -> Value {
    let mut fields = json!(step);
    fields["text"] = Hint::Step(step).text(Detail::Move).into();
    fields
}

pub fn draw(puzzle: &RuledBoard, entries: Option<String>, width: f64) -> Result<String> {
    ensure!(width > 0.0, "the width must be above 0");
    let entries = entries.map(|text| FieldValue::Text(text).board(puzzle.size()));
    let entries = entries.transpose().map_err(Error::msg);
    let entries = entries.context("invalid entries")?.unwrap_or_default();
    Ok(puzzle.view().to_svg(&entries, width))
}
