//! The crate through its public API.

mod batches;
mod classes;
mod drawings;
mod games;
mod pinned;
mod plain;
mod solving;
mod streams;
mod variant_games;
mod variants;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use sudoku_sizes::{Board, Confinement, Error, Row, Size, SplitBy, Stream, Symmetry};

const OTHER_SIZES: [Size; 4] = [Size::Four, Size::Six, Size::Twelve, Size::Sixteen];

const NOT_NINE: [Size; 6] = [
    Size::Four,
    Size::Six,
    Size::SixTall,
    Size::Twelve,
    Size::TwelveTall,
    Size::Sixteen,
];

/// A stream's arguments in one value, for tests to vary.
#[derive(Clone)]
struct Request {
    size: Size,
    puzzles: bool,
    clues: Vec<RangeInclusive<u8>>,
    symmetry: Symmetry,
    depth: Option<u8>,
    split_by: SplitBy,
    keys: Range<u64>,
    excluded: Arc<Vec<u64>>,
    copies: u32,
}

impl Request {
    fn grids(size: Size) -> Self {
        Self {
            size,
            puzzles: false,
            clues: Vec::new(),
            symmetry: Symmetry::None,
            depth: None,
            split_by: SplitBy::Both,
            keys: 0..1 << 63,
            excluded: Arc::default(),
            copies: 0,
        }
    }

    fn puzzles(size: Size) -> Self {
        Self {
            puzzles: true,
            ..Self::grids(size)
        }
    }
}

fn open(all: &Request, seed: u64) -> Result<Stream, Error> {
    let request = sudoku_sizes::Request::new()
        .clues_in_turn(all.clues.clone())
        .symmetry(all.symmetry);
    let request = all
        .depth
        .into_iter()
        .fold(request, sudoku_sizes::Request::depth);
    let mut within = Confinement::default();
    (within.split_by, within.keys) = (all.split_by, all.keys.clone());
    (within.excluded, within.copies) = (all.excluded.clone(), all.copies);
    Stream::new(
        &all.size.into(),
        all.puzzles.then_some(&request),
        &within,
        seed,
    )
}

/// Puzzles with this many clues, or with 0 minimal ones.
fn with_clues(size: Size, clues: u8) -> Request {
    let mut request = Request::puzzles(size);
    request.clues.extend((clues > 0).then_some(clues..=clues));
    request
}

/// Puzzles that are quick to make, though some need guesses.
fn usual(size: Size) -> Request {
    let clues = [
        (Size::Twelve, 60),
        (Size::TwelveTall, 60),
        (Size::Sixteen, 120),
    ];
    with_clues(
        size,
        clues
            .iter()
            .find(|each| each.0 == size)
            .map_or(0, |each| each.1),
    )
}

/// The first rows of seed 1, or all if there are fewer.
fn rows(request: &Request, count: u64) -> Vec<Row> {
    let stream = open(request, 1).unwrap();
    (0..count.min(stream.rows()))
        .map(|row| stream.get(row).unwrap())
        .collect()
}

fn has_symmetry(board: &Board, symmetry: Symmetry) -> bool {
    let (size, is_clue) = (board.size(), |cell: usize| board.cells()[cell] != 0);
    (0..size.cells())
        .all(|cell| symmetry.images(size.side(), cell).map(is_clue) == [is_clue(cell); 8])
}
