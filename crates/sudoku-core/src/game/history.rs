use alloc::vec::Vec;

use super::playable::Playable;
use super::state::{Game, Mark};
use crate::{Error, error::refuse};

/// What a cell held before a move: its index, its digit or 0, and the bits of its two kinds of mark.
pub(super) type Before = [u16; 4];

/// The undo list of one game. It keeps eight bytes for each cell that a move has changed.
///
/// # Saving
///
/// With the `serde` feature, it is saved as a `version`, which is 1, and `moves`. Each move lists
/// the cells that it changed as they were before, in four numbers: the place in reading order from
/// 0, the digit or 0, the digits noted as possible, and those ruled out. In the last two, the lowest
/// bit stands for 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    pub(super) moves: Vec<Vec<Before>>,
}

impl History {
    /// No moves.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `play`, and keeps all the entries and marks that it changes as one move. If it changes
    /// nothing, that is no move.
    pub fn record<B: Playable, T>(
        &mut self,
        game: &mut Game<B>,
        play: impl FnOnce(&mut Game<B>) -> T,
    ) -> T {
        let before = Vec::from_iter(game.contents());
        let result = play(game);
        let cells = (0..).zip(before.into_iter().zip(game.contents()));
        let changed = cells.filter(|(_, (before, after))| before != after);
        let changed = Vec::from_iter(changed.map(|(index, ((entry, marks), _))| {
            let mut digits = (1..).zip(game.board().all_digits());
            let entry = digits.find(|it| Some(it.1) == entry).map_or(0, |it| it.0);
            [index, entry, marks[0], marks[1]]
        }));
        self.moves.extend((!changed.is_empty()).then_some(changed));
        result
    }

    /// Takes back the last move, and returns whether there was one.
    ///
    /// # Errors
    ///
    /// If the move can't be of this game, as when it changed a given. Nothing is changed.
    pub fn undo<B: Playable>(&mut self, game: &mut Game<B>) -> Result<bool, Error> {
        let Some(last) = self.moves.last() else {
            return Ok(false);
        };
        let (mut earlier, digits) = (game.clone(), Vec::from_iter(game.board().all_digits()));
        for &[index, entry, possible, ruled_out] in last {
            let cell = game.board().all_cells().nth(index.into());
            let Some(cell) = cell.filter(|_| usize::from(entry) <= digits.len()) else {
                refuse!("the history is that of a larger board");
            };
            earlier.set(cell, entry.checked_sub(1).map(|it| digits[usize::from(it)]))?;
            for (place, &digit) in digits.iter().enumerate() {
                let kinds = [(possible, Mark::Possible), (ruled_out, Mark::RuledOut)];
                let mark = kinds.into_iter().find(|kind| kind.0 >> place & 1 == 1);
                earlier.set_mark(cell, digit, mark.map(|kind| kind.1))?;
            }
        }
        *game = earlier;
        self.moves.pop();
        Ok(true)
    }

    /// Whether there is nothing to undo.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }
}
