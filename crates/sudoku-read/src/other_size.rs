//! Telling a file of another size from a damaged one. It only words an error: the size is never
//! guessed.

use sudoku_sizes::Size;

use crate::board::Shape;
use crate::error::ReadError;
use crate::record::Record;

/// How many records of a file's start are looked at.
const SAMPLE: usize = 64;

/// Whether a run of a larger board's small digits and blanks is often as long as this board.
pub(crate) fn may_be_a_piece(shape: Shape) -> bool {
    shape.side() < Shape::CLASSIC.side()
}

/// The remedy for a file whose start is better read as boards of another shape. `read` reads that
/// start afresh.
pub(crate) fn remedy<Records: Iterator<Item = Result<Record, ReadError>>>(
    shape: Shape,
    read: impl Fn(Shape) -> Option<Records>,
) -> Option<String> {
    let sample = |shape| Vec::from_iter(read(shape).into_iter().flatten().take(SAMPLE));
    let own = Vec::from_iter(sample(shape).into_iter().flatten());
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
        (sound >= needed && own.iter().all(is_piece)).then_some((sound, other.side()))
    };
    let others = Size::ALL.iter().map(|&size| Shape::from(size));
    let (_, side) = (others.filter(|&other| other != shape).filter_map(support)).max()?;
    let cells = side * side;
    Some(format!(
        "the boards have {cells} cells, so they are {side}×{side}, not {shape}; give --size {side}"
    ))
}
