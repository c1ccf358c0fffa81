//! The answers about one puzzle.

use anyhow::{Context, Error, Result, bail, ensure};
use serde_json::{Value, json};
use sudoku_core::rating::Rating;
use sudoku_read::FieldValue;
use sudoku_sizes::game::{Detail, Hint, RuledBoard, Step};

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
