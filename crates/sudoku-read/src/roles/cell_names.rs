//! Columns that each hold a cell or a row of a board. They go by their names, not by their order.

use std::collections::BTreeMap;

use sudoku_sizes::Size;

use crate::board::Shape;

/// The columns of one board in reading order, and what they are called together.
pub(crate) struct Run {
    pub(crate) name: String,
    pub(crate) columns: Vec<usize>,
}

/// Names that differ only in their numbers, such as `r2c1` or `cell_10`, in the order of those.
fn families(names: &[String]) -> BTreeMap<String, Vec<usize>> {
    let mut families: BTreeMap<String, Vec<(Vec<u32>, usize)>> = BTreeMap::new();
    for (column, name) in names.iter().enumerate() {
        let (mut pattern, mut numbers) = (String::new(), Vec::new());
        for run in name
            .as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        {
            let text = String::from_utf8_lossy(run);
            let number = text.parse::<u32>().ok().filter(|_| run[0].is_ascii_digit());
            pattern += if number.is_some() { "#" } else { &text };
            numbers.extend(number);
        }
        let before_last = pattern
            .rsplit('#')
            .nth(1)
            .unwrap_or_default()
            .trim_matches(['_', ' ', '.']);
        if let [.., column, row] = &mut numbers[..]
            && ["r", "row", "y"].contains(&before_last)
        {
            std::mem::swap(column, row);
        }
        if !numbers.is_empty() {
            families.entry(pattern).or_default().push((numbers, column));
        }
    }
    let in_order = |(pattern, mut members): (_, Vec<(Vec<u32>, _)>)| {
        members.sort();
        // Equal names are values, or columns of something else.
        if members.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            members.clear();
        }
        (
            pattern,
            members.into_iter().map(|(_, column)| column).collect(),
        )
    };
    families.into_iter().map(in_order).collect()
}

/// What the columns are called without the marks that number them.
fn stem(pattern: &str) -> String {
    let words = pattern
        .trim_end_matches([']', ')'])
        .split(['#', '_', ' ', '.', '[', ']', '(', ',']);
    let is_stem = |word: &&str| !["", "r", "c", "x", "y", "row", "col", "column"].contains(word);
    let stem = Vec::from_iter(words.filter(is_stem)).join("_");
    match (stem.is_empty(), pattern.split_once('#')) {
        // A lone letter may be a name, as in x0 to x80.
        (true, Some((start, ""))) if !start.is_empty() => {
            start.trim_end_matches(['_', ' ', '.']).into()
        }
        (true, _) => "cells".into(),
        _ => stem,
    }
}

/// The boards that have a column for each cell.
pub(crate) fn runs(names: &[String], shape: Shape) -> Vec<Run> {
    let (side, all) = (shape.side(), shape.cells());
    let mut runs = Vec::new();
    if names.len() < all {
        return runs;
    }
    for (pattern, columns) in families(names) {
        // A part of a larger board must not pass for a board.
        if columns.len() == all || Size::ALL.iter().all(|size| size.cells() != columns.len()) {
            let run = |columns: &[usize]| Run {
                name: stem(&pattern),
                columns: columns.to_vec(),
            };
            runs.extend(columns.chunks_exact(all).map(run));
        }
    }
    // A letter may stand for the row or for the column, so these keep their order.
    let last = format!("{}{side}", char::from(b'a' + side as u8 - 1));
    for (first, names) in names.windows(all).enumerate() {
        if let Some(start) = names[0]
            .strip_suffix("a1")
            .filter(|&start| names[all - 1].strip_suffix(&last) == Some(start))
        {
            let columns = (first..first + all).collect();
            runs.push(Run {
                name: stem(start),
                columns,
            });
        }
    }
    runs
}

/// Whether some names number the cells of a board of this size or a larger one.
pub(crate) fn names_cells(names: &[String], shape: Shape) -> bool {
    let mut sizes = Size::ALL.iter().filter(|size| size.side() >= shape.side());
    sizes.any(|&size| !runs(names, size.into()).is_empty())
}

/// The columns that each column of the table is made of, with its name if that is new, so that a
/// board's cells follow each other in reading order and its rows are one field. It is `None` where
/// that changes nothing.
pub(crate) fn arrangement(names: &[String], shape: Shape) -> Option<Vec<Run>> {
    let has_rows = |(pattern, columns): &(String, Vec<usize>)| {
        let last = pattern
            .trim_end_matches(['#', '_', ' '])
            .rsplit(['_', ' ', '.'])
            .next();
        columns.len() == shape.side()
            && matches!(last, Some("r" | "row"))
            && pattern.matches('#').count() == 1
    };
    let of_rows = |(pattern, columns): (String, _)| Run {
        name: stem(&pattern.replace('#', "##")),
        columns,
    };
    let mut runs = runs(names, shape);
    runs.extend(families(names).into_iter().filter(has_rows).map(of_rows));
    let mut run_of = vec![None; names.len()];
    for run in &runs {
        run.columns
            .iter()
            .for_each(|&column| run_of[column] = Some(run));
    }
    let alone = |&column: &usize| Run {
        name: String::new(),
        columns: vec![column],
    };
    let mut arranged = Vec::new();
    for (column, run) in run_of.into_iter().enumerate() {
        match run {
            None => arranged.push(alone(&column)),
            Some(run) if run.columns[0] != column => {}
            Some(run) if run.columns.len() == shape.cells() => {
                arranged.extend(run.columns.iter().map(alone))
            }
            Some(run) => arranged.push(Run {
                name: run.name.clone(),
                columns: run.columns.clone(),
            }),
        }
    }
    let is_same = arranged.iter().map(|run| run.columns[0]).eq(0..names.len());
    (!is_same).then_some(arranged)
}
