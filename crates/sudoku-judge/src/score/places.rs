//! A record as a row to score.

use std::mem;
use std::ops::Range;

use sudoku_read::{FieldValue, Record};
use sudoku_sizes::Size;

use super::row::Row;

/// Places among a record's kept values. Of several, the first with a value counts.
#[derive(Clone)]
pub(super) struct Places {
    pub(super) size: Size,
    pub(super) id: Range<usize>,
    pub(super) group: Range<usize>,
    pub(super) family: Range<usize>,
    pub(super) label: Range<usize>,
    pub(super) answer: Range<usize>,
    pub(super) solution: Range<usize>,
}

impl Places {
    #[inline]
    pub(super) fn add_row(&self, record: &mut Record, number: u64, rows: &mut Vec<Row>) {
        let mut take = |places: &Range<usize>| {
            let kept = record.kept.iter_mut().take(places.end).skip(places.start);
            kept.filter(|value| value.is_some()).find_map(Option::take)
        };
        let at = rows.len();
        rows.resize_with(at + 1, Row::default);
        let row = &mut rows[at];
        row.number = number;
        row.id = take(&self.id).map(text);
        row.group = take(&self.group).map(text);
        row.family = take(&self.family).map(text);
        row.label = take(&self.label).map(text);
        if self.answer.is_empty() {
            row.solution = record.solution.take();
        } else {
            let nothing = FieldValue::Text(String::new());
            row.answers.push(take(&self.answer).unwrap_or(nothing));
            row.solution = take(&self.solution).and_then(|it| it.board(self.size).ok());
        }
        row.puzzle = mem::take(&mut record.puzzle);
        row.rules = record.rules.take();
    }
}

#[inline(always)]
pub(super) fn text(value: FieldValue) -> String {
    match value {
        FieldValue::Text(text) if text.trim_ascii().len() == text.len() => text,
        other => other.text().trim().to_owned(),
    }
}
