use sudoku_core::game::{Detail, Game, Hint, Mark};
use sudoku_core::rating::{Candidate, Rating, Technique};
use sudoku_core::{Cell, Digit, Error, Puzzle};

use super::{cell, digit, game, scribbled};
use crate::boards::Boards;
use crate::rating::samples;

fn ruled_out(game: &Game) -> Vec<Candidate> {
    let all = Cell::all().flat_map(|cell| Digit::all().map(move |digit| Candidate { cell, digit }));
    all.filter(|it| game.mark(it.cell, it.digit) == Some(Mark::RuledOut))
        .collect()
}

/// Solves a puzzle by hints, with right moves in random places between them, and checks every hint.
/// Returns how many were easier than any that the board alone gives.
fn play(givens: Puzzle, boards: &mut Boards) -> usize {
    let rating = givens.rate().unwrap().rating;
    let (mut game, mut rescues) = (Game::new(givens).unwrap(), 0);
    while let Some(hint) = game.hint() {
        let Hint::Step(step) = &hint else {
            panic!("{hint:?} in {game:?}")
        };
        assert!(step.rating() <= rating, "{step} in {game:?}");
        for it in step.placement().iter().chain(step.removals()) {
            assert!(game.candidates(it.cell).any(|open| open == it.digit));
        }
        let plain = game.board().hint(&ruled_out(&game)).unwrap().unwrap();
        if plain.rating() > rating {
            rescues += 1;
        } else {
            assert_eq!(step, &plain);
        }

        // Moves within the pattern are the ones that can spoil it.
        let near = step.cells()[boards.below(step.cells().len())];
        let cell = [near, Cell::new(boards.below(81)).unwrap()][boards.below(2)];
        let (right, any) = (game.solution().get(cell), digit(boards.below(9) as u8 + 1));
        match boards.below(if step.removals().is_empty() { 30 } else { 3 }) {
            0 if game.board().get(cell).is_none() => game.set(cell, Some(right)),
            1 if game.board().get(cell).is_none() && any != right => {
                game.set_mark(cell, any, Some(Mark::RuledOut))
            }
            _ => game.apply(&hint),
        }
        .unwrap();
        assert_eq!(game.mistakes().next(), None);
    }
    assert!(game.is_solved());
    rescues
}

#[test]
fn no_hint_is_harder_than_a_puzzle_that_needs_uniqueness() {
    let mut boards = Boards::new(4);
    let (mut played, mut rescues) = (0, 0);
    while played < 40 {
        let (puzzle, _) = boards.minimal();
        let hardest = puzzle.rate().unwrap().technique.unwrap();
        if [
            Technique::UniqueRectangle,
            Technique::UniqueLoop,
            Technique::Bug,
        ]
        .contains(&hardest)
        {
            played += 1;
            rescues += (0..4).map(|_| play(puzzle, &mut boards)).sum::<usize>();
        }
    }
    assert!(rescues >= 5, "only {rescues} patterns were spoilt");
}

#[test]
fn no_hint_is_harder_than_a_puzzle_of_any_technique() {
    let mut boards = Boards::new(5);
    for (puzzle, _) in samples() {
        let up_to_nine = Rating::from_tenths(0)..=Rating::from_tenths(89);
        if puzzle.rate_within(up_to_nine).is_some() {
            play(puzzle, &mut boards);
        }
    }
}

#[test]
fn hints_mend_every_mistake_first_and_then_solve_the_game() {
    let mut boards = Boards::new(6);
    for _ in 0..5 {
        let mut game = scribbled(&mut boards);
        assert!(game.mistakes().count() > 1);
        while let Some(hint) = game.hint() {
            match game.mistakes().next() {
                Some(first) => assert_eq!(hint, Hint::Mistake(first)),
                None => assert!(matches!(hint, Hint::Step(_))),
            }
            let before = game.clone();
            game.apply(&hint).unwrap();
            assert_ne!(game, before);
        }
        assert!(game.is_solved());
    }
}

#[test]
fn hints_go_on_with_nested_chains() {
    let (puzzle, _) = samples().last().unwrap();
    let (mut game, mut hardest) = (Game::new(puzzle).unwrap(), None);
    while let Some(Hint::Step(step)) = game.hint() {
        hardest = hardest.max(Some(step.technique()));
        game.apply(&Hint::Step(step)).unwrap();
    }
    assert!(game.is_solved());
    assert_eq!(hardest, Some(Technique::NestedChains));
}

#[test]
fn a_hint_gives_the_place_then_the_technique_then_the_move() {
    let texts = |game: &Game| {
        let hint = game.hint().unwrap();
        [Detail::Place, Detail::Technique, Detail::Move].map(|detail| hint.text(detail))
    };
    let mut game = game();
    let step = [
        "look at r1c3",
        "look at r1c3, and try hidden-single-box",
        "r1c3=6: r1c3 is the only place for 6 in box 1",
    ];
    assert_eq!(texts(&game), step);

    game.set_mark(cell("r1c1"), digit(4), Some(Mark::RuledOut))
        .unwrap();
    let mark = [
        "there is a mistake in r1c1",
        "a digit was wrongly ruled out of r1c1",
        "4 was wrongly ruled out of r1c1",
    ];
    assert_eq!(texts(&game), mark);

    game.set(cell("r1c9"), Some(digit(9))).unwrap();
    let entry = [
        "there is a mistake in r1c9",
        "the digit in r1c9 is wrong",
        "the 9 in r1c9 is wrong: erase it",
    ];
    assert_eq!(texts(&game), entry);
}

#[test]
fn another_games_hint_changes_nothing_if_it_touches_a_given() {
    let steps =
        samples().flat_map(|(puzzle, _)| puzzle.steps().unwrap().map(move |it| (puzzle, it)));
    let ends = |removals: &[Candidate]| Some((removals.first()?.cell, removals.last()?.cell));
    let mut wide = steps.filter(|(_, step)| ends(step.removals()).is_some_and(|(a, b)| a != b));
    let (mut puzzle, step) = wide.next().unwrap();
    let (_, last) = ends(step.removals()).unwrap();
    puzzle.set(last, Some(puzzle.solve().unique().unwrap().get(last)));

    let mut game = Game::new(puzzle).unwrap();
    assert_eq!(game.apply(&Hint::Step(step)), Err(Error::Given(last)));
    assert_eq!(Ok(game), Game::new(puzzle));
}

#[test]
fn a_hint_about_a_mended_mistake_changes_nothing() {
    let mut game = scribbled(&mut Boards::new(6));
    let hint = game.hint().unwrap();
    let right = game.solution().get(hint.cell());
    game.set(hint.cell(), Some(right)).unwrap();
    let mended = game.clone();
    game.apply(&hint).unwrap();
    assert_eq!(game, mended);
}
