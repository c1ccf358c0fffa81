//! A puzzle's solving as text. `docs/teaching.md` defines it, and it can never change.

use std::fmt::{self, Write};

use sudoku_core::Puzzle;
use sudoku_core::rating::Trace;
use sudoku_sizes::Board;

use crate::made::UNIQUE;

pub(crate) fn write_trace(trace: &Trace, text: &mut String) -> fmt::Result {
    for step in &trace.placements {
        write!(text, "{}={}", step.cell, step.digit)?;
        text.extend([":", step.technique.name(), " "]);
    }
    text.pop();
    Ok(())
}

pub(crate) fn write_search_trace(puzzle: &Board, text: &mut String) -> fmt::Result {
    (puzzle.search_trace()).try_for_each(|step| write!(text, "{step} "))?;
    text.pop();
    Ok(())
}

pub(crate) fn write_steps(puzzle: &Puzzle, text: &mut String) -> fmt::Result {
    for step in puzzle.steps().expect(UNIQUE) {
        text.extend(["[", step.technique().name(), "] "]);
        write!(text, "{step}")?;
        (step.chains().iter()).try_for_each(|chain| write!(text, " ({chain})"))?;
        text.push('\n');
    }
    text.pop();
    Ok(())
}
