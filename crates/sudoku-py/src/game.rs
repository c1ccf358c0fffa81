//! The compiled part of `Game`.

use std::num::NonZeroU32;

use anyhow::Context;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyString;
use sudoku_judge::{play, thoughts};
use sudoku_read::{FieldValue, size_of};
use sudoku_sizes::game::Playable;

use crate::boards::Puzzles;
use crate::failure::Raising;
use crate::work::watched;

/// A cell's row and column from 1, its digit as a number and as text, the technique and the reason.
type Advice = (usize, usize, u8, String, String, String);

const CELL_PIXELS: f64 = 44.0;

#[pyclass(module = "sudoku_bulk._native")]
pub struct Episode(play::Episode);

#[pymethods]
impl Episode {
    /// A game of the first puzzle, which must be there.
    #[new]
    fn new(py: Python<'_>, puzzles: Puzzles, lives: Option<NonZeroU32>) -> Raising<Self> {
        let may_be_slow = puzzles.rules().may_give_up();
        let open = move || play::Episode::new(puzzles.board(0).into(), lives);
        Ok(Self(match may_be_slow {
            true => watched(py, move |_| Ok(open()?))?,
            false => open()?,
        }))
    }

    #[staticmethod]
    fn size_of(py: Python<'_>, puzzle: String, solution: String) -> Option<String> {
        let [puzzle, solution] = [puzzle, solution].map(FieldValue::Text);
        py.detach(|| Some(size_of(&puzzle, &solution)?.name()))
    }

    #[staticmethod]
    fn load(saved: &str) -> Raising<Self> {
        let episode = serde_json::from_str(saved).context("the pickled game is damaged")?;
        Ok(Self(episode))
    }

    fn save(&self) -> Raising<String> {
        Ok(serde_json::to_string(&self.0)?)
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn step(&mut self, reply: &Bound<'_, PyString>, tag: Option<&str>) -> (&'static str, f64) {
        let reply = thoughts::with_usual_tags(&reply.to_string_lossy(), tag);
        let (verdict, reward) = self.0.step(&reply);
        (verdict.name(), reward)
    }

    fn undo(&mut self) -> Raising<bool> {
        Ok(self.0.undo()?)
    }

    /// It works on a copy, so that other threads can go on using the game.
    fn advice(this: &Bound<'_, Self>) -> Raising<Option<Advice>> {
        let episode = this.borrow().0.clone();
        let advice = watched(this.py(), move |_| Ok(episode.advice()))?;
        Ok(advice.map(|it| {
            let (cell, digit) = (it.placement.cell, it.placement.digit);
            let (symbol, technique) = (digit.to_string(), it.technique.to_string());
            let (row, column) = (cell.row() + 1, cell.column() + 1);
            (row, column, digit.get(), symbol, technique, it.reason)
        }))
    }

    fn board<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        PyArray1::from_slice(py, self.0.game().board().cells())
    }

    fn givens<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u8>> {
        PyArray1::from_slice(py, self.0.game().givens().cells())
    }

    fn candidates<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let (game, size) = (self.0.game(), self.0.game().board().size());
        let mut open = vec![false; size.cells() * size.side()];
        for (cell, digits) in game.board().all_cells().zip(open.chunks_mut(size.side())) {
            (game.candidates(cell)).for_each(|it| digits[usize::from(it.get() - 1)] = true);
        }
        open.into_pyarray(py)
    }

    fn line(&self) -> String {
        self.0.game().board().to_string()
    }

    fn rules(&self) -> String {
        self.0.game().board().rules().words()
    }

    fn svg(&self) -> String {
        let (givens, board) = (self.0.game().givens(), self.0.game().board());
        let width = CELL_PIXELS * board.size().side() as f64;
        givens.view().to_svg(board.cells(), width)
    }

    fn size(&self) -> String {
        self.0.game().board().size().name()
    }

    fn lives(&self) -> Option<u32> {
        self.0.lives()
    }

    fn is_done(&self) -> bool {
        self.0.is_done()
    }

    fn is_solved(&self) -> bool {
        self.0.game().is_solved()
    }

    fn total_reward(&self) -> f64 {
        self.0.total_reward()
    }
}
