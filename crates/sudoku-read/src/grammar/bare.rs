//! A text that is one board and nothing else: a run of cells, an array, named rows or a list of clues.

use sudoku_support::count;

use crate::board::{Cells, Shape};
use crate::grammar::cells::{is_missing, is_spacer};
use crate::grammar::find::boards::Findings;
use crate::grammar::find::markup::Plain;
use crate::grammar::find::placements::{Placements, are_triples};
use crate::grammar::find::rows::names_other_unit;

const ONE_HOT: &str =
    "the array seems to be one-hot, which is read only from NumPy and Parquet files";
const SAVED_GAME: &str = "this saved game of OpenSudoku is damaged, or of an unknown version";

impl Shape {
    pub(crate) fn board(self, text: &[u8]) -> Option<Cells> {
        (text.len() >= self.cells()).then_some(())?;
        (self
            .compact_board(text)
            .or_else(|| self.list_of_digits(text)))
        .or_else(|| self.bare_board(&String::from_utf8_lossy(text))?.ok())
    }

    /// A quick way for the usual array, whose numbers have one digit.
    fn list_of_digits(self, text: &[u8]) -> Option<Cells> {
        let (mut cells, mut count, mut follows_digit) = ([0; Self::MAX_CELLS], 0, false);
        for &byte in text {
            match byte {
                b'0'..=b'9' if !follows_digit => *cells.get_mut(count)? = byte - b'0',
                b'[' | b']' if count.is_multiple_of(self.side()) => {}
                b',' | b' ' | b'\n' => {}
                _ => return None,
            }
            follows_digit = byte.is_ascii_digit();
            count += usize::from(follows_digit);
        }
        (count == self.cells() && self.allows(&cells[..count]))
            .then(|| Cells::from_cells(&cells[..count]))
    }

    /// The board that is all of `text`, or the cause that rules out any other reading of it.
    pub(crate) fn bare_board(self, text: &str) -> Option<Result<Cells, String>> {
        let text = text.trim();
        let written = self.written_board(text);
        if matches!(written, Some(Ok(_))) || !self.may_be_bare(text) {
            return written;
        }
        self.saved_game(text)
            .or_else(|| {
                (Placements::may_start(text, self) && text.contains([']', ')', '=', ':']))
                    .then_some(())?;
                let clues = Placements::new(text, self);
                clues.puzzle().filter(|_| !clues.has_more).map(Ok)
            })
            .or(written)
    }

    /// This leaves room for an indented one-hot array, and spares long texts the work.
    fn may_be_bare(self, text: &str) -> bool {
        text.len() <= 64 * self.side() * self.cells()
    }

    /// Like [`Self::bare_board`], if each cell is written in its place.
    pub(crate) fn written_board(self, text: &str) -> Option<Result<Cells, String>> {
        self.may_be_bare(text).then_some(())?;
        let plain = Plain::new(text);
        let text = &*plain.text;
        let symbols = (self.symbols(text, self.cells()))
            .or_else(|| self.rows_between_stops(text))
            .or_else(|| self.named_rows(text))
            .filter(|symbols| !are_triples(text, symbols, self));
        let board = symbols.map(|symbols| self.settle(&symbols));
        if !text.starts_with(['[', '(']) || (board.is_none() && self.is_prose(text)) {
            return board;
        }
        self.array_fault(text).map(Err).or(board).or_else(|| {
            // Blanks may be empty strings.
            let has_cells = !text.split(is_spacer).all(is_missing);
            (has_cells && text.contains(['"', '\''])).then_some(())?;
            let Findings { mut boards, damage } = Findings::new(text, self);
            let items = text.matches(',').count() + 1;
            (items == self.cells()).then_some(())?;
            damage
                .map(Err)
                .or(boards.pop().map(|board| Ok(board.cells)))
        })
    }

