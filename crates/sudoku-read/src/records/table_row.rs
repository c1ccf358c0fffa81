//! Makes a record of a row's fields, whether they come from text or from a typed file.

use std::sync::Arc;

use sudoku_support::spelling::option;

use crate::board::Cells;
use crate::decode::{Form, Row};
use crate::error::{Fault, excerpt};
use crate::fields::Fields;
use crate::grammar::causes::SIZES;
use crate::grammar::cells::Content;
use crate::grammar::prose::{self, Exchange};
use crate::layout::{FieldSpan, Layout};
use crate::record::{Detail, Options, Record, Source};
use crate::roles::columns::{self, Column, plain_names};
use crate::roles::rivals;
use crate::roles::survey::{find_wanted, survey};
use crate::value::FieldValue;

const STOOD_IN: &str = "this row has a puzzle in a column that had none in the first row, so the \
                        boards so far were only solutions; choose the column with ";

impl Layout {
    /// The layout of a value that stands alone.
    pub(crate) fn bare() -> Arc<Self> {
        Arc::new(Self::of_width(1))
    }

    fn of_width(width: usize) -> Self {
        Self {
            delimiter: b',',
            header: None,
            puzzle: FieldSpan::Field(0),
            solution: None,
            others: Vec::new(),
            group: None,
            kept: Vec::new(),
            reads_answers: false,
            is_tentative: false,
            advice: String::new(),
            width,
        }
    }

    /// A puzzle and the solution after it, as the row that a table would have for them.
    pub(crate) fn source_of_pair(puzzle: &[u8], solution: &[u8]) -> Source {
        let marks = |board: &[u8]| {
            board
                .iter()
                .map(|&cell| b".123456789ABCDEFG"[usize::from(cell)])
                .collect()
        };
        Source::Fields {
            layout: Arc::new(Self {
                header: Some(vec![b"puzzle".into(), b"solution".into()]),
                solution: Some(FieldSpan::Field(1)),
                ..Self::of_width(2)
            }),
            fields: vec![marks(puzzle), marks(solution)],
            other_boards: Vec::new(),
        }
    }

    /// The layout that a row shows.
    pub(crate) fn new(row: &Row, options: &Options) -> Result<Arc<Self>, Fault> {
        let (fields, number) = (&row.fields, row.line);
        let header = (!row.names.is_empty()).then_some(&*row.names);
        let names = plain_names(&row.names);
        let (places, columns) = survey(&names, fields);
        // Each object has keys of its own, so the next may be whole.
        let lacking = |cause| match row.form {
            Form::Object => Fault::damaged(number, cause),
            _ => Fault::fatal(number, cause),
        };
        let puzzle = match &options.column {
            Some(wanted) => find_wanted(wanted, &names, &places, &columns).map_err(lacking)?,
            None => {
                let value = |index: usize| match places[index].board(fields) {
                    Some(board) => FieldValue::Numbers(board),
                    None => FieldValue::Text(places[index].text(fields).unwrap_or_default().into()),
                };
                (columns::puzzle(&columns).ok_or_else(|| {
                    format!(
                        "no column holds a {} board; {SIZES}{}",
                        fields.shape,
                        option("size")
                    )
                }))
                .and_then(|guess| match columns[guess].content {
                    Content::Puzzle if options.takes_every_board => Ok(guess),
                    _ => rivals::settle(&columns, guess, value, fields.shape),
                })
                .map_err(|cause| Fault::damaged(number, cause))?
            }
        };
        let Column { name, content } = &columns[puzzle];
        if *content == Content::Opaque
            && options.column.is_none()
            && places[puzzle].board(fields).is_some()
            && columns.len() > 1
        {
            let cause = format!(
                "{} is only a mask of the clues{}",
                excerpt(name),
                rivals::advice(&columns, puzzle)
            );
            return Err(Fault::damaged(number, cause));
        }
        if row.form == Form::Object && names.iter().filter(|other| *other == name).count() > 1 {
            return Err(Fault::damaged(
                number,
                format!("the object has the key {} twice", excerpt(name)),
            ));
        }
        let has_prompt = names.iter().any(|name| columns::is_prompt_name(name));
        let is_guessed = options.column.is_none() && (!columns::is_puzzle_name(name) || has_prompt);
        let solution = columns::solution(&columns, puzzle);
        let others = columns::others(&columns, puzzle, solution);
        let field_named = |name: &String| {
            let name = columns::plain_name(name);
            let is_member =
                |other: &String| other.rsplit_once('.').is_some_and(|(_, own)| own == name);
            // Only what stands beside the puzzle, in its object, describes it.
            let outer = columns[puzzle]
                .name
                .rsplit_once('.')
                .map_or("\0", |(outer, _)| outer);
            (names.iter().position(|other| *other == name)).or_else(|| {
                names
                    .iter()
                    .position(|other| other.starts_with(outer) && is_member(other))
            })
        };
        let mut kept = Vec::from_iter(options.keep.iter().map(field_named));
        if options.keep_needs_first && kept.first() == Some(&None) {
            kept.clear();
        }
        Ok(Arc::new(Self {
            delimiter: if let Form::Delimited(delimiter) = row.form {
                delimiter
            } else {
                b','
            },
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

    pub(crate) fn record(self: &Arc<Self>, row: &Row, detail: Detail) -> Result<Record, Fault> {
        let (fields, number) = (&row.fields, row.line);
        let damaged = |place, cause| Fault::damaged(number, self.at_column(place, cause, fields));
        let (puzzle, asked) = match self.puzzle.board(fields) {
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
            return Err(Fault::wrong_width(number, fields.len(), self.width));
        }
        let mut record = Record::bare(puzzle?, number);
        record.is_nested = row.is_nested;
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
            let other_boards = self.others.iter().filter_map(with_board);
            // A board with a key for each cell has none of its own.
            let key = |place| match place {
                FieldSpan::Field(at) => String::from_utf8_lossy(&row.names[at]).into_owned(),
                FieldSpan::Cells(_) => String::new(),
            };
            record.source = Some(match row.form {
                Form::Object => Source::Json {
                    object: row.object.clone(),
                    puzzle_key: key(self.puzzle),
                    solution_key: self.solution.map(key),
                    other_boards: other_boards
                        .map(|(place, board)| (key(place), board))
                        .collect(),
                },
                _ => Source::Fields {
                    layout: Arc::clone(self),
                    fields: fields.to_vec(),
                    other_boards: other_boards.collect(),
                },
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
                Some(text)
                    if !text.contains(char::is_numeric)
                        || !self.is_for_solutions(place, fields) =>
                {
                    prose::stored_solution(&text, fields.shape)
                }
                Some(text) => Ok(Some(Exchange::of_answer(&text, fields.shape)?.puzzle)),
                None => Err(place.why_no_cells(fields)),
            },
        }
    }

    /// Other answers may be in words alone, or be no board at all.
    fn is_for_solutions(&self, place: FieldSpan, fields: &Fields) -> bool {
        let name = self.header.iter().flatten().nth(place.fields(fields).start);
        name.is_none_or(|name| {
            columns::plain_name(&String::from_utf8_lossy(name)).contains("solution")
        })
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
