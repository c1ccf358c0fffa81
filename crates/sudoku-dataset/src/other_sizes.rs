//! Asks for and makes the boards of rows that are not 9×9.

use std::ops::RangeInclusive;

use sudoku_core::Method;
use sudoku_sizes::{Request, Size, Stream};

use crate::boards::Boards;
use crate::chat::Chat;
use crate::column::Column;
use crate::error::{Result, refuse};
use crate::kind::Kind;

/// As many rows as stay in a fast cache until their columns are used.
const BATCH_ROWS: u64 = 256;

pub(crate) fn request(
    size: Size,
    kind: Kind,
    method: Method,
    wanted: &sudoku_core::Request,
) -> Result<Request> {
    let (clues, symmetry) = (wanted.clue_ranges(), wanted.clue_symmetry());
    if method != Method::Uniform {
        refuse!("the {method} method makes only 9×9 grids, not {size}");
    } else if !(wanted.rating_ranges().is_empty() && wanted.hardest_techniques().is_empty()) {
        refuse!(
            "Sudoku Explainer's ratings and techniques exist only for 9×9, not {size}; \
             depth measures difficulty at every size"
        );
    }
    let mut request = match kind {
        Kind::Grids => Request::grids(size),
        Kind::Puzzles => Request::puzzles(size),
    };
    let widen = |counts: &RangeInclusive<u8>| (*counts.start()).into()..=(*counts.end()).into();
    (request.clues, request.symmetry) = (clues.iter().map(widen).collect(), symmetry);
    request.depth = wanted.wanted_depth();
    Ok(request)
}

pub(crate) fn check_traces(request: &Request, columns: &[Column], chat: &Chat) -> Result<()> {
    let reasoning = Column::reasoning(chat);
    let mut written = columns.iter().chain(&reasoning);
    if written.any(|column| *column == Column::SEARCH_TRACE) && !request.has_short_traces() {
        refuse!(
            "search_trace can run to millions of moves for such {} puzzles; ask for more clues",
            request.size
        );
    }
    Ok(())
}

/// The original rows of a job, and of a batch.
pub(crate) fn pace(stream: &Stream) -> [u64; 2] {
    let job = stream.batch_rows() as u64;
    [job, job.min(BATCH_ROWS)]
}

pub(crate) fn make_boards(stream: &Stream, boards: &mut Boards) -> Result<()> {
    boards.other_grids.clear();
    boards.other_puzzles.clear();
    let size = boards.grouping.size();
    for (number, ids) in boards.grouping.runs(&boards.ids) {
        let original = stream.get(number)?;
        for id in ids {
            let row = stream.copy(number, &original, (id - number * size) as u32);
            boards.other_puzzles.push(row.puzzle);
            boards.other_grids.push(row.solution);
        }
    }
    Ok(())
}
