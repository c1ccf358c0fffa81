//! Notes that the game keeps, and the undo list.

use sudoku_core::game::{Game, History, Mark};
use sudoku_core::{Cell, Digit, Error, Grid};

use super::{cell, digit, game, scribbled};
use crate::boards::Boards;

fn notes(game: &Game, cell: Cell) -> Vec<u8> {
    let noted = Digit::all().filter(|&it| game.mark(cell, it) == Some(Mark::Possible));
    noted.map(Digit::get).collect()
}

#[test]
fn filling_notes_the_candidates_and_tidying_only_erases() {
    let before = scribbled(&mut Boards::new(8));
    let (mut filled, mut tidied) = (before.clone(), before.clone());
    filled.fill_notes();
    tidied.tidy_notes();
    assert!(before != tidied && tidied != filled);
    for cell in Cell::all() {
        let mut open = Vec::from_iter(before.candidates(cell).map(Digit::get));
        if before.board().get(cell).is_some() {
            open = notes(&before, cell);
        }
        assert_eq!(notes(&filled, cell), open);
        open.retain(|it| notes(&before, cell).contains(it));
        assert_eq!(notes(&tidied, cell), open);
    }
    assert!(filled.mistakes().eq(before.mistakes()) && tidied.mistakes().eq(before.mistakes()));
}

#[test]
fn undoing_passes_through_every_earlier_game() {
    let (mut game, mut history) = (scribbled(&mut Boards::new(9)), History::new());
    let mut earlier = Vec::new();
    while let Some(hint) = game.hint() {
        earlier.push(game.clone());
        history.record(&mut game, |game| {
            game.apply(&hint).unwrap();
            game.fill_notes();
        });
        history.record(&mut game, Game::tidy_notes);
    }
    while let Some(expected) = earlier.pop() {
        assert_eq!(history.undo(&mut game), Ok(true));
        assert_eq!(game, expected);
    }
    assert_eq!(
        (history.undo(&mut game), history.is_empty()),
        (Ok(false), true)
    );
}

#[test]
fn another_games_history_changes_nothing() {
    let mut history = History::new();
    history.record(&mut game(), Game::fill_notes);
    let mut full = Game::new(Grid::first().into()).unwrap();
    assert_eq!(history.undo(&mut full), Err(Error::Given(cell("r1c1"))));
    assert!(full.is_solved() && !history.is_empty());
}

#[cfg(feature = "serde")]
#[test]
fn a_history_is_saved_in_its_documented_form_and_is_small() {
    let (mut game, mut history) = (game(), History::new());
    game.fill_notes();
    let (start, entered) = (game.clone(), Some(digit(4)));
    (history.record(&mut game, |game| game.set(cell("r1c1"), entered))).unwrap();
    let first = r#"{"version":1,"moves":[[[0,0,14,0]]]}"#;
    assert_eq!(serde_json::to_string(&history).unwrap(), first);
    for _ in 1..26 {
        history.record(&mut game, |game| {
            game.apply(&game.hint().unwrap()).unwrap();
            game.tidy_notes();
        });
    }
    let saved = serde_json::to_string(&history).unwrap();
    assert!(saved.len() < 2000, "{}", saved.len());
    let mut history: History = serde_json::from_str(&saved).unwrap();
    while history.undo(&mut game).unwrap() {}
    assert_eq!(game, start);

    for damaged in ["[81,0,0,0]", "[0,10,0,0]"] {
        let mut history: History =
            serde_json::from_str(&first.replace("[0,0,14,0]", damaged)).unwrap();
        assert!(crate::refusal(history.undo(&mut game)).contains("larger board"));
    }
}
