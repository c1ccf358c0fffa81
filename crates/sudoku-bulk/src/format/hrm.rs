//! The folder that the trainers of HRM and TinyRecursiveModels load.
//!
//! In their terms, a *group* holds *puzzles*, which hold *examples*. A row is a puzzle with one
//! example, and a group is a row with its transforms. Token 0 is padding, so cells are one higher.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use sudoku_read::hrm::{GROUP_INDICES, INPUTS, LABELS};
use sudoku_support::count;

use super::{Encoder, Table, npy};
use crate::dataset::Rows;
use crate::dataset::columns::GetBoard;

pub(crate) const DEFAULT_SPLIT: &str = "train";

/// A split's files, in the order of the lanes and heads.
const FILES: [&str; 6] = [
    INPUTS,
    LABELS,
    "all__puzzle_identifiers.npy",
    "all__puzzle_indices.npy",
    GROUP_INDICES,
    "dataset.json",
];
const MAX_ROWS: u64 = i32::MAX as u64;

/// The files of a split. The first split also brings the one file at the root.
pub(crate) fn paths(split: &str, is_first: bool) -> Vec<String> {
    let own = FILES.iter().map(|name| format!("{split}/{name}"));
    own.chain(is_first.then(|| "identifiers.json".to_owned()))
        .collect()
}

pub(crate) struct Hrm {
    boards: Vec<GetBoard>,
    group_rows: u64,
}

impl Hrm {
    pub(crate) fn new<'a>(
        table: &Table,
        group_rows: u64,
        mut splits: impl Iterator<Item = &'a Range<u64>>,
    ) -> Result<Self> {
        ensure!(
            splits.all(|ids| ids.end - ids.start <= MAX_ROWS),
            "--layout hrm has 32-bit indices, so a split can have {} at most",
            count::of(MAX_ROWS, "row")
        );
        let boards: Option<_> = table.columns.iter().map(|column| column.board()).collect();
        Ok(Self {
            boards: boards.context("--layout hrm holds boards only")?,
            group_rows,
        })
    }
}

impl Encoder for Hrm {
    fn lanes(&self) -> usize {
        5
    }

    fn heads(&self, rows: u64) -> Result<Vec<Vec<u8>>> {
        let groups = rows / self.group_rows;
        let boundaries = |count: u64| [npy::vector_header("<i4", count + 1), vec![0; 4]].concat();
        let metadata = format!(
            "{{\"pad_id\": 0, \"ignore_label_id\": 0, \"blank_identifier_id\": 0, \
             \"vocab_size\": 11, \"seq_len\": 81, \"num_puzzle_identifiers\": 1, \
             \"total_groups\": {groups}, \"mean_puzzle_examples\": 1.0, \
             \"total_puzzles\": {rows}, \"sets\": [\"all\"]}}\n"
        );
        Ok(vec![
            npy::boards_header(rows),
            npy::boards_header(rows),
            npy::vector_header("<i4", rows),
            boundaries(rows),
            boundaries(groups),
            metadata.into_bytes(),
            b"[\"<blank>\"]\n".to_vec(),
        ])
    }

    fn encode(&self, rows: &Rows, rows_before: u64, lanes: &mut [Vec<u8>]) {
        let [boards @ .., identifiers, puzzle_ends, group_ends] = lanes else {
            unreachable!("there are five lanes");
        };
        for (lane, &board) in boards.iter_mut().zip(&self.boards) {
            let start = lane.len();
            npy::push_boards(lane, rows, board);
            lane[start..].iter_mut().for_each(|cell| *cell += 1);
        }
        for row in rows.indices() {
            let end = rows_before + row as u64 + 1;
            identifiers.extend_from_slice(&0i32.to_le_bytes());
            puzzle_ends.extend_from_slice(&(end as i32).to_le_bytes());
            if end.is_multiple_of(self.group_rows) {
                group_ends.extend_from_slice(&(end as i32).to_le_bytes());
            }
        }
    }
}