    /// What is wrong with the shape of an array whose items are in `text`.
    pub(crate) fn array_fault(self, text: &str) -> Option<String> {
        let (side, all) = (self.side(), self.cells());
        let length = |row: &str| {
            let row = row
                .rsplit('[')
                .next()?
                .trim_matches([',', ' ', '\t', '\r', '\n']);
            let words = row.split(is_spacer).filter(|word| !word.is_empty()).count();
            let items = row.matches(',').count() + 1;
            (words > 0 || items > 1).then_some(words.max(items))
        };
        let mut rows = Vec::from_iter(text.split(']').filter_map(length));
        if rows.len() == 1 {
            rows = text
                .split('"')
                .skip(1)
                .step_by(2)
                .filter_map(length)
                .collect();
        }
        let total: usize = rows.iter().sum();
        let odd = rows.iter().position(|&length| length != side);
        let has_digits = || text.contains(|mark| matches!(mark, '2'..='9')) && !text.contains('.');
        if [side * all, (side + 1) * all].contains(&total) && !has_digits() {
            Some(ONE_HOT.to_owned())
        } else if rows
            .iter()
            .all(|&length| length <= side / 2 || length == all)
            || rows.len() < 2
        {
            None
        } else if let Some(odd) = odd {
            let is_square = total == rows.len() * rows.len() && rows.len() != side;
            let remedy = is_square.then(|| self.other_size(rows.len()));
            let cells = count::of(rows[odd] as u64, "cell");
            let (row, remedy) = (odd + 1, remedy.unwrap_or_default());
            Some(format!("row {row} has {cells}, not {side}{remedy}"))
        } else {
            (!rows.len().is_multiple_of(side))
                .then(|| format!("the board has {} rows, not {side}", rows.len()))
        }
    }

    /// The board in fields of a cell each. Only nulls are no board.
    pub(crate) fn board_of_fields<Text: AsRef<str>>(
        self,
        fields: impl Iterator<Item = Text> + Clone,
    ) -> Option<Result<Cells, String>> {
        let symbol = |field: Text| match field.as_ref().as_bytes() {
            &[byte] if byte.is_ascii_digit() => self.symbol(byte.into()),
            _ => self.lone_symbol(field.as_ref()),
        };
        let symbols = Cells::collect(fields.clone().map(symbol))?;
        (symbols.len() == self.cells() && !fields.into_iter().all(|it| is_missing(it.as_ref())))
            .then(|| self.settle(&symbols))
    }

    fn join_rows<'a>(self, rows: impl Iterator<Item = &'a str>) -> Option<Cells> {
        let mut symbols = Cells::default();
        for row in rows {
            symbols.0.extend(self.symbols(row, self.side())?.0);
        }
        (symbols.len() == self.cells()).then_some(symbols)
    }

    /// `070500620.259600000.…`
    pub(crate) fn rows_between_stops(self, text: &str) -> Option<Cells> {
        self.join_rows(text.split_terminator('.'))
    }

    /// `{"row_1": […], …}`. The rows go by their names, since sorted keys have 10 before 2.
    fn named_rows(self, text: &str) -> Option<Cells> {
        let mut rows = Vec::new();
        let mut rest = text.strip_prefix('{')?.strip_suffix('}')?;
        while let Some((before, row)) = rest.rsplit_once(':') {
            let name;
            (rest, name) = before.rsplit_once(',').unwrap_or(("", before));
            let name = name.trim_matches(is_spacer);
            let stem = name.trim_end_matches(char::is_numeric);
            let (stem, number) = match name[stem.len()..].parse() {
                Ok(number) => (stem, number),
                Err(_) => (
                    name.get(..name.len().checked_sub(1)?)?,
                    name.bytes().last()?,
                ),
            };
            rows.push((stem, number, row));
        }
        rows.sort_unstable();
        let count_up = rows.is_sorted_by(|a, b| a.0 == b.0 && a.1.checked_add(1) == Some(b.1));
        let stem = rows.first()?.0;
        (count_up && !names_other_unit(&format!("{stem}1"))).then_some(())?;
        self.join_rows(rows.iter().map(|row| row.2))
    }

    /// OpenSudoku writes `version: N` and then, for each cell, its digit, one or more notes, and 0 if
    /// it is a clue or 1 if the player may edit it, each followed by a bar.
    pub(crate) fn saved_game(self, text: &str) -> Option<Result<Cells, String>> {
        let rest = text.strip_prefix("version: ")?.split(['"', '\'']).next()?;
        let (version, cells) = rest
            .split_once(['\n', ';', ' '])
            .filter(|_| rest.contains('|'))?;
        let width = match version.split(['&', '\r']).next()? {
            "1" | "2" | "3" => 3,
            "4" => 4,
            "5" => 5,
            _ => return Some(Err(SAVED_GAME.to_owned())),
        };
        let fields = Vec::from_iter(cells.split('|').filter(|field| !field.trim().is_empty()));
        let clues = fields.chunks(width).map(|cell| match cell.get(width - 1) {
            Some(&"0") => self.lone_cell(cell[0]),
            Some(&"1") => Some(0),
            _ => None,
        });
        let clues = Cells::collect(clues).filter(|clues| clues.len() == self.cells());
        Some(clues.ok_or_else(|| SAVED_GAME.to_owned()))
    }
}
