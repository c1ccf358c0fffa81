//! Makes a record of a row's fields, whether they come from text or from a typed file.

use std::sync::Arc;

use sudoku_support::count;
use sudoku_support::spelling::option;

use crate::board::Cells;
use crate::causes::FROM_ZERO;
use crate::cells::Content;
use crate::columns::{self, Column};
use crate::error::{Fault, excerpt};
use crate::fields::Fields;
use crate::layout::{FieldSpan, Layout};
use crate::prose::{self, Exchange};
use crate::record::{Detail, Options, Record, Source};
use crate::rivals;
use crate::survey::{find_wanted, plain_names, survey};
use crate::value::FieldValue;

const STOOD_IN: &str = "this row has a puzzle in a column that had none in the first row, so the \
                        boards so far were only solutions; choose the column with ";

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
            None => {
                let value = |index: usize| match places[index].board(fields) {
                    Some(board) => FieldValue::Numbers(board),
                    None => FieldValue::Text(places[index].text(fields).unwrap_or_default().into()),
                };
                (columns::puzzle(&columns).ok_or_else(|| "no column holds a board".to_owned()))
                    .and_then(|guess| rivals::settle(&columns, guess, value, fields.shape))
                    .map_err(|cause| Fault::damaged(number, cause))?
            }
        };
        let Column { name, content } = &columns[puzzle];
        let has_prompt = names.iter().any(|name| columns::is_prompt_name(name));
        let is_guessed = options.column.is_none() && (!columns::is_puzzle_name(name) || has_prompt);
        let solution = columns::solution(&columns, puzzle);
        let others = columns::others(&columns, puzzle, solution);
        let field_named = |name: &String| {
            let name = columns::plain_name(name);
            names.iter().position(|other| *other == name)
        };
        let mut kept = Vec::from_iter(options.keep.iter().map(field_named));
        if options.keep_needs_first && kept.first() == Some(&None) {
            kept.clear();
        }
        Ok(Arc::new(Self {
            delimiter,
            header: header.map(<[_]>::to_vec),
            puzzle: places[puzzle],
            solution: solution.map(|index| places[index]),
            others: others.map(|index| places[index]).collect(),
            group: names.iter().position(|name| name == columns::GROUP),
            kept,
            reads_answers: columns::is_answer_name(name),
            is_tentative: is_guessed
                && header.is_some()
                && (*content == Content::Full || columns::is_answer_name(name)),
            advice: rivals::advice(&columns, puzzle),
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
        let damaged = |place, cause| Fault::damaged(number, self.at_column(place, cause, fields));
        let (puzzle, asked) = match self.puzzle.board(fields) {
            Some(board) if self.puzzle.counts_from_zero(fields, &board) => {
                (Err(damaged(self.puzzle, FROM_ZERO.to_owned())), None)
            }
            Some(board) => (Ok(board), None),
            None => match self.exchange(fields) {
                Ok(Exchange { puzzle, solution }) => (Ok(puzzle), Some(solution)),
                Err(cause) => (Err(damaged(self.puzzle, cause + &self.advice)), None),
            },
        };
        if self.is_tentative && self.has_other_puzzle(fields) {
            return Err(Fault::fatal(
                number,
                STOOD_IN.to_owned() + &option("column"),
            ));
        }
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
            let solution = asked.unwrap_or_else(|| self.solution(fields));
            let place = self.solution.unwrap_or(self.puzzle);
            record.solution = solution.map_err(|cause| damaged(place, cause))?;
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

    /// The fields that [`Self::record`] looks at, short of [`Detail::Source`].
    pub(crate) fn fields_read(&self, fields: &Fields, detail: Detail) -> Vec<usize> {
        let is_bare = self.puzzle.board(fields).is_some();
        let solution = self
            .solution
            .filter(|_| detail > Detail::Puzzle || !is_bare);
        let others = self.others.iter().copied().filter(|_| self.is_tentative);
        let boards = [self.puzzle].into_iter().chain(solution).chain(others);
        let values = self.kept.iter().flatten().copied().chain(self.group);
        boards
            .flat_map(|place| place.fields(fields))
            .chain(values)
            .collect()
    }

    /// The puzzle in a field that is no bare board.
    fn exchange(&self, fields: &Fields) -> Result<Exchange, String> {
        let Some(text) = self.puzzle.text(fields) else {
            return Err(self.puzzle.why_no_cells(fields));
        };
        if self.reads_answers {
            return Exchange::of_answer(&text, fields.shape);
        }
        let answer = self.solution.map(|place| match place.board(fields) {
            Some(board) => format!("{:?}", &board[..]),
            None => fields.value(place.fields(fields).start).text().into_owned(),
        });
        let answer = answer.filter(|answer| !answer.trim().is_empty());
        Exchange::read(&text, answer.as_deref(), fields.shape)
    }

    /// The solution beside a bare puzzle.
    fn solution(&self, fields: &Fields) -> Result<Option<Cells>, String> {
        let Some(place) = self.solution else {
            return Ok(None);
        };
        match (place.board(fields), place) {
            (Some(board), _) => Ok(Some(board)),
            (_, FieldSpan::Field(index)) if fields.is_blank(index) => Ok(None),
            _ => match place.text(fields) {
                Some(text) if fields.shape.is_prose(&text) && self.is_completion(place, fields) => {
                    prose::stored_solution(&text, fields.shape)
                }
                Some(text) => Ok(Some(Exchange::of_answer(&text, fields.shape)?.puzzle)),
                None => Err(place.why_no_cells(fields)),
            },
        }
    }

    /// Unlike a column of solutions, one of completions may answer in words alone.
    fn is_completion(&self, place: FieldSpan, fields: &Fields) -> bool {
        let name = self.header.iter().flatten().nth(place.fields(fields).start);
        name.is_some_and(|name| name.trim_ascii().eq_ignore_ascii_case(b"completion"))
    }

    fn has_other_puzzle(&self, fields: &Fields) -> bool {
        let names = self.header.iter().flatten();
        self.others.iter().any(|place| {
            let name = || names.clone().nth(place.fields(fields).start);
            let is_answer = |name: &Vec<u8>| {
                columns::is_answer_name(&columns::plain_name(&String::from_utf8_lossy(name)))
            };
            matches!(
                place.content(fields, true),
                Content::Puzzle | Content::Prose
            ) && !name().is_some_and(is_answer)
        })
    }

    /// A cause with the name of the column that it is in.
    fn at_column(&self, place: FieldSpan, cause: String, fields: &Fields) -> String {
        let index = match place {
            FieldSpan::Field(index) => index,
            FieldSpan::Cells(_) => match place.bad_cell(fields) {
                Some(index) => index,
                None => return cause,
            },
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
