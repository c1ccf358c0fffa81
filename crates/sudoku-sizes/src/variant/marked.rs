//! All marks of one board.

use alloc::borrow::Cow;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use super::geometry::{Setting, names};
use super::mark::{Form, Mark};
use super::shape::Shape;
use crate::{Board, Size};

/// A board's marks in ascending order, without repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Marked(pub(crate) Vec<Mark>);

/// What the marks' demands apply to.
pub(crate) fn parts_of(marks: &[Mark], size: Size) -> impl Iterator<Item = Cow<'_, Mark>> {
    marks.iter().flat_map(move |mark| {
        let parts = mark.kind.parts.map(|parts| parts(mark, marks, size));
        let whole = parts.is_none().then_some(Cow::Borrowed(mark));
        parts.into_iter().flatten().map(Cow::Owned).chain(whole)
    })
}

impl Marked {
    pub(crate) const NONE: &Self = &Self(Vec::new());

    pub(crate) fn new(mut marks: Vec<Mark>) -> Self {
        marks.sort_unstable();
        marks.dedup();
        Self(marks)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn has_regions(&self) -> bool {
        self.0.iter().any(Mark::is_region)
    }

    /// Gives `take` each rule that the digits so far break, as its cells and its words, until it
    /// returns something.
    pub(crate) fn find_breach<T>(
        &self,
        size: Size,
        board: &[u8],
        mut take: impl FnMut(&[u8], &dyn Fn() -> String) -> Option<T>,
    ) -> Option<T> {
        let (setting, side) = (Setting::new(size, &self.0), size.side());
        let third = if self.has_regions() { "region" } else { "box" };
        let mut seen = [[0u16; 9]; 3];
        let houses = |cell: usize| [cell / side, cell % side, setting.regions[cell].into()];
        for (b, &digit) in board.iter().enumerate().filter(|(_, digit)| **digit != 0) {
            for (nth, name) in ["row", "column", third].into_iter().enumerate() {
                let house = houses(b)[nth];
                let is_twin = |&a: &usize| board[a] == digit && houses(a)[nth] == house;
                let earlier = if seen[nth][house] >> digit & 1 == 1 {
                    b
                } else {
                    0
                };
                for pair in (0..earlier).filter(is_twin).map(|a| [a as u8, b as u8]) {
                    let (cells, digit) = (|| names(&pair, " and ", size), Board::symbol(digit, 0));
                    let words = || format!("{} both hold {} in one {name}", cells(), digit as char);
                    if let Some(found) = take(&pair, &words) {
                        return Some(found);
                    }
                }
                seen[nth][house] |= 1 << digit;
            }
        }
        let parts = parts_of(&self.0, size).filter(|part| !part.is_region());
        let mut broken = parts.filter(|part| part.is_broken_by(board, &setting));
        broken.find_map(|part| {
            let says = || (part.kind.says)(&part, size);
            let words = || format!("the digits break the rule {}: {}", part.kind.key, says());
            take(&part.cells, &words)
        })
    }

    /// A sentence for each kind, and if asked a line for each of its marks.
    pub(crate) fn words(&self, size: Size, lists_marks: bool) -> String {
        let mut lines = Vec::new();
        for marks in self.0.chunk_by(|a, b| a.kind == b.kind) {
            let (kind, side) = (marks[0].kind, size.side().to_string());
            let is_numbered = kind.words.contains("{value}")
                && marks.iter().any(|mark| mark.value != marks[0].value);
            let value = match is_numbered {
                true => "its own number".into(),
                false => marks[0].number().to_string(),
            };
            lines.push(
                kind.words
                    .replace("{side}", &side)
                    .replace("{value}", &value),
            );
            for mark in marks
                .iter()
                .filter(|mark| lists_marks && !mark.cells.is_empty())
            {
                let number = is_numbered.then(|| format!(", with the number {}", mark.number()));
                lines.push(format!(
                    "- {}{}",
                    (kind.says)(mark, size),
                    number.unwrap_or_default()
                ));
            }
        }
        let is_on_an_edge = |mark: &Mark| matches!(mark.kind.form, Form::Edge(_));
        if self.0.iter().any(is_on_an_edge) {
            lines.push("Unless a rule says otherwise, a missing mark means nothing.".into());
        }
        lines.join("\n")
    }

    pub(crate) fn shapes(&self, size: Size) -> Vec<Shape> {
        let shapes = self.0.iter().flat_map(|mark| (mark.kind.draw)(mark, size));
        let mut shapes = Vec::from_iter(shapes);
        shapes.sort_by_key(Shape::layer);
        shapes
    }
}
