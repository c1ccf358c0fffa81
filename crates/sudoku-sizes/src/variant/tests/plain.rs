//! The solver's plain twin: backtracking in reading order on the definitions of the marks alone.

use alloc::vec::Vec;

use crate::Board;
use crate::variant::geometry::Setting;
use crate::variant::mark::Mark;
use crate::variant::marked::{Marked, parts_of};

struct Plain {
    setting: Setting,
    parts: Vec<Mark>,
}

/// All solutions, ascending.
pub(super) fn solutions(clues: &Board, marked: &Marked) -> Vec<Board> {
    let (size, mut found) = (clues.size(), Vec::new());
    let plain = Plain {
        setting: Setting::new(size, &marked.0),
        parts: parts_of(&marked.0, size)
            .map(|part| part.into_owned())
            .collect(),
    };
    if (0..size.cells()).all(|cell| plain.allows(clues, cell)) {
        plain.fill(*clues, &mut found);
    }
    found
}

impl Plain {
    fn allows(&self, board: &Board, cell: usize) -> bool {
        let (size, digit) = (board.size(), board.cells[cell]);
        let houses = |cell: usize| {
            [
                cell / size.side(),
                cell % size.side(),
                self.setting.regions[cell].into(),
            ]
        };
        let is_twin = |other: usize| {
            other != cell
                && board.cells[other] == digit
                && (0..3).any(|nth| houses(other)[nth] == houses(cell)[nth])
        };
        let mut own = self
            .parts
            .iter()
            .filter(|part| part.cells.contains(&(cell as u8)));
        digit == 0
            || !((0..size.cells()).any(is_twin)
                || own.any(|part| part.is_broken_by(board.cells(), &self.setting)))
    }

    fn fill(&self, mut board: Board, found: &mut Vec<Board>) {
        let Some(cell) = board.cells().iter().position(|&digit| digit == 0) else {
            return found.push(board);
        };
        for digit in 1..=board.size().side() as u8 {
            board.cells[cell] = digit;
            if self.allows(&board, cell) {
                self.fill(board, found);
            }
        }
    }
}
