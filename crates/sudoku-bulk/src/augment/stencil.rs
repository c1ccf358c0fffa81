//! Text with holes for boards.

use sudoku_sizes::{Board, Transform};

use super::spelling::Spelling;

#[derive(Default)]
pub(super) struct Stencil<'a> {
    /// The text without its boards.
    pub(super) text: Vec<u8>,
    /// Each board, by its place in `text`.
    holes: Vec<(usize, Board, Spelling<'a>)>,
}

impl<'a> Stencil<'a> {
    /// With room for a usual record, since growing would cost more than filling.
    pub(super) fn for_a_line() -> Self {
        Self {
            text: Vec::with_capacity(128),
            holes: Vec::with_capacity(2),
        }
    }

    #[inline(always)]
    pub(super) fn push_board(&mut self, board: Board, spelling: Spelling<'a>) {
        self.holes.push((self.text.len(), board, spelling));
    }

    /// Appends `inner`, whose text has to be escaped here.
    pub(super) fn push_escaped(&mut self, inner: Stencil<'_>, escape: impl Fn(&[u8]) -> Vec<u8>) {
        let mut written = 0;
        for (at, board, spelling) in inner.holes {
            self.text.extend(escape(&inner.text[written..at]));
            self.push_board(board, spelling.escaped(&escape));
            written = at;
        }
        self.text.extend(escape(&inner.text[written..]));
    }

    pub(super) fn boards(&self) -> impl Iterator<Item = &Board> {
        self.holes.iter().map(|(_, board, _)| board)
    }

    pub(super) fn write(&self, transform: &Transform, out: &mut Vec<u8>) {
        let mut written = 0;
        for (at, board, spelling) in &self.holes {
            out.extend_from_slice(&self.text[written..*at]);
            spelling.write(transform.apply(board).cells(), out);
            written = *at;
        }
        out.extend_from_slice(&self.text[written..]);
    }
}
