//! Gives each row all its samples, which may stand anywhere in the second file.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use sudoku_read::{FieldValue, Prediction};
use sudoku_support::count;

use super::pairing::{differing_lengths, in_order, is_empty, key};
use super::row::Row;

/// Predictions find their rows by id, or else by the puzzle that they show.
pub(super) fn gather(mut rows: Vec<Row>, all: Vec<Prediction>, is_by_id: bool) -> Result<Vec<Row>> {
    let lengths = differing_lengths(rows.len() as u64, all.len() as u64);
    let mut places: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (at, row) in rows.iter().enumerate() {
        let name = match (is_by_id, key(&row.id)) {
            (false, _) => &row.puzzle[..],
            (true, Some(id)) => id.as_bytes(),
            (true, None) => bail!("row {} of the dataset has no id{}", at + 1, in_order()),
        };
        places.entry(name).or_default().push(at);
    }
    let mut samples = vec![Vec::new(); rows.len()];
    let (mut lost, mut in_doubt) = (0, Vec::new());
    for prediction in all {
        if is_empty(&prediction) {
            lost += 1;
            continue;
        }
        let (line, shown) = (prediction.line, prediction.puzzle.as_deref());
        let name = match is_by_id {
            true => key(&prediction.id).map(str::as_bytes),
            false => shown.map(|puzzle| &puzzle[..]),
        };
        let named = name
            .and_then(|name| places.get(name))
            .map_or(&[][..], Vec::as_slice);
        let fits = |at: &&usize| shown.is_none_or(|own| own.keeps(&rows[**at].puzzle));
        let Some(&at) = named
            .iter()
            .filter(fits)
            .min_by_key(|&&at| samples[at].len())
        else {
            let hint = if is_by_id { in_order() } else { String::new() };
            bail!("{lengths}, and the one on line {line} is for none of the rows{hint}");
        };
        if shown.is_none() && !samples[at].is_empty() {
            in_doubt.extend(
                named
                    .iter()
                    .any(|&it| rows[it].puzzle != rows[at].puzzle)
                    .then_some(line),
            );
        }
        samples[at].push(prediction.value);
    }
    if let Some(line) = in_doubt.first() {
        bail!("{lengths}, and the one on line {line} has an id that several puzzles share");
    }
    // Each damaged line stands for a sample that a row lacks, first in the rows that have none.
    let most = samples.iter().map(Vec::len).max().unwrap_or(0);
    for wanted in [1, most] {
        for own in &mut samples {
            let added = wanted.saturating_sub(own.len()).min(lost);
            own.resize(own.len() + added, FieldValue::Text(String::new()));
            lost -= added;
        }
    }
    for ((row, own), number) in rows.iter_mut().zip(samples).zip(1..) {
        ensure!(
            !own.is_empty(),
            "no prediction is for row {} of the dataset",
            count::grouped(number)
        );
        row.set_answers(own);
    }
    Ok(rows)
}
