//! Makes a record of a row's fields, whether they come from text or from a typed file.

use std::sync::Arc;

use sudoku_support::count;

use crate::cells::Content;
use crate::columns;
use crate::error::{Fault, excerpt};
use crate::fields::Fields;
use crate::layout::{FieldSpan, Layout};
use crate::record::{Detail, Options, Record, Source};
use crate::survey::{find_wanted, plain_names, survey};

impl Layout {
    /// The layout that the record on line `number` shows.
    pub(crate) fn new(
        delimiter: u8,
        header: Option<&[Vec<u8>]>,
        fields: &Fields,
        number: u64,
        options: &Options,
    ) -> Result<Arc<Self>, Fault> {
        let names = plain_names(header.unwrap_or_default());
        let (places, columns) = survey(&names, fields);
        let puzzle = match &options.column {
            Some(wanted) => find_wanted(wanted, &names, &places, &columns)
                .map_err(|cause| Fault::fatal(number, cause))?,
            None => columns::puzzle(&columns)
                .ok_or_else(|| Fault::damaged(number, "no column holds a board"))?,
        };
        let solution = columns::solution(&columns, puzzle);
        let others = columns::others(&columns, puzzle, solution);
        let field_named = |name: &String| {
            let name = columns::plain_name(name);
            names.iter().position(|other| *other == name)
        };
        Ok(Arc::new(Self {
            delimiter,
            header: header.map(<[_]>::to_vec),
            puzzle: places[puzzle],
            solution: solution.map(|index| places[index]),
            others: others.map(|index| places[index]).collect(),
            group: names.iter().position(|name| name == columns::GROUP),
            kept: options.keep.iter().map(field_named).collect(),
            width: header.map_or(fields.len(), <[_]>::len),
        }))
    }

    /// Reads the record on line `number`.
    pub(crate) fn record(
        self: &Arc<Self>,
        fields: &Fields,
        number: u64,
        detail: Detail,
    ) -> Result<Record, Fault> {
        let board = |place: FieldSpan| {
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
                .is_ok_and(|board| Content::of_board(board) == Content::Full);
        if may_have_moved || (fields.len() > self.width && fields.used() > self.width) {
            let length = count::of(fields.len() as u64, "field");
            return Err(Fault::damaged(
                number,
                format!("the row has {length}, but the header has {}", self.width),
            ));
        }
        let mut record = Record::bare(puzzle?, number);
        if self.kept.iter().any(Option::is_some) {
            let value = |field: &Option<usize>| field.map(|index| fields.value(index));
            record.kept = self.kept.iter().map(value).collect();
        }
        if detail >= Detail::Solution {
            let is_given = |place: &FieldSpan| !matches!(*place, FieldSpan::Field(index) if fields.is_blank(index));
            record.solution = self.solution.filter(is_given).map(board).transpose()?;
            record.group = self.group.map(|index| fields.text(index).trim().to_owned());
        }
        if detail == Detail::Source && (self.width > 1 || self.header.is_some()) {
            let with_board = |&place: &FieldSpan| Some((place, place.board(fields)?));
            record.source = Some(Source::Fields {
                layout: Arc::clone(self),
                fields: fields.to_vec(),
                other_boards: self.others.iter().filter_map(with_board).collect(),
            });
        }
        Ok(record)
    }

    /// Why there is no board at `place`, with the column's name.
    fn why_no_board(&self, place: FieldSpan, fields: &Fields) -> String {
        let (shape, all) = (fields.shape, fields.shape.cells());
        let (index, cause) = match place {
            FieldSpan::Field(index) => {
                let cause = fields.value(index).board(shape).err();
                (
                    index,
                    cause.unwrap_or_else(|| shape.why_no_board(&fields.text(index))),
                )
            }
            FieldSpan::Cells(first) => {
                let is_bad = |&index: &usize| fields.shape.lone_cell(&fields.text(index)).is_none();
                let Some(index) = (first..first + all).find(is_bad) else {
                    return format!(
                        "the board has {} cells, not {all}",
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
