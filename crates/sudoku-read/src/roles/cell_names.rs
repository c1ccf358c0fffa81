//! Columns that each hold a cell or a row of a board. They go by their names, not by their order.

use std::collections::BTreeMap;

use sudoku_sizes::Size;

use crate::text::lossy;

/// The fields of one board in reading order, and what they are called together.
#[derive(Clone)]
pub(crate) struct Run {
    pub(crate) name: String,
    pub(crate) fields: Vec<usize>,
}

impl Run {
    /// `pattern` is the fields' name with `#` for each number.
    fn new(pattern: &str, fields: impl IntoIterator<Item = usize>) -> Self {
        let words = pattern.split(['#', '_', ' ', '.', '[', ']', '(', ')', ',']);
        let is_stem =
            |word: &&str| !["", "r", "c", "x", "y", "row", "col", "column"].contains(word);
        let stem = Vec::from_iter(words.filter(is_stem)).join("_");
        let name = match pattern.split_once('#') {
            _ if !stem.is_empty() => stem,
            // A lone letter may be a name, as in x0 to x80.
            Some((start, "")) if !start.is_empty() => {
                start.trim_end_matches(['_', ' ', '.']).into()
            }
            _ => "cells".into(),
        };
        let fields = fields.into_iter().collect();
        Self { name, fields }
    }
}

/// Names that differ only in their numbers, such as `r2c1` or `cell_10`, in the order of those.
fn families(names: &[String]) -> impl Iterator<Item = (String, Vec<usize>)> {
    let mut families: BTreeMap<String, Vec<(Vec<u32>, usize)>> = BTreeMap::new();
    for (field, name) in names.iter().enumerate() {
        let (mut pattern, mut numbers) = (String::new(), Vec::new());
        let is_alike = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
        for part in name.as_bytes().chunk_by(is_alike).map(lossy) {
            let number = part.parse::<u32>().ok();
            pattern += if number.is_some() { "#" } else { &part };
            numbers.extend(number);
        }
        let before_last = pattern.rsplit('#').nth(1).unwrap_or_default();
        if let [.., column, row] = &mut numbers[..]
            && ["r", "row", "y"].contains(&before_last.trim_matches(['_', ' ', '.']))
        {
            std::mem::swap(column, row);
        }
        families.entry(pattern).or_default().push((numbers, field));
    }
    families.into_iter().filter_map(|(pattern, mut members)| {
        members.sort();
        // Equal names are values, or columns of something else.
        let differ = members.is_sorted_by(|a, b| a.0 < b.0);
        differ.then(|| (pattern, members.iter().map(|member| member.1).collect()))
    })
}

/// The boards that have a field for each cell.
pub(crate) fn runs(names: &[String], size: Size) -> Vec<Run> {
    let (side, all, mut runs) = (size.side(), size.cells(), Vec::new());
    for (pattern, fields) in families(if names.len() < all { &[] } else { names }) {
        // A part of a larger board must not pass for a board.
        if fields.len() == all || Size::ALL.iter().all(|size| size.cells() != fields.len()) {
            runs.extend(
                fields
                    .chunks_exact(all)
                    .map(|it| Run::new(&pattern, it.to_vec())),
            );
        }
    }
    // A letter may stand for the row or for the column, so these keep their order.
    let last = format!("{}{side}", char::from(b'a' + side as u8 - 1));
    for (first, names) in names.windows(all).enumerate() {
        let stem = names[0].strip_suffix("a1");
        let stem = stem.filter(|_| names[all - 1].strip_suffix(&last) == stem);
        runs.extend(stem.map(|stem| Run::new(stem, first..first + all)));
    }
    runs
}

/// Whether some names number the cells of a board of this size or a larger one.
pub(crate) fn names_cells(names: &[String], size: Size) -> bool {
    (Size::ALL.iter()).any(|&other| other.side() >= size.side() && !runs(names, other).is_empty())
}

/// The fields of a table in which a board's cells follow each other in reading order, and its rows
/// are one field. It is `None` where that changes nothing.
pub(crate) fn arrangement(names: &[String], size: Size) -> Option<Vec<Run>> {
    let mut runs = runs(names, size);
    for (pattern, fields) in families(names).filter(|it| it.1.len() == size.side()) {
        let stem = pattern.trim_end_matches(['#', '_', ' ']);
        if matches!(stem.rsplit(['_', ' ', '.']).next(), Some("r" | "row")) && !stem.contains('#') {
            runs.push(Run::new(stem, fields));
        }
    }
    let alone = |&field: &usize| vec![Run::new("", [field])];
    let mut places = Vec::from_iter((0..names.len()).map(|field| alone(&field)));
    for run in runs {
        run.fields.iter().for_each(|&field| places[field].clear());
        places[run.fields[0]] = match run.fields.len() == size.cells() {
            true => run.fields.iter().flat_map(alone).collect(),
            false => vec![run.clone()],
        };
    }
    Some(places.concat()).filter(|runs| runs.iter().map(|run| run.fields[0]).ne(0..names.len()))
}
