//! A record as a line with holes for its boards.

use anyhow::{Result, ensure};
use sudoku_read::{Cells, FieldSpan, Layout, Record, Source, is_canonical_name};
use sudoku_sizes::{Size, Transform};

use super::boards::{self, first_field, follows};
use super::prose::{self, has_words, is_brief};
use super::redone::Redone;
use super::spelling::Spelling;
use super::stencil::Stencil;
use crate::rewrite::{OutputName, TableStyle, board_name, members};

const GROUP: &str = "group";
const DROP: &str = "leave that column out";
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
    redone: Redone,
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
    pub(super) fn new(
        record: &'a Record,
        size: Size,
        group: u64,
        output: &'a OutputName,
    ) -> Result<Self> {
        let line = Stencil::for_a_line();
        let mut template = Self {
            record,
            size,
            output,
            line,
            redone: Redone::new(record.puzzle.to_board(size)),
            is_asked: false,
        };
        match &record.source {
            None => {
                let line = &mut template.line;
                line.push_board(record.puzzle.to_board(size), Spelling::PLAIN);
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
                let boards = boards::all(record, layout.puzzle, layout.solution, others);
                template.add_fields(layout, fields, &boards, group)?;
            }
            Some(Source::Json {
                object,
                puzzle_key,
                solution_key,
                other_boards,
            }) => {
                let others = other_boards.iter().map(|(key, board)| (key, board));
                let boards = boards::all(record, puzzle_key, solution_key.as_ref(), others);
                template.add_object(object, &boards, group)?;
            }
        }
        // Whatever form the reader took them from, a board that stayed would be a wrong label.
        let mut needed = [&record.puzzle].into_iter().chain(&record.solution);
        ensure!(
            needed.all(|cells| template.line.shows(cells)),
            "a board can't be rewritten in the form that it has"
        );
        Ok(template)
    }

    pub(super) fn write(&self, transform: &Transform, out: &mut Vec<u8>) -> Result<()> {
        self.line
            .write(&self.record.puzzle, &self.redone, transform, out)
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

    /// A board that doesn't follow the puzzle may only stand among words, where it is an example.
    fn check_follows(&self, board: &Cells, value: &[u8], name: impl Fn() -> Vec<u8>) -> Result<()> {
        ensure!(
            follows(self.record, board) || has_words(value, self.size),
            "its {} is a board that contradicts the puzzle, so what a transform makes of it is \
             unknown; {DROP}",
            String::from_utf8_lossy(&name()).trim()
        );
        Ok(())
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
            && follows(self.record, board)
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
        let named = self.redone.named(name);
        let is_harmless = match named {
            Some(_) => matches!(value, b"" | b"null" | b"\"\""),
            None => !self.is_asked && is_brief(value, self.size),
        };
        if boards.is_empty() && is_harmless {
            return Ok(Written::Copied);
        }
        let name = String::from_utf8_lossy(name).trim().to_lowercase();
        if boards.is_empty() && is_canonical_name(&name) {
            return Ok(Written::Copied);
        }
        let (stencil, speaks_of_cells) =
            prose::stencil(value, self.record, self.size, &self.redone, named)?;
        if let Some(column) = named {
            ensure!(
                stencil.has_holes(),
                "its {name} is not our column {} for that puzzle, so it can't be worked out for \
                 the copies; {DROP}, or rename it if no transform changes it",
                column.name()
            );
        }
        ensure!(
            !speaks_of_cells,
            "its text speaks of single cells in {name:?}, which would be wrong after a transform"
        );
        let has_holes = stencil.has_holes();
        let is_reply = REPLIES.iter().any(|word| name.contains(word)) && !has_holes
            || String::from_utf8_lossy(value).contains("assistant");
        ensure!(
            !(self.is_asked
                && is_reply
                && self.record.solution.is_none()
                && value.iter().any(u8::is_ascii_digit)),
            "its answer is no board, and might be wrong after a transform"
        );
        Ok(if has_holes {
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
        let header = layout.header.as_deref().unwrap_or_default();
        for index in style.columns(layout) {
            self.redone
                .see(style.field(header, index), style.field(fields, index));
        }
        style.start_row(&mut self.line.text);
        let mut columns = style.columns(layout);
        while let Some(index) = columns.next() {
            let field = style.field(fields, index);
            let name = style.field(header, index);
            let here = boards
                .iter()
                .filter(|(place, _)| first_field(*place) == index);
            for (_, board) in here.clone() {
                self.check_follows(board, field, || style.name(self.record, layout, index))?;
            }
            let written = match here.clone().next() {
                Some(&(FieldSpan::Cells(first), board)) => {
                    let spelled = |cell| style.field(fields, first + cell);
                    let (mut blank, at) = (Vec::new(), board.iter().position(|&digit| digit == 0));
                    style.push_field(at.map_or(field, spelled), &mut blank);
                    blank.pop();
                    columns.nth(self.size.cells() - 2);
                    Written::Board(
                        board,
                        Spelling::in_fields(board, spelled, style.delimiter, blank),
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
                Written::Plain(board) => {
                    line.push_board(board.to_board(self.size), Spelling::PLAIN)
                }
                Written::Board(board, spelling) => {
                    line.text.extend(quote);
                    line.push_board(board.to_board(self.size), spelling);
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
        for (key, value) in &members {
            self.redone.see(key.as_bytes(), value.get().as_bytes());
        }
        self.line.text.push(b'{');
        for (key, value) in &members {
            let value = value.get().as_bytes();
            let here = boards.iter().filter(|(wanted, _)| *wanted == key);
            let here = Vec::from_iter(here.map(|(_, board)| *board));
            for board in &here {
                self.check_follows(board, value, || key.clone().into())?;
            }
            let written = self.choose(key.as_bytes(), value, &here, |spelling, board| {
                spelling.stays_json(board)
            })?;
            let line = &mut self.line;
            serde_json::to_writer(&mut line.text, key)?;
            line.text.push(b':');
            match written {
                Written::Copied => line.text.extend_from_slice(value),
                Written::Board(board, spelling) => {
                    line.push_board(board.to_board(self.size), spelling)
                }
                Written::Prose(stencil) => line.push_escaped(stencil, <[u8]>::to_vec),
                Written::Plain(board) => {
                    line.text.push(b'"');
                    line.push_board(board.to_board(self.size), Spelling::PLAIN);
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
