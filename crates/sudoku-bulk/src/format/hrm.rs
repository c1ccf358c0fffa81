//! The folder that the trainers of HRM and TinyRecursiveModels load.
//!
//! In their terms, a *group* holds *puzzles*, which hold *examples*. A row is a puzzle with one
//! example, and a group is a row with its transforms. Token 0 is padding, so cells are one higher.

use std::ops::Range;

use anyhow::{Result, ensure};
use sudoku_dataset::{Type, Values};
use sudoku_read::hrm::FILES;
use sudoku_support::count;

use super::encoder::{Block, Encoder};
use super::npy;

const MAX_ROWS: u64 = i32::MAX as u64;

/// The files of a split, in the order of the buffers and heads. The first split also brings the one file at the root.
pub(crate) fn paths(split: &str, is_first: bool) -> Vec<String> {
    let own = FILES.iter().map(|name| format!("{split}/{name}"));
    own.chain(is_first.then(|| "identifiers.json".to_owned()))
        .collect()
}

pub(crate) struct Hrm {
    side: usize,
    group_rows: u64,
}

impl Hrm {
    pub(crate) fn new(side: usize, group_rows: u64, rows: u64) -> Result<Self> {
        ensure!(
            rows <= MAX_ROWS,
            "--layout hrm has 32-bit indices, so a split can have {} at most",
            count::of(MAX_ROWS, "row")
        );
        Ok(Self { side, group_rows })
    }
}

impl Encoder for Hrm {
    fn buffers(&self) -> usize {
        5
    }

    fn heads(&self, rows: u64) -> Result<Block> {
        let groups = rows / self.group_rows;
        let boundaries = |count: u64| [npy::vector_header("<i4", count + 1), vec![0; 4]].concat();
        let (tokens, cells) = (self.side + 2, self.side * self.side);
        let metadata = format!(
            "{{\"pad_id\": 0, \"ignore_label_id\": 0, \"blank_identifier_id\": 0, \
             \"vocab_size\": {tokens}, \"seq_len\": {cells}, \"num_puzzle_identifiers\": 1, \
             \"total_groups\": {groups}, \"mean_puzzle_examples\": 1.0, \
             \"total_puzzles\": {rows}, \"sets\": [\"all\"]}}\n"
        );
        Ok(Block::of([
            npy::boards_header(rows, self.side),
            npy::boards_header(rows, self.side),
            npy::vector_header("<i4", rows),
            boundaries(rows),
            boundaries(groups),
            metadata.into_bytes(),
            b"[\"<blank>\"]\n".to_vec(),
        ]))
    }

    fn encode(&self, columns: &[Values<'_>], rows: Range<u64>, buffers: &mut [Vec<u8>]) {
        let [boards @ .., identifiers, puzzle_ends, group_ends] = buffers else {
            unreachable!("there are five buffers");
        };
        for (buffer, values) in boards.iter_mut().zip(columns) {
            let start = buffer.len();
            npy::push_values(buffer, values, Type::Board(self.side));
            buffer[start..].iter_mut().for_each(|cell| *cell += 1);
        }
        for end in rows.start + 1..=rows.end {
            identifiers.extend_from_slice(&0i32.to_le_bytes());
            puzzle_ends.extend_from_slice(&(end as i32).to_le_bytes());
            if end.is_multiple_of(self.group_rows) {
                group_ends.extend_from_slice(&(end as i32).to_le_bytes());
            }
        }
    }
}
