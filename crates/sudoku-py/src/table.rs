//! Tables from Python, as the records that their files would have.

use std::collections::HashMap;

use anyhow::{Result, anyhow};
use sudoku_judge::score::Records;
use sudoku_read::{FieldValue, Options, ReadError, Record};

use crate::boards::{Fields, record_of};

/// Boards, their stored solutions if any, and other columns by name.
pub type Table = (Fields, Fields, HashMap<String, Vec<String>>);

/// Errors call the table `name`.
pub fn records(
    (Fields(boards), Fields(solutions), columns): Table,
    name: String,
    options: &Options,
) -> Records {
    let mut groups = columns.get("group").cloned().into_iter().flatten();
    let column = |name| columns.get(name).cloned().unwrap_or_default().into_iter();
    let mut kept = Vec::from_iter(options.keep.iter().map(column));
    while kept.pop_if(|column| column.len() == 0).is_some() {}
    let (size, mut solutions) = (options.size, solutions.into_iter());
    Box::new(
        (1..)
            .zip(boards)
            .map(move |(line, board)| {
                let (group, solution) = (groups.next(), solutions.next());
                let kept = (kept.iter_mut().map(|it| it.next().map(FieldValue::Text))).collect();
                let damaged = |cause: String| ReadError::damaged(&name, line, cause);
                let cells = |it: FieldValue| it.board(size).map_err(damaged);
                let is_given =
                    |it: &FieldValue| !matches!(it, FieldValue::Text(text) if text.is_empty());
                let solution = solution.filter(is_given).map(cells).transpose()?;
                // Zeros stand for no solution, as `solve` and `read` give them.
                let solution = solution.filter(|cells| cells.iter().any(|&cell| cell != 0));
                let record = record_of(&board, size, line).map_err(damaged)?;
                Ok(Record {
                    solution: solution.or(record.solution),
                    group,
                    kept,
                    ..record
                })
            })
            .fuse(),
    )
}

/// Likewise, but a damaged solution is none, and a damaged board an error that counts rows from 0.
pub fn sound_records(mut table: Table, options: &Options) -> Result<Records> {
    let (Fields(boards), Fields(solutions), _) = &mut table;
    let mut variants = HashMap::new();
    for (row, board) in (0..).zip(boards) {
        let record = record_of(board, options.size, row + 1);
        let record = record.map_err(|cause| anyhow!("row {row}: {cause}"))?;
        variants.extend(record.rules.map(|rules| (record.line, rules)));
        *board = FieldValue::Numbers(record.puzzle);
    }
    for solution in solutions {
        let cells = solution.board(options.size);
        *solution = cells.map_or(FieldValue::Text(String::new()), FieldValue::Numbers);
    }
    let records = records(table, String::new(), options);
    if variants.is_empty() {
        return Ok(records);
    }
    Ok(Box::new(
        records
            .map(move |record| {
                record.map(|record| Record {
                    rules: variants.remove(&record.line),
                    ..record
                })
            })
            .fuse(),
    ))
}
