//! A whole solution, step by step.

use alloc::boxed::Box;

use sudoku_core::game::{Game, Hint};
use sudoku_core::rating::{self, Rating};

use super::board::RuledBoard;
use super::parts::{Step, Technique};
use crate::Error;

/// The steps that solve a puzzle, from [`RuledBoard::steps`]. They end when the board is full.
#[derive(Clone, Debug)]
pub struct Steps(Way);

#[derive(Clone, Debug)]
enum Way {
    Rated(Box<rating::Steps>),
    /// With the hardest technique so far.
    Hinted(Box<Game<RuledBoard>>, Option<Technique>),
}

impl RuledBoard {
    /// Every step of the solution, each found when it is asked for.
    ///
    /// # Errors
    ///
    /// Unless the puzzle is found to have exactly one solution.
    pub fn steps(&self) -> Result<Steps, Error> {
        Ok(Steps(match self.rated() {
            Some(puzzle) => Way::Rated(puzzle.steps()?.into()),
            None => Way::Hinted(Game::of(self.clone())?.into(), None),
        }))
    }
}

impl Steps {
    /// The puzzle's rating, if it has one, once the steps have ended.
    pub fn rating(&self) -> Option<Rating> {
        match &self.0 {
            Way::Rated(steps) => Some(steps.difficulty()?.rating),
            Way::Hinted(..) => None,
        }
    }

    /// The technique of the hardest step, if there was any, once the steps have ended.
    pub fn hardest(&self) -> Option<Technique> {
        match &self.0 {
            Way::Rated(steps) => Some(steps.difficulty()?.technique?.into()),
            Way::Hinted(game, hardest) => hardest.filter(|_| game.is_solved()),
        }
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let (game, hardest) = match &mut self.0 {
            Way::Rated(steps) => return steps.next().map(rating::Step::convert),
            Way::Hinted(game, hardest) => (game, hardest),
        };
        let hint = game.hint()?;
        game.apply(&hint).ok()?;
        let Hint::Step(step) = hint else { return None };
        *hardest = Some(step.technique()).max(*hardest);
        Some(step)
    }
}
