//! A record as a line with holes for its boards.

use anyhow::{Result, ensure};
use sudoku_read::{Cells, FieldSpan, Layout, Record, Source, is_canonical_name};
use sudoku_sizes::{Size, Transform};

use super::boards::{DERIVED_COLUMNS, first_field, to_transform};
use super::prose::{self, has_words};
use super::spelling::Spelling;
use super::stencil::Stencil;
use crate::rewrite::{OutputName, TableStyle, board_name, members};

const GROUP: &str = "group";
/// Words in the names of columns that answer a question.
const REPLIES: [&str; 9] = [
    "answer",
    "response",
    "reply",
    "completion",
    "output",
    "chosen",
    "target",
    "label",
    "solution",
];

pub(super) struct Template<'a> {
    record: &'a Record,
    size: Size,
    output: &'a OutputName,
    line: Stencil<'a>,
    /// Whether the puzzle stands in a question, so that all other text may be about it.
    is_asked: bool,
}

/// How one field or member is written.
enum Written<'a> {
    Copied,
    Board(&'a Cells, Spelling<'a>),
    /// A board whose own spelling can't be kept.
    Plain(&'a Cells),
    Prose(Stencil<'static>),
}

impl<'a> Template<'a> {
    /// A record that has a group stays in it. Any other gets `group`.
    pub(super) fn new(record: &'a Record, group: u64, output: &'a OutputName) -> Result<Self> {
        let line = Stencil::for_a_line();
        let mut template = Self {
            record,
            size: record.puzzle.size(),
            output,
            line,
            is_asked: false,
        };
        match &record.source {
            None => {
                let line = &mut template.line;
                line.push_board(record.puzzle.to_board(), Spelling::PLAIN);
                if !output.keeps_bare() {
                    line.text.push(TableStyle::new(None, output).delimiter);
                    line.text.extend(group.to_string().bytes());
                }
                line.text.push(b'\n');
            }
            Some(Source::Fields {
                layout,
                fields,
                other_boards,
            }) => {
                let others = other_boards.iter().map(|(span, board)| (*span, board));
                let boards = to_transform(record, layout.puzzle, layout.solution, others);
                template.add_fields(layout, fields, &boards, group)?;
            }
            Some(Source::Json {
                object,
                puzzle_key,
                solution_key,
                other_boards,
            }) => {
                let others = other_boards.iter().map(|(key, board)| (key, board));
                let boards = to_transform(record, puzzle_key, solution_key.as_ref(), others);
                template.add_object(object, &boards, group)?;
            }
        }
        // Whatever form the reader took them from, a board that stayed would be a wrong label.
        let mut needed = [&record.puzzle].into_iter().chain(&record.solution);
        ensure!(
            needed.all(|cells| template
                .line
                .boards()
                .any(|board| *board.cells() == cells[..])),
            "a board can't be rewritten in the form that it has"
        );
        Ok(template)
    }

    pub(super) fn write(&self, transform: &Transform, out: &mut Vec<u8>) {
        self.line.write(transform, out);
    }

    pub(super) fn write_header(&self, out: &mut Vec<u8>) {
        match &self.record.source {
            None if !self.output.keeps_bare() => {
                let names = [board_name(self.record), GROUP].into_iter();
                TableStyle::new(None, self.output).push_header(names, out);
            }
            Some(Source::Fields { layout, .. })
                if layout.header.is_some() || ends_in_cells(self.record, layout) =>
            {
                let style = TableStyle::new(Some(layout), self.output);
                let names = style
                    .columns(layout)
                    .map(|index| style.name(self.record, layout, index));
                style.push_header(
                    names.chain(layout.group.is_none().then(|| GROUP.into())),
                    out,
                );
            }
            _ => {}
        }
    }

    /// `boards` are those that the reader found in this value. `fits` judges a spelling.
    fn choose(
        &self,
        name: &[u8],
        value: &'a [u8],
        boards: &[&'a Cells],
        fits: impl Fn(&Spelling<'_>, &Cells) -> bool,
    ) -> Result<Written<'a>> {
        let spelled =
            |board: &Cells| Spelling::of(value, board).filter(|spelling| fits(spelling, board));
        if let [board] = *boards
            && !(self.is_asked && has_words(value, self.size))
            && let Some(spelling) = spelled(board)
        {
            return Ok(Written::Board(board, spelling));
        }
        if let (&[board], false) = (
            boards,
            has_words(value, self.size) || value.starts_with(b"{"),
        ) {
            return Ok(Written::Plain(board));
        }
        if boards.is_empty() && value.len() < self.size.cells() && !self.is_asked {
            return Ok(Written::Copied);
        }
        let name = String::from_utf8_lossy(name).trim().to_lowercase();
        if boards.is_empty() && (is_canonical_name(&name) || DERIVED_COLUMNS.contains(&&*name)) {
            return Ok(Written::Copied);
        }
        let (stencil, speaks_of_cells) = prose::stencil(value, self.record, self.size)?;
        let has_boards = stencil.boards().next().is_some();
        ensure!(
            !speaks_of_cells || !(has_boards || self.is_asked),
            "its text speaks of single cells, which would be wrong after a transform"
        );
        let is_reply = REPLIES.iter().any(|word| name.contains(word)) && !has_boards
            || String::from_utf8_lossy(value).contains("assistant");
        ensure!(
            !(self.is_asked
                && is_reply
                && self.record.solution.is_none()
                && value.iter().any(u8::is_ascii_digit)),
            "its answer is no board, and might be wrong after a transform"
        );
        Ok(if has_boards {
            Written::Prose(stencil)
        } else {
            Written::Copied
        })
    }

    fn add_fields(
        &mut self,
        layout: &Layout,
        fields: &'a [Vec<u8>],
        boards: &[(FieldSpan, &'a Cells)],
        group: u64,
    ) -> Result<()> {
        let style = TableStyle::new(Some(layout), self.output);
        self.is_asked = has_words(style.field(fields, first_field(layout.puzzle)), self.size);
        style.start_row(&mut self.line.text);
        let mut columns = style.columns(layout);
        while let Some(index) = columns.next() {
            let field = style.field(fields, index);
            let name = style.field(layout.header.as_deref().unwrap_or_default(), index);
            let here = boards
                .iter()
                .filter(|(place, _)| first_field(*place) == index);
            let written = match here.clone().next() {
                Some(&(FieldSpan::Cells(first), board)) => {
                    let spelled = |is_wanted: fn(&u8) -> bool| {
                        let cell = board.iter().position(is_wanted)?;
                        Some(style.field(fields, first + cell))
                    };
                    let (mut blank, large) = (Vec::new(), spelled(|&digit| digit > 9));
                    style.push_field(spelled(|&digit| digit == 0).unwrap_or(field), &mut blank);
                    blank.pop();
                    columns.nth(self.size.cells() - 2);
                    Written::Board(
                        board,
                        Spelling::in_fields(self.size, style.delimiter, blank, large),
                    )
                }
                _ => {
                    let here = Vec::from_iter(here.map(|(_, board)| *board));
                    self.choose(name, field, &here, |_, _| !field.contains(&b'"'))?
                }
            };
            let line = &mut self.line;
            let quote = style.needs_quotes(field).then_some(b'"');
            match written {
                Written::Copied => {
                    style.push_field(field, &mut line.text);
                    continue;
                }
                Written::Plain(board) => line.push_board(board.to_board(), Spelling::PLAIN),
                Written::Board(board, spelling) => {
                    line.text.extend(quote);
                    line.push_board(board.to_board(), spelling);
                    line.text.extend(quote);
                }
                Written::Prose(stencil) => {
                    line.text.extend(quote);
                    line.push_escaped(stencil, |text| {
                        String::from_utf8_lossy(text).replace('"', "\"\"").into()
                    });
                    line.text.extend(quote);
                }
            }
            line.text.push(style.delimiter);
        }
        if layout.group.is_none() {
            style.push_field(group.to_string().as_bytes(), &mut self.line.text);
        }
        style.end_row(&mut self.line.text);
        Ok(())
    }

    fn add_object(
        &mut self,
        object: &'a str,
        boards: &[(&String, &'a Cells)],
        group: u64,
    ) -> Result<()> {
        let members = members(object)?;
        let asked = members.iter().find(|(key, _)| key == boards[0].0);
        self.is_asked =
            asked.is_some_and(|(_, value)| has_words(value.get().as_bytes(), self.size));
        self.line.text.push(b'{');
        for (key, value) in &members {
            let value = value.get().as_bytes();
            let here = boards.iter().filter(|(wanted, _)| *wanted == key);
            let here = Vec::from_iter(here.map(|(_, board)| *board));
            let written = self.choose(key.as_bytes(), value, &here, |spelling, board| {
                spelling.stays_json(board)
            })?;
            let line = &mut self.line;
            serde_json::to_writer(&mut line.text, key)?;
            line.text.push(b':');
            match written {
                Written::Copied => line.text.extend_from_slice(value),
                Written::Board(board, spelling) => line.push_board(board.to_board(), spelling),
                Written::Prose(stencil) => line.push_escaped(stencil, <[u8]>::to_vec),
                Written::Plain(board) => {
                    line.text.push(b'"');
                    line.push_board(board.to_board(), Spelling::PLAIN);
                    line.text.push(b'"');
                }
            }
            line.text.push(b',');
        }
        let text = &mut self.line.text;
        match members
            .iter()
            .any(|(key, _)| key.eq_ignore_ascii_case(GROUP))
        {
            true => _ = text.pop(),
            false => text.extend(format!("\"{GROUP}\":{group}").bytes()),
        }
        text.extend(b"}\n");
        Ok(())
    }
}

/// Without a header, a group after the cells of a puzzle or its solution would pass for one more.
fn ends_in_cells(record: &Record, layout: &Layout) -> bool {
    let last = layout
        .width
        .checked_sub(record.puzzle.len())
        .map(FieldSpan::Cells);
    let is_puzzle = record.puzzle.contains(&0);
    last.is_some() && (last == layout.solution || (is_puzzle && last == Some(layout.puzzle)))
}
