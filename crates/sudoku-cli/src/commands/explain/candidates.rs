//! The pencil marks that a reader needs to follow a step which rules some out.

use std::io::{self, Write};

use sudoku_core::Cell;
use sudoku_core::game::Game;

/// Draws them under column names, with a dot for each filled cell.
pub(super) fn draw(game: &Game, text: &mut Vec<u8>) -> io::Result<()> {
    let marks = Vec::from_iter(Cell::all().map(|cell| match game.board().get(cell) {
        Some(_) => ".".to_owned(),
        None => String::from_iter(game.candidates(cell).map(|it| char::from(b'0' + it.get()))),
    }));
    let names: [String; 9] = std::array::from_fn(|column| format!("c{}", column + 1));
    let width = |column: usize| {
        let lengths = marks[column..].iter().step_by(9).map(String::len);
        lengths.fold(names[column].len(), usize::max)
    };
    let line = |fields: &[String]| {
        let padded = |column: usize| format!("{:1$}", fields[column], width(column));
        let stack = |first: usize| [first, first + 1, first + 2].map(padded).join(" ");
        [0, 3, 6].map(stack).join(" │ ")
    };
    let header = line(&names);
    let rule = header.replace(|c| c != '│', "─").replace('│', "┼");
    writeln!(text, "     candidates:\n          {}", header.trim_end())?;
    for (row, fields) in marks.chunks(9).enumerate() {
        if row % 3 == 0 {
            writeln!(text, "          {rule}")?;
        }
        writeln!(text, "       r{} {}", row + 1, line(fields).trim_end())?;
    }
    Ok(())
}
