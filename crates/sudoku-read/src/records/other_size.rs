//! Telling a file of another size from a damaged one. It only words an error: the size is never
//! guessed.

use std::cmp::Reverse;

use sudoku_sizes::Size;
use sudoku_support::spelling::option_with;

use crate::board::Shape;
use crate::error::ReadError;
use crate::record::Record;

/// How many records of a file's start are looked at.
const SAMPLE: usize = 64;

/// Whether boards of another size read without an error: a run of a larger board's small digits
/// and blanks is often as long as a small board, and boxes of another shape don't show in a file.
pub(crate) fn may_pass_unseen(shape: Shape) -> bool {
    shape.side() < Shape::CLASSIC.side() || others(shape).any(|it| it.side() == shape.side())
}

fn others(shape: Shape) -> impl Iterator<Item = Shape> {
    let all = Size::ALL.iter().map(|&size| Shape::from(size));
    all.filter(move |&other| other != shape)
}

/// Whether several whole puzzles break the boxes of `shape` alone, and none those of `other` alone.
fn fit_only(other: Shape, shape: Shape, records: &[Record]) -> bool {
    let breaking = |one: Shape, not: Shape| {
        let puzzles = records.iter().map(|record| &record.puzzle);
        let whole = puzzles.filter(|it| it.iter().filter(|&&cell| cell != 0).count() > one.side());
        whole
            .filter(|it| one.has_clash(it) && !not.has_clash(it))
            .count()
    };
    breaking(shape, other) >= 2 && breaking(other, shape) == 0
}

/// The remedy for a file whose start is better read as boards of another shape. `read` reads that
/// start afresh.
pub(crate) fn remedy<Records: Iterator<Item = Result<Record, ReadError>>>(
    shape: Shape,
    read: impl Fn(Shape) -> Option<Records>,
) -> Option<String> {
    let sample = |shape| Vec::from_iter(read(shape).into_iter().flatten().take(SAMPLE));
    let own = Vec::from_iter(sample(shape).into_iter().flatten());
    let mut twins = others(shape).filter(|other| other.side() == shape.side());
    if let Some(twin) = twins.find(|&twin| fit_only(twin, shape, &own)) {
        let size = twin.size();
        return Some(format!(
            "the clues fit only boxes of {} rows and {} columns; give {}",
            size.box_rows(),
            size.box_columns(),
            option_with("size", size.name())
        ));
    }
    let support = |other: Shape| {
        // Boards that were read are outweighed only by larger ones that they are pieces of.
        (own.is_empty() || other.side() > shape.side()).then_some(())?;
        let records = sample(other);
        let boards = || records.iter().flatten();
        let is_piece = |piece: &Record| {
            let mut wholes = boards().filter(|whole| whole.line == piece.line);
            wholes.any(|whole| {
                let mut cells = whole.puzzle.iter();
                !shape.allows(&whole.puzzle)
                    && (piece.puzzle.iter()).all(|cell| cells.any(|other| other == cell))
            })
        };
        let sound = boards().filter(|it| !other.has_clash(&it.puzzle)).count();
        // Many records may be damaged, but one or a few can be boards by chance.
        let needed = (records.len() / 4).max(2).min(records.len()).max(1);
        (sound >= needed && own.iter().all(is_piece)).then_some((
            sound,
            other.side(),
            Reverse(other.size()),
        ))
    };
    let (_, side, Reverse(size)) = others(shape).filter_map(support).max()?;
    let (cells, named) = (side * side, option_with("size", size.name()));
    Some(format!(
        "the boards have {cells} cells, so they are {side}×{side}, not {shape}; give {named}"
    ))
}
