//! Text with holes for what a transform changes.

use anyhow::{Context, Result};
use sudoku_dataset::Column;
use sudoku_sizes::Board;

use super::boards::is_mask;
use super::change::Change;
use super::redone::Redone;
use super::spelling::Spelling;
use super::whole::Whole;

pub(super) type Escape = fn(&[u8]) -> Vec<u8>;

pub(super) fn verbatim(text: &[u8]) -> Vec<u8> {
    text.to_vec()
}

#[derive(Default)]
pub(super) struct Stencil<'a> {
    /// The text without its holes.
    pub(super) text: Vec<u8>,
    /// Each hole, by its place in `text`.
    holes: Vec<(usize, Hole<'a>)>,
}

#[allow(clippy::large_enum_variant, reason = "nearly all are boards")]
enum Hole<'a> {
    Board(Board, Spelling<'a>),
    /// With the escapes of the texts around it, from the inside out.
    Text(Text, Vec<Escape>),
}

/// What is written anew for each copy.
pub(super) enum Text {
    Column(Column),
    Whole(Box<Whole>),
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
        (self.holes).push((self.text.len(), Hole::Board(board, spelling)));
    }

    pub(super) fn push_text(&mut self, text: Text, escape: Escape) {
        (self.holes).push((self.text.len(), Hole::Text(text, vec![escape])));
    }

    #[inline(always)]
    pub(super) fn quoted_if(&mut self, is_quoted: bool, push: impl FnOnce(&mut Self)) {
        self.text.extend(is_quoted.then_some(b'"'));
        push(self);
        self.text.extend(is_quoted.then_some(b'"'));
    }

    /// Appends `inner`, whose text has to be escaped here.
    pub(super) fn push_escaped(&mut self, inner: Stencil<'_>, escape: Escape) {
        let mut written = 0;
        for (at, hole) in inner.holes {
            self.text.extend(escape(&inner.text[written..at]));
            let hole = match hole {
                Hole::Board(board, spelling) => Hole::Board(board, spelling.escaped(escape)),
                Hole::Text(text, escapes) => Hole::Text(text, [escapes, vec![escape]].concat()),
            };
            self.holes.push((self.text.len(), hole));
            written = at;
        }
        self.text.extend(escape(&inner.text[written..]));
    }

    pub(super) fn has_holes(&self) -> bool {
        !self.holes.is_empty()
    }

    pub(super) fn shows(&self, cells: &[u8]) -> bool {
        let mut holes = self.holes.iter();
        holes.any(|(_, hole)| match hole {
            Hole::Board(board, _) => board.cells() == cells,
            Hole::Text(text, _) => matches!(text, Text::Whole(whole) if whole.shows(cells)),
        })
    }

    pub(super) fn shows_marks(&self) -> bool {
        (self.holes.iter()).any(|(_, hole)| matches!(hole, Hole::Text(Text::Whole(_), _)))
    }

    /// Writes one copy of the record.
    pub(super) fn write(&self, redone: &Redone, by: &Change, out: &mut Vec<u8>) -> Result<()> {
        let mut written = 0;
        for (at, hole) in &self.holes {
            out.extend_from_slice(&self.text[written..*at]);
            match hole {
                Hole::Board(mask, spelling) if is_mask(mask.cells(), redone.puzzle.cells()) => {
                    let ones = Vec::from_iter(by.apply(mask).cells().iter().map(|&it| it.min(1)));
                    spelling.write(&ones, out);
                }
                Hole::Board(board, spelling) => spelling.write(by.apply(board).cells(), out),
                Hole::Text(text, escapes) => {
                    let value = match text {
                        Text::Whole(whole) => whole.for_copy(by),
                        Text::Column(column) => {
                            redone.for_copy(*column, by).with_context(|| {
                                format!("the {} of a copy is past the limit of work", column.name())
                            })?
                        }
                    };
                    let escaped = |text: Vec<u8>, escape: &Escape| escape(&text);
                    out.extend(escapes.iter().fold(value.into(), escaped));
                }
            }
            written = *at;
        }
        out.extend_from_slice(&self.text[written..]);
        Ok(())
    }
}
