//! Signs that a low score would be the files' doing, and not the model's.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, bail, ensure};
use sudoku_read::{Cells, FieldValue};
use sudoku_sizes::{Rules, Size};
use sudoku_support::spelling::{option, option_with};

use super::notation::Notation;
use super::report::Counts;
use super::row::Row;

/// How many stray grids are looked for among the puzzles.
const MAX_STRAYS: usize = 32;

/// Valid grids among the first answers that don't fit their own puzzles, and may fit others.
#[derive(Debug, Default)]
pub struct Doubts {
    strays: Vec<Cells>,
    /// A bit for each stray that has met a puzzle that it solves.
    fitted: AtomicU64,
}

impl Doubts {
    /// Refuses what the first rows alone show to be amiss.
    pub fn of(first: &[Row], notation: Notation, size: Size) -> Result<Self> {
        check_boxes(first, size)?;
        let rules = Rules::new(size);
        let (mut said, mut floats, mut boards, mut lowered) = (0, 0, 0, 0);
        let (mut strays, mut unrounded) = (Vec::new(), 0);
        for (row, answer) in first
            .iter()
            .flat_map(|row| row.answers().map(move |it| (row, it)))
        {
            if let FieldValue::Text(text) = answer {
                let is_float = is_float(text.trim(), size, first.len());
                floats += usize::from(is_float);
                said += usize::from(!text.trim().is_empty());
                if is_float {
                    continue;
                }
            }
            let board = notation.cells(&row.puzzle, answer, size);
            if !rules.fit(&board) {
                // What is no small whole number is read as 255, and a token is one less.
                let odd = board.iter().filter(|&&cell| cell >= u8::MAX - 1).count();
                unrounded += usize::from(2 * odd > size.cells());
                continue;
            }
            boards += 1;
            if board.keeps(&row.puzzle) {
                continue;
            }
            let mut cells = row.puzzle.iter().zip(&*board);
            lowered += usize::from(cells.all(|(&clue, &cell)| clue == 0 || clue == cell + 1));
            if !board.contains(&0) && !rules.are_broken_by(&board) {
                strays.push(board);
            }
        }
        ensure!(
            floats <= boards || floats < said.min(3),
            "the answers have become numbers such as 2.39E+80, as in a spreadsheet or a data \
             frame, and have lost digits; make the file again with their column as text"
        );
        ensure!(
            unrounded <= boards || unrounded < 2,
            "the answers' cells are no small whole numbers; round them, or take the argmax of logits"
        );
        ensure!(
            2 * lowered <= boards || lowered < 2,
            "the answers have every clue one lower, so they count from 0; add 1 to each cell, or \
             give them as arrays without {}",
            option("numbers")
        );
        // Any 4×4 grid fits some puzzle by chance, so it takes nearly all answers to raise a doubt.
        if rules.has_few_grids() && 4 * strays.len() < 3 * boards {
            strays.clear();
        }
        strays.sort_unstable_by(|a, b| a[..].cmp(b));
        strays.dedup();
        strays.truncate(MAX_STRAYS);
        Ok(Self {
            strays,
            fitted: AtomicU64::new(0),
        })
    }

    /// Takes note of any of the dataset's puzzles.
    pub fn see(&self, puzzle: &[u8]) {
        let is_proper = || puzzle.iter().filter(|&&cell| cell != 0).count() > puzzle.len() / 5;
        for (at, stray) in self.strays.iter().enumerate() {
            if stray.keeps(puzzle) && is_proper() {
                self.fitted.fetch_or(1 << at, Relaxed);
            }
        }
    }

    /// Once all puzzles are seen, refuses answers that are those of other rows.
    pub fn settle(&self, counts: Counts) -> Result<()> {
        let fitted = self.fitted.load(Relaxed).count_ones() as usize;
        ensure!(
            counts.warning().is_none() || fitted < 2 || 2 * fitted <= self.strays.len(),
            "the answers solve the puzzles of other rows, so they are in another order; put them \
             in the puzzles' order"
        );
        Ok(())
    }
}

fn check_boxes(rows: &[Row], size: Size) -> Result<()> {
    let fit_only = |one: Size, not: Size| {
        let (one, not) = (Rules::new(one), Rules::new(not));
        let mut stored = rows.iter().filter_map(|row| row.solution.as_ref());
        stored.any(|it| {
            one.fit(it) && !it.contains(&0) && !one.are_broken_by(it) && not.are_broken_by(it)
        })
    };
    for &twin in Size::ALL
        .iter()
        .filter(|&&it| it != size && it.side() == size.side())
    {
        if fit_only(twin, size) && !fit_only(size, twin) {
            bail!(
                "the stored solutions fit only boxes of {} rows and {} columns; give {}",
                twin.box_rows(),
                twin.box_columns(),
                option_with("size", twin.name())
            );
        }
    }
    Ok(())
}

/// Whether a text is what remains of a board that was taken for a number.
fn is_float(text: &str, size: Size, rows: usize) -> bool {
    /// The digits that a spreadsheet keeps.
    const KEPT: usize = 15;
    let are_digits =
        |text: &str| text.len() == size.cells() && text.bytes().all(|it| it.is_ascii_digit());
    if are_digits(text) {
        // One answer may just stop there.
        return rows > 2
            && text.find('0') == Some(KEPT)
            && text.trim_end_matches('0').len() == KEPT;
    }
    let is_large = |number: f64| number.log10() >= (size.cells() / 2) as f64;
    let has_exponent = text.len() < 32 && text.contains(['e', 'E']);
    text.strip_suffix(".0").is_some_and(are_digits)
        || (has_exponent && text.replace(',', ".").parse().is_ok_and(is_large))
}
