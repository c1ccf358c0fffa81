//! A reply's verdict as a reward for reinforcement learning, where every loophole gets found.

use anyhow::{Result, anyhow, bail};
use sudoku_read::FieldValue;
use sudoku_sizes::{Boards, Engine, Rules, Size};
use sudoku_support::spelling::option;

use super::row::Row;
use super::verdict::Judge;

/// What one reply earns. It depends on no other reply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reward {
    /// 1 if the puzzle is solved, and else 0.
    pub solved: f64,
    /// The share of blanks that are filled right, less one for each time that their digit is used
    /// too often. It is 0 if a clue is changed.
    pub blanks: f64,
}

/// How replies are rewarded.
#[derive(Clone, Debug, Default)]
pub struct Rewarder {
    /// If absent, each puzzle shows its own.
    pub size: Option<Size>,
    /// The name of tags that hold thoughts, besides the usual ones.
    pub reasoning_tag: Option<String>,
}

impl Rewarder {
    /// Only a puzzle that can't be read is an error. The stored solution may be anything.
    pub fn reward(
        &self,
        puzzle: &FieldValue,
        solution: &FieldValue,
        reply: &str,
        engine: &mut Engine,
    ) -> Result<Reward> {
        let size = (self.size).map_or_else(|| size_of(puzzle, solution, engine), Ok)?;
        let row = Row {
            puzzle: puzzle.board(size).map_err(|cause| anyhow!(cause))?,
            solution: solution.board(size).ok(),
            answers: [FieldValue::Text(self.with_usual_tags(reply))].into(),
            ..Row::default()
        };
        let verdict = Judge::for_rewards(size).verdicts(&[row], engine)[0];
        let solved = f64::from(verdict.solved);
        let blanks = match verdict.solved || verdict.changed_clues {
            true => solved,
            false => f64::from(verdict.right_blanks) / f64::from(verdict.blanks.max(1)),
        };
        Ok(Reward { solved, blanks })
    }

    fn with_usual_tags(&self, reply: &str) -> String {
        match &self.reasoning_tag {
            // Neither tags nor cells depend on their case.
            Some(tag) => (reply.to_ascii_lowercase())
                .replace(&format!("<{tag}>").to_ascii_lowercase(), "<think>")
                .replace(&format!("</{tag}>").to_ascii_lowercase(), "</think>"),
            None => reply.to_owned(),
        }
    }
}

/// The cells show the side. Boxes are tall only if the stored solution fits no others or, without
/// one, if only they give the puzzle a single solution.
fn size_of(puzzle: &FieldValue, solution: &FieldValue, engine: &mut Engine) -> Result<Size> {
    let mut sizes = Size::ALL.iter().rev();
    let Some((last, cells)) = sizes.find_map(|&size| Some((size, puzzle.board(size).ok()?))) else {
        let (shown, size) = (puzzle.text(), option("size"));
        bail!("the puzzle {shown:.40} is no board of any size; with {size}, the error says why");
    };
    let wide = Size::from_side(last.side()).unwrap_or(last);
    let stored = solution.board(wide).ok().filter(|it| !it.contains(&0));
    let mut suits = |size| match &stored {
        Some(grid) => !Rules::new(size).are_broken_by(grid),
        None => {
            let mut boards = Boards::new(size);
            boards.push(&cells);
            engine.solve(&boards).get(0).is_ok()
        }
    };
    let is_tall = last != wide && !suits(wide) && suits(last);
    Ok(if is_tall { last } else { wide })
}
