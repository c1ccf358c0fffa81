//! Signs that a low score would be the files' doing, and not the model's.

use anyhow::{Result, bail, ensure};
use sudoku_read::{Cells, FieldValue, is_unanswered};
use sudoku_sizes::{Rules, Size};
use sudoku_support::spelling::{option, option_with};

use super::report::Counts;
use super::row::Row;
use super::verdict::{Judge, Verdict};

/// How many stray grids are looked for among the puzzles.
const MAX_STRAYS: usize = 32;

/// What may yet be amiss with answers.
#[derive(Debug, Default)]
pub struct Doubts {
    /// Valid grids among the first answers that don't fit their own puzzles, and whether each has
    /// met another that it solves.
    strays: Vec<(Cells, bool)>,
    /// Whether it is by their marks that they don't fit, for which no clue need change.
    break_marks: bool,
}

impl Doubts {
    /// Refuses what the first rows alone show to be amiss. If most are solved, only their boxes can be.
    pub fn of(first: &[Row], verdicts: &[Verdict], judge: &Judge) -> Result<Self> {
        let (size, counts) = (judge.rules.size(), Counts::of(verdicts));
        check_boxes(first, size)?;
        if 2 * counts.solved > counts.rows {
            return Ok(Self::default());
        }
        let (mut said, mut floats, mut unrounded, mut boards, mut lowered) = (0, 0, 0, 0, 0);
        let (mut strays, mut unanswered, mut break_marks) = (Vec::new(), 0, false);
        for ((row, _, answer), verdict) in Row::samples(first).zip(verdicts) {
            if let FieldValue::Text(text) = answer {
                said += usize::from(!text.trim().is_empty());
                // The answer to an example changes the clues.
                let is_off = verdict.malformed || verdict.changed_clues;
                unanswered += u64::from(is_off && is_unanswered(text));
                if is_float(text.trim(), size, first.len()) {
                    floats += 1;
                    continue;
                }
            }
            boards += usize::from(!verdict.malformed);
            if verdict.malformed {
                // What is no small whole number is read as 255.
                let numbers = answer.numbers(size).unwrap_or_default();
                let odd = numbers.iter().filter(|&&cell| cell == u8::MAX).count();
                unrounded += usize::from(2 * odd > size.cells());
            } else if verdict.changed_clues {
                let board = judge.cells(row, answer);
                let mut cells = row.puzzle.iter().zip(&*board);
                lowered += usize::from(cells.all(|(&clue, &cell)| clue == 0 || clue == cell + 1));
                if !board.contains(&0) && !verdict.broken_rules {
                    strays.push((board, false));
                }
            }
            // A small grid that breaks its marks may well keep another row's by chance.
            if verdict.broken_rules && row.rules.is_some() && !judge.rules.has_few_grids() {
                let board = Some(judge.cells(row, answer)).filter(|it| !it.contains(&0));
                strays.extend(board.map(|board| (board, false)));
                break_marks = true;
            }
        }
        ensure!(
            unanswered < counts.rows.max(2),
            "every chat ends in its question, so there is no model's answer to score"
        );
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
        if judge.rules.has_few_grids() && 4 * strays.len() < 3 * boards {
            strays.clear();
        }
        strays.sort_unstable_by(|a, b| a.0[..].cmp(&b.0));
        strays.dedup();
        strays.truncate(MAX_STRAYS);
        Ok(Self {
            strays,
            break_marks,
        })
    }

    /// Whether the puzzles still matter.
    pub(super) fn are_open(&self) -> bool {
        !self.strays.is_empty()
    }

    /// Takes note of any of the dataset's puzzles.
    pub fn see(&mut self, rows: &[Row]) {
        let is_proper =
            |cells: &[u8]| cells.iter().filter(|&&it| it != 0).count() > cells.len() / 5;
        for (stray, fits) in self.strays.iter_mut().filter(|(_, fits)| !fits) {
            let suits = |row: &Row| match (&row.rules, &row.solution) {
                (None, _) => is_proper(&row.puzzle),
                (Some(_), Some(stored)) => stored == stray,
                (Some(rules), None) => !rules.are_broken_by(stray),
            };
            *fits = (rows.iter()).any(|row| stray.keeps(&row.puzzle) && suits(row));
        }
    }

    /// Once all puzzles are seen, refuses answers that are those of other rows.
    pub fn settle(&self, counts: Counts) -> Result<()> {
        let fitted = self.strays.iter().filter(|(_, fits)| *fits).count();
        let are_mostly_broken = 2 * counts.broken_rules > counts.rows - counts.malformed;
        let are_amiss = counts.warning().is_some() || (self.break_marks && are_mostly_broken);
        ensure!(
            !are_amiss || fitted < 2 || 2 * fitted <= self.strays.len(),
            "the answers solve the puzzles of other rows, so they are in another order; put them \
             in the puzzles' order"
        );
        Ok(())
    }
}

fn check_boxes(rows: &[Row], size: Size) -> Result<()> {
    let is_grid = |size, cells: &[u8]| {
        let rules = Rules::new(size);
        rules.fit(cells) && !cells.contains(&0) && !rules.are_broken_by(cells)
    };
    // A variant states its own boxes or regions.
    let classic = rows.iter().filter(|row| row.rules.is_none());
    let stored = classic.filter_map(|row| row.solution.as_deref());
    let fit_only = |one, not| (stored.clone()).any(|it| is_grid(one, it) && !is_grid(not, it));
    let is_twin = |it: &&Size| **it != size && it.side() == size.side();
    if let Some(&twin) = Size::ALL
        .iter()
        .find(is_twin)
        .filter(|&&it| fit_only(it, size))
    {
        ensure!(
            !fit_only(size, twin),
            "the sizes are mixed: some stored solutions have wide boxes, and others tall ones; \
             score each size apart"
        );
        bail!(
            "the stored solutions fit only boxes of {} rows and {} columns; give {}",
            twin.box_rows(),
            twin.box_columns(),
            option_with("size", twin.name())
        );
    }
    Ok(())
}

/// Whether a text is what remains of a board that was taken for a number.
fn is_float(text: &str, size: Size, rows: usize) -> bool {
    /// The digits that a spreadsheet keeps.
    const KEPT: usize = 15;
    let are_digits =
        |it: &str| it.len() == size.cells() && it.bytes().all(|it| it.is_ascii_digit());
    if are_digits(text) {
        // One answer may just stop there.
        let is_cut = text.find('0') == Some(KEPT) && text.trim_end_matches('0').len() == KEPT;
        let is_rounded = text
            .parse()
            .is_ok_and(|it: f64| it > 1e20 && format!("{it:.0}") == text);
        return (is_cut && rows > 2) || is_rounded;
    }
    let is_large = |number: f64| number.log10() >= (size.cells() / 2) as f64;
    let has_exponent = text.len() < size.cells() + 16 && text.contains(['e', 'E']);
    text.strip_suffix(".0").is_some_and(are_digits)
        || (has_exponent && text.replace(',', ".").parse().is_ok_and(is_large))
}
