//! What a request makes of a puzzle that is given: it adds clues, and it filters.

use sudoku_core::Request;
use sudoku_core::seeded::{SeededRng, below};
use sudoku_sizes::{Board, BoardRef, Row};

const PURPOSE: u64 = 192;

/// The puzzle with this number, with as many clues as its turn gives it among the counts that
/// aren't below its own.
pub(super) fn with_clues(row: &Row, request: &Request, [seed, number]: [u64; 2]) -> Option<Board> {
    if request.clue_ranges().is_empty() {
        return Some(row.puzzle);
    }
    let own = row.puzzle.clue_count();
    let counts = request.clue_ranges().iter().cloned().flatten();
    let mut counts = counts.map(usize::from).filter(|&count| count >= own);
    let turn = number.checked_rem(counts.clone().count() as u64)?;
    let (mut cells, mut rng) = (
        row.puzzle.cells().to_vec(),
        SeededRng::numbered(PURPOSE, &[seed, number]),
    );
    let mut blanks = Vec::from_iter((0..cells.len()).filter(|&cell| cells[cell] == 0));
    for _ in own..counts.nth(turn as usize)? {
        let cell = blanks.remove(below(&mut rng, blanks.len() as u64) as usize);
        cells[cell] = row.solution.cells()[cell];
    }
    Board::new(row.puzzle.size(), &cells).ok()
}

/// Whether a puzzle with one solution has the symmetry, the depth, and any one of the ratings or
/// techniques.
pub(super) fn meets(puzzle: BoardRef<'_>, request: &Request) -> bool {
    let (cells, side) = (puzzle.cells(), puzzle.rules().size().side());
    let is_symmetric = |cell| {
        let images = request.clue_symmetry().images(side, cell);
        (images.iter()).all(|&image| (cells[image] == 0) == (cells[cell] == 0))
    };
    let has_depth = |wanted| match puzzle.depth() {
        Some(depth) => depth == wanted || (1..depth).contains(&wanted),
        None => false,
    };
    let rate = |ratings| puzzle.for_rating().ok()?.rate_within(ratings);
    let (ratings, techniques) = (request.rating_ranges(), request.hardest_techniques());
    (0..cells.len()).all(is_symmetric)
        && request.wanted_depth().is_none_or(has_depth)
        && (ratings.is_empty() || ratings.iter().any(|range| rate(range.clone()).is_some()))
        && (techniques.is_empty()
            || (techniques.iter())
                .any(|&it| rate(it.ratings()).is_some_and(|found| found.technique == Some(it))))
}
