//! NumPy's array file, version 1.0: a header, then the elements in row order.

use std::ops::Range;

use anyhow::Result;
use sudoku_dataset::{Length, Type, Values};

use super::encoder::{Block, Encoder};

const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
/// The header is padded so that the elements start at a multiple of this.
const ALIGNMENT: usize = 64;

/// The header of `length` values of NumPy's type `dtype`, such as `<i4`.
pub(super) fn vector_header(dtype: &str, length: u64) -> Vec<u8> {
    header(dtype, &format!("({length},)"))
}

/// The header of `rows` boards with a byte for each cell.
pub(super) fn boards_header(rows: u64, side: usize) -> Vec<u8> {
    header("|u1", &format!("({rows}, {})", side * side))
}

fn header(dtype: &str, shape: &str) -> Vec<u8> {
    let fields = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {shape}, }}");
    let prefix = MAGIC_AND_VERSION.len() + size_of::<u16>();
    let total = (prefix + fields.len() + 1).next_multiple_of(ALIGNMENT);
    let length = (total - prefix) as u16;
    let mut header = [MAGIC_AND_VERSION, &length.to_le_bytes(), fields.as_bytes()].concat();
    header.resize(total - 1, b' ');
    header.push(b'\n');
    header
}

/// Appends a column's values as NumPy stores them.
pub(super) fn push_values(out: &mut Vec<u8>, values: &Values<'_>, stored_as: Type) {
    let width = match stored_as {
        Type::Integer(width) => width as usize,
        Type::Text(Length::AtMost(length)) => length,
        _ => 0,
    };
    match *values {
        Values::Boards(boards) => boards.for_each(|board| out.extend_from_slice(board)),
        Values::Integers(numbers) if width == 8 => {
            out.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        }
        Values::Integers(numbers) => {
            for number in numbers {
                out.extend_from_slice(&number.to_le_bytes());
                out.truncate(out.len() + width - 8);
            }
        }
        Values::Tenths(numbers) => {
            let number = |tenths: &Option<u8>| tenths.map_or(f64::NAN, |t| f64::from(t) / 10.0);
            out.extend(numbers.iter().map(number).flat_map(f64::to_le_bytes));
        }
        Values::Texts(texts) => {
            for text in texts {
                assert!(text.len() <= width, "{text:?} is too long for its column");
                let padded = text.chars().chain(std::iter::repeat('\0')).take(width);
                out.extend(padded.flat_map(|character| u32::from(character).to_le_bytes()));
            }
        }
        _ => unreachable!("sudoku-dataset has a new kind of values"),
    }
}

/// One column of boards with this side.
pub(super) struct Npy(pub(super) usize);

impl Encoder for Npy {
    fn heads(&self, rows: u64) -> Result<Block> {
        Ok(Block::of([boards_header(rows, self.0)]))
    }

    fn encode(&self, columns: &[Values<'_>], _rows: Range<u64>, buffers: &mut [Vec<u8>]) {
        push_values(&mut buffers[0], &columns[0], Type::Board(self.0));
    }
}
