//! A game in progress, and what a game needs of boards.

mod hints;
#[cfg(feature = "serde")]
mod saving;
mod terminal;
mod undoing;

use sudoku_core::game::{Game, Mark};
use sudoku_core::rating::{Candidate, Claim};
use sudoku_core::{Cell, Digit, Error, Grid, Puzzle};

use crate::boards::Boards;

/// Its first row is `...9.17..`, and that of its solution is `486951732`.
const GIVENS: &str =
    "...9.17....9.2.......38..648...46...6.....5..59.......16..............2...2..934.";

fn game() -> Game {
    Game::new(GIVENS.parse().unwrap()).unwrap()
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn digit(value: u8) -> Digit {
    Digit::new(value).unwrap()
}

/// A game with entries and marks of every kind, right and wrong.
fn scribbled(boards: &mut Boards) -> Game {
    let mut game = Game::new(boards.minimal().0).unwrap();
    for cell in boards.cells() {
        for _ in 0..3 * usize::from(game.givens().get(cell).is_none()) {
            let any = digit(boards.below(9) as u8 + 1);
            let done = match boards.below(12) {
                0 => game.set(cell, Some(any)),
                1 => game.set(cell, Some(game.solution().get(cell))),
                2..6 => game.set_mark(cell, any, Some(Mark::RuledOut)),
                _ => game.set_mark(cell, any, Some(Mark::Possible)),
            };
            done.unwrap();
        }
    }
    game
}

#[test]
fn a_game_needs_exactly_one_solution() {
    let mut boards = Boards::new(1);
    let clashing = boards.contradictory();
    let clash = Error::Clash(clashing.clash().unwrap());
    assert_eq!(Game::new(clashing), Err(clash));
    assert_eq!(Game::new(boards.unsolvable()), Err(Error::NoSolution));
    assert_eq!(Game::new(Puzzle::EMPTY), Err(Error::SeveralSolutions));
    let full = Game::new(Grid::first().into()).unwrap();
    assert!(full.is_solved() && full.hint().is_none());
}

#[test]
fn givens_cannot_be_changed_and_moves_can_be_taken_back() {
    let (mut played, given, blank) = (game(), cell("r1c4"), cell("r1c1"));
    let refusal = Err(Error::Given(given));
    assert_eq!(played.set(given, None), refusal);
    assert_eq!(played.set(given, Some(digit(9))), refusal);
    assert_eq!(played.set_mark(given, digit(1), None), refusal);

    played
        .set_mark(blank, digit(3), Some(Mark::RuledOut))
        .unwrap();
    assert!(played.candidates(blank).eq([2, 4].map(digit)));
    played.set(blank, Some(digit(2))).unwrap();
    assert_eq!(played.board().get(blank), Some(digit(2)));
    assert_eq!(played.givens(), game().givens());
    played.set(blank, None).unwrap();
    assert_eq!(played.mark(blank, digit(3)), Some(Mark::RuledOut));
    played.set_mark(blank, digit(3), None).unwrap();
    assert_eq!(played, game());
}

#[test]
fn candidates_and_clashes_agree_with_the_boards_own_check() {
    let mut boards = Boards::new(2);
    for _ in 0..10 {
        let game = scribbled(&mut boards);
        let clash_of = |pair: [(Cell, Option<Digit>); 2]| {
            let mut two = Puzzle::EMPTY;
            pair.into_iter().for_each(|(cell, it)| two.set(cell, it));
            two.clash()
        };
        let filled = Cell::all().map(|cell| (cell, game.board().get(cell)));
        let mut clashes = Vec::new();
        for (cell, held) in filled.clone() {
            let later = filled.clone().skip(cell.index() + 1);
            clashes.extend(later.filter_map(|other| clash_of([(cell, held), other])));
            let open = Digit::all().filter(|&digit| {
                let fits = |other| clash_of([(cell, Some(digit)), other]).is_none();
                held.is_none()
                    && game.mark(cell, digit) != Some(Mark::RuledOut)
                    && filled.clone().all(fits)
            });
            assert!(game.candidates(cell).eq(open), "{cell} of {game:?}");
        }
        assert!(clashes.len() > 1);
        assert_eq!(Vec::from_iter(game.clashes()), clashes);
    }
}

#[test]
fn mistakes_are_wrong_entries_and_then_wrong_removals() {
    let mut game = game();
    for (name, value, mark) in [
        ("r1c1", 4, Mark::RuledOut),
        ("r1c1", 3, Mark::RuledOut),
        ("r1c2", 2, Mark::Possible),
        ("r1c3", 6, Mark::RuledOut),
    ] {
        game.set_mark(cell(name), digit(value), Some(mark)).unwrap();
    }
    game.set(cell("r1c3"), Some(digit(6))).unwrap();
    game.set(cell("r1c9"), Some(digit(3))).unwrap();
    let claim = |name, value, holds| Claim {
        candidate: Candidate {
            cell: cell(name),
            digit: digit(value),
        },
        holds,
    };
    let expected = [claim("r1c9", 3, true), claim("r1c1", 4, false)];
    assert_eq!(Vec::from_iter(game.mistakes()), expected);
    assert_eq!(game.clashes().next(), None);
}

#[test]
fn a_full_board_is_solved_only_if_it_is_right() {
    let mut game = game();
    for cell in Cell::all().filter(|&cell| GIVENS.as_bytes()[cell.index()] == b'.') {
        assert!(!game.is_solved());
        game.set(cell, Some(game.solution().get(cell))).unwrap();
    }
    assert!(game.is_solved());
    game.set(cell("r1c1"), Some(digit(1))).unwrap();
    assert!(!game.is_solved());
}

#[test]
fn cells_are_read_by_name() {
    for each in Cell::all() {
        assert_eq!(cell(&each.to_string()), each);
    }
    assert_eq!(Ok(cell(" R4C7\n")), Cell::at(3, 6));
    for text in [
        "", "r0c1", "r1c0", "r:c1", "r10c1", "c1r1", "r1c1=5", "récé",
    ] {
        assert!(crate::refusal(text.parse::<Cell>()).contains("r1c1 to r9c9"));
    }
}

#[test]
fn a_minimal_puzzle_has_one_solution_and_no_clue_to_spare() {
    let mut boards = Boards::new(3);
    for _ in 0..20 {
        let (puzzle, grid) = boards.minimal();
        assert!(puzzle.is_minimal());
        for cell in boards.cells().into_iter().take(8) {
            let mut changed = puzzle;
            changed.set(cell, puzzle.get(cell).xor(Some(grid.get(cell))));
            assert!(!changed.is_minimal(), "{changed}");
        }
    }
    for other in [Puzzle::EMPTY, boards.unsolvable(), boards.contradictory()] {
        assert!(!other.is_minimal(), "{other}");
    }
}
