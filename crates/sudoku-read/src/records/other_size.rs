//! Telling a file of another size from a damaged one. It only words an error: the size is never
//! guessed.

use std::cmp::Reverse;

use sudoku_sizes::Size;
use sudoku_support::spelling::option_with;

use crate::board::{are_cells, has_clash};
use crate::grammar::causes::IF_MIXED;
use crate::record::Record;

fn others(size: Size) -> impl Iterator<Item = Size> {
    Size::ALL.iter().copied().filter(move |&it| it != size)
}

/// Whether boards of another size read without an error: a run of a larger board's small digits
/// and blanks is often as long as a small board, and boxes of another shape don't show in a file.
pub(crate) fn may_pass_unseen(size: Size) -> bool {
    size.side() < 9 || others(size).any(|other| other.side() == size.side())
}

/// The remedy for a file whose start is better read at another size. `sample` reads that start
/// afresh, with `None` for each error.
pub(crate) fn remedy(size: Size, sample: impl Fn(Size) -> Vec<Option<Record>>) -> Option<String> {
    let own = Vec::from_iter(sample(size).into_iter().flatten());
    if own.iter().any(|record| record.is_fpuzzle) {
        return None;
    }
    let breaking = |one: Size, not: Size| {
        let whole = own
            .iter()
            .map(|it| &it.puzzle)
            .filter(|it| it.clues() > one.side());
        whole
            .filter(|it| has_clash(it, one) && !has_clash(it, not))
            .count()
    };
    let mut twins = others(size).filter(|other| other.side() == size.side());
    if let Some(twin) = twins.find(|&twin| breaking(size, twin) >= 2 && breaking(twin, size) == 0) {
        let (rows, columns, named) = (
            twin.box_rows(),
            twin.box_columns(),
            option_with("size", twin.name()),
        );
        return Some(format!(
            "the clues fit only boxes of {rows} rows and {columns} columns; give {named}"
        ));
    }
    let support = |other: Size| {
        // Boards that were read are outweighed only by larger ones that they are pieces of.
        let records = (own.is_empty() || other.side() > size.side()).then(|| sample(other))?;
        let boards = || records.iter().flatten();
        let is_piece = |piece: &Record| {
            boards()
                .filter(|whole| whole.line == piece.line)
                .any(|whole| {
                    let mut cells = whole.puzzle.iter();
                    let is_within = piece.puzzle.iter().all(|cell| cells.any(|it| it == cell));
                    is_within && !are_cells(&whole.puzzle, size)
                })
        };
        let sound = boards().filter(|it| !has_clash(&it.puzzle, other)).count();
        // Many records may be damaged, but one or a few can be boards by chance.
        let needed = (records.len() / 4).max(2).min(records.len()).max(1);
        let merit = (
            sound,
            other.side(),
            Reverse(other),
            records.iter().any(Option::is_none),
        );
        (sound >= needed && own.iter().all(is_piece)).then_some(merit)
    };
    let (_, side, Reverse(other), has_others) = others(size).filter_map(support).max()?;
    let (cells, named) = (side * side, option_with("size", other.name()));
    let mixed = if has_others { IF_MIXED } else { "" };
    Some(format!(
        "the boards have {cells} cells, so they are {side}×{side}, not {size}; give {named}{mixed}"
    ))
}
