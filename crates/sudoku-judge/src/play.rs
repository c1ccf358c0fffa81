//! A game of several turns whose moves are judged at once, for models to play.
//!
//! As in Sudoku-Bench's game, a wrong move ends the turn, and by default the game.
//! `docs/playing.md` gives the rewards.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use sudoku_read::moves_in;
use sudoku_sizes::Error;
use sudoku_sizes::game::{
    Candidate, Cell, Detail, Digit, Game, Hint, Playable, RuledBoard, Technique,
};

/// What became of a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It filled blanks, all of them right.
    Right,
    /// It filled the last blank.
    Solved,
    /// It gave a blank the wrong digit.
    Wrong,
    /// It would change or erase a digit, or it named a cell that the board lacks.
    Illegal,
    /// It named only digits that the board has already.
    Repeated,
    /// It has no move.
    Malformed,
    /// The game had ended before it.
    Over,
}

impl Verdict {
    /// The word that users see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "right",
            Self::Solved => "solved",
            Self::Wrong => "wrong",
            Self::Illegal => "illegal",
            Self::Repeated => "repeated",
            Self::Malformed => "malformed",
            Self::Over => "over",
        }
    }
}

/// The next digit that logic finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// The move.
    pub placement: Candidate,
    /// The hardest technique on the way there.
    pub technique: Technique,
    /// The steps on the way, in the words of hints.
    pub reason: String,
}

/// A game whose board only ever takes right digits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Episode {
    game: Game,
    /// The mistakes that are still needed to end it, if any number does.
    lives: Option<u32>,
    turns: Vec<Turn>,
    /// These two outlast an undo, so that no way of playing earns more than a flawless game.
    paid: Vec<Cell>,
    mistakes: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Turn {
    filled: Vec<Cell>,
    is_mistake: bool,
}

impl Episode {
    /// It fails unless the puzzle has exactly one solution under its rules.
    pub fn new(puzzle: RuledBoard, lives: Option<NonZeroU32>) -> Result<Self, Error> {
        let clash = puzzle.clashes().next();
        clash.map_or(Ok(()), |it| Err(Error::Refused(it.to_string())))?;
        Ok(Self {
            game: Game::of(puzzle)?,
            lives: lives.map(NonZeroU32::get),
            turns: Vec::new(),
            paid: Vec::new(),
            mistakes: 0,
        })
    }

    /// The board, its givens and its candidates.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The lives that are left, unless they are endless.
    pub fn lives(&self) -> Option<u32> {
        self.lives
    }

    /// Whether it is solved or lost.
    pub fn is_done(&self) -> bool {
        self.lives == Some(0) || self.game.is_solved()
    }

    /// The sum of all rewards so far.
    pub fn total_reward(&self) -> f64 {
        self.reward(self.paid.len(), self.mistakes)
    }

    /// Makes a reply's moves up to its first mistake, and returns the verdict and the reward.
    pub fn step(&mut self, reply: &str) -> (Verdict, f64) {
        if self.is_done() {
            return (Verdict::Over, 0.0);
        }
        let (mut turn, paid) = (Turn::default(), self.paid.len());
        let verdict = self.play(&moves_in(reply, self.game.board().size()), &mut turn.filled);
        turn.is_mistake = !matches!(verdict, Verdict::Right | Verdict::Solved);
        self.mistakes += u64::from(turn.is_mistake);
        self.lives = self.lives.map(|lives| lives - u32::from(turn.is_mistake));
        let reward = self.reward(self.paid.len() - paid, turn.is_mistake.into());
        self.turns.push(turn);
        (verdict, reward)
    }

    /// Takes back the last turn with any life that it cost, and returns whether there was one.
    pub fn undo(&mut self) -> Result<bool, Error> {
        let Some(turn) = self.turns.pop() else {
            return Ok(false);
        };
        self.lives = self.lives.map(|lives| lives + u32::from(turn.is_mistake));
        for cell in turn.filled {
            self.game.set(cell, None)?;
        }
        Ok(true)
    }

    /// Follows hints as far as one that places a digit. A solved game has none.
    pub fn advice(&self) -> Option<Advice> {
        let (mut game, mut hardest, mut lines) = (self.game.clone(), None, Vec::new());
        loop {
            let hint = game.hint()?;
            lines.push(hint.text(Detail::Move));
            if let Hint::Step(step) = &hint {
                hardest = hardest.max(Some(step.technique()));
                if let Some(placement) = step.placement() {
                    return Some(Advice {
                        placement,
                        technique: hardest?,
                        reason: lines.join("\n"),
                    });
                }
            }
            game.apply(&hint).ok()?;
        }
    }

    fn play(&mut self, moves: &[[u8; 3]], filled: &mut Vec<Cell>) -> Verdict {
        for &written in moves {
            let Some(Candidate { cell, digit }) = self.on_board(written) else {
                return Verdict::Illegal;
            };
            let is_right = self.game.solution().digit_in(cell) == Some(digit);
            match (self.game.board().digit_in(cell), is_right) {
                (Some(_), true) => continue,
                (Some(_), false) => return Verdict::Illegal,
                (None, false) => return Verdict::Wrong,
                (None, true) => (self.game.set(cell, Some(digit))).expect("the cell is blank"),
            }
            filled.push(cell);
            if !self.paid.contains(&cell) {
                self.paid.push(cell);
            }
            if self.game.is_solved() {
                return Verdict::Solved;
            }
        }
        match (moves, &filled[..]) {
            ([], _) => Verdict::Malformed,
            (_, []) => Verdict::Repeated,
            _ => Verdict::Right,
        }
    }

    fn on_board(&self, written: [u8; 3]) -> Option<Candidate> {
        let numbers = 1..=self.game.board().size().side();
        let [row, column, digit] = written.map(|it| numbers.contains(&it.into()).then_some(it));
        Some(Candidate {
            cell: Cell::at(usize::from(row? - 1), usize::from(column? - 1)).ok()?,
            digit: Digit::new(digit?).ok()?,
        })
    }

    fn reward(&self, cells: usize, mistakes: u64) -> f64 {
        let givens = self.game.givens();
        let blanks = givens.size().cells() - givens.view().clue_count();
        (cells as f64 - mistakes as f64) / blanks.max(1) as f64
    }
}
