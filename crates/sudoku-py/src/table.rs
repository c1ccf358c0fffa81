//! Tables from Python, as the records that their files would have.

use std::collections::HashMap;

use anyhow::{Result, anyhow};
use sudoku_judge::score::Records;
use sudoku_read::{FieldValue, Options, ReadError, Record};

use crate::boards::Fields;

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
    Box::new((1..).zip(boards).map(move |(line, board)| {
        let (group, solution) = (groups.next(), solutions.next());
        let kept = (kept.iter_mut().map(|it| it.next().map(FieldValue::Text))).collect();
        let cells = |it: FieldValue| {
            it.board(size)
                .map_err(|it| ReadError::damaged(&name, line, it))
        };
        let is_given = |it: &FieldValue| !matches!(it, FieldValue::Text(text) if text.is_empty());
        let solution = solution.filter(is_given).map(cells).transpose()?;
        Ok(Record {
            // Zeros stand for no solution, as `solve` and `read` give them.
            solution: solution.filter(|cells| cells.iter().any(|&cell| cell != 0)),
            group,
            kept,
            ..Record::bare(cells(board)?, line)
        })
    }))
}

/// Likewise, but a damaged solution is none, and a damaged board an error that counts rows from 0.
pub fn sound_records(mut table: Table, options: &Options) -> Result<Records> {
    let (Fields(boards), Fields(solutions), _) = &mut table;
    for (row, board) in boards.iter_mut().enumerate() {
        let cells = board.board(options.size);
        *board = FieldValue::Numbers(cells.map_err(|cause| anyhow!("row {row}: {cause}"))?);
    }
    for solution in solutions {
        let cells = solution.board(options.size);
        *solution = cells.map_or(FieldValue::Text(String::new()), FieldValue::Numbers);
    }
    Ok(records(table, String::new(), options))
}
