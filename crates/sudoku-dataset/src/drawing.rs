//! Boards as text.

use sudoku_sizes::{Board, Rules, Size};

/// A way to write a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Drawing {
    /// All cells on one line.
    Line,
    /// A line for each row, with spaces between the cells.
    #[default]
    Rows,
    /// With box lines.
    Pretty,
    /// An array of rows that are arrays of numbers, with 0 for a blank.
    Json,
}

impl Drawing {
    /// Every way.
    pub const ALL: &[Self] = &[Self::Line, Self::Rows, Self::Pretty, Self::Json];

    /// Its name in `--drawing`.
    pub fn name(self) -> &'static str {
        ["line", "rows", "pretty", "json"][self as usize]
    }

    /// This way, unless its lines would show boxes that such boards don't have.
    #[must_use]
    pub fn for_rules(self, rules: &Rules) -> Self {
        match self {
            Self::Pretty if rules.has_regions() => Self::Rows,
            _ => self,
        }
    }

    /// Appends a board of any size as the `sudoku` program prints it.
    #[inline(always)]
    pub fn write(self, size: Size, board: &[u8], text: &mut Vec<u8>) {
        match self {
            Self::Line => {
                push_marks(board, b'.', text);
                text.push(b'\n');
            }
            Self::Rows => write_rows(size, board, text),
            Self::Pretty => write_pretty(size, board, text),
            Self::Json => write_json(size, board, text),
        }
    }
}

/// Appends a character for each cell.
#[inline(always)]
pub fn push_marks(board: &[u8], blank: u8, text: &mut Vec<u8>) {
    #[inline(always)]
    fn push(board: &[u8], blank: u8, text: &mut Vec<u8>) {
        let start = text.len();
        text.extend_from_slice(board);
        put_marks(board, blank, &mut text[start..]);
    }
    // With a known length, the loops unroll and nothing is called.
    match <&[u8; 81]>::try_from(board) {
        Ok(classic) => push(classic, blank, text),
        Err(_) => push(board, blank, text),
    }
}

/// Overwrites the start of `text` with a character for each cell, of which there are at least 16.
#[inline(always)]
pub fn put_marks(board: &[u8], blank: u8, text: &mut [u8]) {
    // Neither a closure nor `map`, which some builds leave as a call. That halves the speed of grids.
    #[inline(always)]
    fn marks(cells: &[u8; 16], blank: u8, has_letters: bool) -> [u8; 16] {
        let mut marks = *cells;
        for mark in &mut marks {
            *mark = match *mark {
                cell if has_letters => Board::symbol(cell, blank),
                0 => blank,
                cell => b'0' | cell,
            };
        }
        marks
    }
    // Left to cut the board into vectors itself, the compiler does the last cells one by one.
    let (text, has_letters) = (&mut text[..board.len()], board.len() > 81);
    for (text, cells) in text.as_chunks_mut().0.iter_mut().zip(board.as_chunks().0) {
        *text = marks(cells, blank, has_letters);
    }
    if let (Some(text), Some(cells)) = (text.last_chunk_mut(), board.last_chunk()) {
        *text = marks(cells, blank, has_letters);
    }
}

/// Appends the cells as numbers, with commas between them.
#[inline(always)]
pub fn push_numbers(cells: &[u8], text: &mut Vec<u8>) {
    if let Ok(classic) = <&[u8; 81]>::try_from(cells) {
        let mut fields = [[0; 2]; 81];
        for (field, &cell) in fields.iter_mut().zip(classic) {
            *field = (u16::from_le_bytes(*b"0,") | u16::from(cell)).to_le_bytes();
        }
        text.extend_from_slice(fields.as_flattened());
    } else {
        text.reserve(3 * cells.len());
        for &cell in cells {
            text.extend((cell > 9).then_some(b'1'));
            text.extend_from_slice(&[b'0' + cell % 10, b',']);
        }
    }
    text.pop();
}

fn push_spaced(cells: &[u8], text: &mut Vec<u8>) {
    let spaced = |&cell: &u8| [Board::symbol(cell, b'.'), b' '];
    text.extend(cells.iter().flat_map(spaced));
}

fn write_rows(size: Size, board: &[u8], text: &mut Vec<u8>) {
    for row in board.chunks(size.side()) {
        push_spaced(row, text);
        text.push(b'\n');
    }
}

fn write_pretty(size: Size, board: &[u8], text: &mut Vec<u8>) {
    let side = size.side();
    let (box_rows, box_columns) = (size.box_rows(), size.box_columns());
    let border = |[left, between, right]: [&str; 3], text: &mut Vec<u8>| {
        const LINE: &str = "─────────";
        for stack in 0..box_rows {
            text.extend_from_slice(if stack == 0 { left } else { between }.as_bytes());
            text.extend_from_slice(&LINE.as_bytes()[..'─'.len_utf8() * (2 * box_columns + 1)]);
        }
        text.extend_from_slice(right.as_bytes());
    };
    for (number, row) in board.chunks(side).enumerate() {
        match number {
            0 => border(["┌", "┬", "┐\n"], text),
            _ if number % box_rows == 0 => border(["├", "┼", "┤\n"], text),
            _ => {}
        }
        for in_box in row.chunks(box_columns) {
            text.extend_from_slice("│ ".as_bytes());
            push_spaced(in_box, text);
        }
        text.extend_from_slice("│\n".as_bytes());
    }
    border(["└", "┴", "┘\n"], text);
}

fn write_json(size: Size, board: &[u8], text: &mut Vec<u8>) {
    text.push(b'[');
    for row in board.chunks(size.side()) {
        text.push(b'[');
        push_numbers(row, text);
        text.extend_from_slice(b"],");
    }
    text.pop();
    text.push(b']');
}
