//! The pencil marks that a reader needs to follow a step which rules some out.

use std::io::{self, Write};

use sudoku_sizes::game::{Game, Playable};

/// Draws them under column names, with a dot for each filled cell.
pub(super) fn draw(game: &Game, text: &mut Vec<u8>) -> io::Result<()> {
    let (board, size) = (game.board(), game.board().size());
    let (box_rows, box_columns) = match board.rules().has_regions() {
        true => (size.side(), size.side()),
        false => (size.box_rows(), size.box_columns()),
    };
    let marks = Vec::from_iter(board.all_cells().map(|cell| match board.digit_in(cell) {
        Some(_) => ".".to_owned(),
        None => String::from_iter(game.candidates(cell).map(|it| it.to_string())),
    }));
    let names = Vec::from_iter((1..=size.side()).map(|column| format!("c{column}")));
    let width = |column: usize| {
        let lengths = marks[column..].iter().step_by(size.side()).map(String::len);
        lengths.fold(names[column].len(), usize::max)
    };
    let line = |fields: &[String]| {
        let padded = |column: usize| format!("{:1$}", fields[column], width(column));
        let fields = Vec::from_iter((0..size.side()).map(padded));
        let stacks = fields.chunks(box_columns).map(|it| it.join(" "));
        Vec::from_iter(stacks).join(" │ ")
    };
    let header = line(&names);
    let rule = header.replace(|c| c != '│', "─").replace('│', "┼");
    writeln!(text, "     candidates:")?;
    let label = format!("r{}", size.side()).len();
    let mut write =
        |name: &str, line: &str| writeln!(text, "       {name:label$} {}", line.trim_end());
    write("", &header)?;
    for (row, fields) in marks.chunks(size.side()).enumerate() {
        if row % box_rows == 0 {
            write("", &rule)?;
        }
        write(&format!("r{}", row + 1), &line(fields))?;
    }
    Ok(())
}
