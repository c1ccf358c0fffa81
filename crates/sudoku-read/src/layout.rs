//! Where the boards are among a record's fields.

use std::sync::Arc;

use sudoku_core::Puzzle;
use sudoku_support::count;

use super::cells::{self, Look};
use super::columns;
use super::error::{Fault, excerpt};
use super::fields::Fields;
use super::record::{Detail, Record, Source};
use super::survey::{find_wanted, plain_names, survey};

/// The shape of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The byte between fields. A space stands for any number of them.
    pub delimiter: u8,
    /// The column names as written.
    pub header: Option<Vec<Vec<u8>>>,
    /// Where the puzzle is.
    pub puzzle: Place,
    /// Where its solution is.
    pub solution: Option<Place>,
    /// Where further boards may be.
    others: Vec<Place>,
    /// The field named `group`.
    pub group: Option<usize>,
    /// The number of fields.
    pub width: usize,
}

/// Where a board is in a record, by fields counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// All in this field.
    Field(usize),
    /// A cell to a field, in this one and the next 80.
    Cells(usize),
}

impl Place {
    pub(super) fn board(self, fields: &Fields) -> Option<Puzzle> {
        let first = match self {
            Self::Field(index) => return cells::board(fields.get(index)),
            Self::Cells(first) if first + 81 > fields.len() => return None,
            Self::Cells(first) => first,
        };
        let mut digits = [0; 81];
        for (digit, index) in digits.iter_mut().zip(first..) {
            *digit = match fields.get(index) {
                &[byte @ b'0'..=b'9'] => byte - b'0',
                _ => cells::lone_cell(&fields.text(index))?,
            };
        }
        Puzzle::new(digits).ok()
    }

    pub(super) fn look(self, fields: &Fields) -> Look {
        match self {
            Self::Field(index) => Look::of_text(fields.get(index)),
            Self::Cells(_) => self
                .board(fields)
                .as_ref()
                .map_or(Look::Damaged, Look::of_board),
        }
    }
}

impl Layout {
    /// The layout that one record shows, if a column may hold boards. `wanted` is `--column`.
    pub(super) fn new(
        delimiter: u8,
        header: Option<&[Vec<u8>]>,
        fields: &Fields,
        wanted: Option<&str>,
    ) -> Result<Option<Self>, String> {
        let names = plain_names(header.unwrap_or_default());
        let (places, columns) = survey(&names, fields);
        let puzzle = match wanted {
            Some(wanted) => Some(find_wanted(wanted, &names, &places, &columns)?),
            None => columns::puzzle(&columns),
        };
        let Some(puzzle) = puzzle else {
            return Ok(None);
        };
        let solution = columns::solution(&columns, puzzle);
        let others = columns::others(&columns, puzzle, solution);
        Ok(Some(Self {
            delimiter,
            header: header.map(<[_]>::to_vec),
            puzzle: places[puzzle],
            solution: solution.map(|index| places[index]),
            others: others.map(|index| places[index]).collect(),
            group: names.iter().position(|name| name == columns::GROUP),
            width: header.map_or(fields.len(), <[_]>::len),
        }))
    }

    /// Reads the record on line `number`.
    pub(super) fn record(
        self: &Arc<Self>,
        fields: &Fields,
        number: u64,
        detail: Detail,
    ) -> Result<Record, Fault> {
        let board = |place: Place| {
            place
                .board(fields)
                .ok_or_else(|| Fault::damaged(number, self.why_no_board(place, fields)))
        };
        let puzzle = board(self.puzzle);
        // Programs leave out empty fields at the end, but a lone solution may have moved left.
        let mut names = self.header.iter().flatten().filter(|name| !name.is_empty());
        let may_have_moved = names.nth(fields.len()).is_some()
            && puzzle
                .as_ref()
                .is_ok_and(|board| Look::of_board(board) == Look::Full);
        if may_have_moved || (fields.len() > self.width && fields.used() > self.width) {
            let length = count::of(fields.len() as u64, "field");
            return Err(Fault::damaged(
                number,
                format!("the row has {length}, but the header has {}", self.width),
            ));
        }
        let mut record = Record::bare(puzzle?, number);
        if detail >= Detail::Solution {
            let is_given = |place: &Place| !matches!(*place, Place::Field(index) if fields.get(index).trim_ascii().is_empty());
            record.solution = self.solution.filter(is_given).map(board).transpose()?;
            record.group = self.group.map(|index| fields.text(index).trim().to_owned());
        }
        if detail == Detail::Source && (self.width > 1 || self.header.is_some()) {
            let with_board = |&place: &Place| Some((place, place.board(fields)?));
            record.source = Some(Source::Fields {
                layout: Arc::clone(self),
                fields: fields.to_vec(),
                other_boards: self.others.iter().filter_map(with_board).collect(),
            });
        }
        Ok(record)
    }

    /// Why there is no board at `place`, with the column's name.
    fn why_no_board(&self, place: Place, fields: &Fields) -> String {
        let (index, cause) = match place {
            Place::Field(index) => (index, cells::why_no_board(&fields.text(index))),
            Place::Cells(first) => {
                let is_bad = |&index: &usize| cells::lone_cell(&fields.text(index)).is_none();
                let Some(index) = (first..first + 81).find(is_bad) else {
                    return format!(
                        "the board has {} cells, not 81",
                        fields.len().saturating_sub(first)
                    );
                };
                (
                    index,
                    format!("{} is not a cell", excerpt(&fields.text(index))),
                )
            }
        };
        match self.header.as_ref().and_then(|header| header.get(index)) {
            Some(name) => format!(
                "column {}: {cause}",
                excerpt(&String::from_utf8_lossy(name))
            ),
            None if self.width > 1 => format!("column {}: {cause}", index + 1),
            None => cause,
        }
    }
}
