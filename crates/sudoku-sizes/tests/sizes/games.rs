//! Games, hints and steps.

use sudoku_core::{Method, PuzzleStream, Request, Stream};
use sudoku_sizes::game::{
    Cell, Detail, Digit, Game, Hint, Mark, Playable, RuledBoard, Step, Technique,
};
use sudoku_sizes::{Board, Error, Rules, Size};

use crate::{NOT_NINE, rows, usual, with_clues};

/// A puzzle that trials don't solve.
fn deep() -> Board {
    let cells = "..4.93A....6..5.5..3.2..CEF....6.BCG..........32.9...5.D1.G4...B
                 .G..E.B..A53.17.9.E...5.7D.....G.D.....C4.....2.A.FC4..32.6.....
                 ..G.B..AF4....1E3.1..GF....B..CA.....4...6......E8.4...1..2D6...
                 .32A6....G.1F...D..17B.GEC4..2..G6....84.....5...5.......F7.....";
    Board::parse(Size::Sixteen, cells).unwrap()
}

fn small() -> Game {
    Game::of(
        Board::parse(Size::Four, "1... ..2. .3.. ...4")
            .unwrap()
            .into(),
    )
    .unwrap()
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn digit(value: u8) -> Digit {
    Digit::new(value).unwrap()
}

/// The cells of the house that a reason ends with, worked out from its words.
fn house_in(reason: &str, board: &RuledBoard) -> Vec<Cell> {
    let mut words = reason.trim_end_matches(')').rsplit(' ');
    let number: usize = words.next().unwrap().parse().unwrap();
    let (kind, size) = (words.next().unwrap(), board.size());
    let (height, width) = (size.box_rows(), size.box_columns());
    let house = |cell: &Cell| match kind {
        "row" => cell.row(),
        "column" => cell.column(),
        _ => cell.row() / height * height + cell.column() / width,
    };
    board
        .all_cells()
        .filter(|it| house(it) + 1 == number)
        .collect()
}

fn places(game: &Game, house: &[Cell], digit: Digit) -> Vec<Cell> {
    let has_it = |cell: &&Cell| game.candidates(**cell).any(|it| it == digit);
    house.iter().filter(has_it).copied().collect()
}

/// Checks a step as a reader would, from its words and the candidates alone.
fn check_reason(game: &Game, step: &Step) {
    let (board, reason) = (game.board(), step.reason());
    if let Some(placed) = step.placement() {
        match &*step.technique().to_string() {
            "naked-single" => assert!(game.candidates(placed.cell).eq([placed.digit])),
            "search" => {}
            _ => {
                let house = house_in(reason.split(',').next().unwrap(), board);
                assert_eq!(places(game, &house, placed.digit), [placed.cell]);
                assert_eq!(step.cells(), house);
            }
        }
        return;
    }
    let (chain, mut trial) = (&step.chains()[0], game.clone());
    assert_eq!(step.removals(), [chain.claims()[0].candidate]);
    for (claim, told) in chain.claims().iter().zip(chain.to_string().split(", ")) {
        let (cell, digit) = (claim.candidate.cell, claim.candidate.digit);
        assert!(told.contains(&claim.to_string()), "{chain}");
        if told.ends_with("(last candidate)") {
            assert!(trial.candidates(cell).eq([digit]), "{chain}");
        } else if !told.starts_with("if ") {
            assert_eq!(
                places(&trial, &house_in(told, board), digit),
                [cell],
                "{chain}"
            );
        }
        trial.set(cell, Some(digit)).unwrap();
    }
    let lacking = reason.split_once(" for ").unwrap().1;
    if let Some((digit, _)) = lacking.split_once(" in ") {
        let (house, digit) = (house_in(reason, board), digit.parse().unwrap());
        assert_eq!(places(&trial, &house, digit), [], "{chain}");
        assert!(
            house
                .iter()
                .all(|&it| trial.board().digit_in(it) != Some(digit))
        );
    } else {
        assert_eq!(trial.board().digit_in(cell(lacking)), None);
        assert_eq!(trial.candidates(cell(lacking)).next(), None, "{chain}");
    }
}

#[test]
fn steps_are_as_hard_as_the_depth_and_their_reasons_hold() {
    let sparse = [(Size::Six, 150), (Size::SixTall, 50), (Size::Twelve, 2)];
    let sparse = sparse.map(|(size, count)| rows(&with_clues(size, 0), count));
    let all = NOT_NINE
        .map(|size| rows(&usual(size), 3))
        .into_iter()
        .chain(sparse);
    let mut depths = [0; 3];
    for puzzle in all.flatten().map(|row| row.puzzle).chain([deep()]) {
        let board = RuledBoard::from(puzzle);
        let (mut game, mut steps) = (Game::of(board.clone()).unwrap(), board.steps().unwrap());
        for step in &mut steps {
            check_reason(&game, &step);
            assert_eq!(step.rating(), None);
            game.apply(&Hint::Step(step)).unwrap();
            assert_eq!(game.mistakes().next(), None);
        }
        assert!(game.is_solved() && steps.rating().is_none());
        let depth = match steps.hardest().unwrap() {
            Technique::Search => 2,
            Technique::Trial => 1,
            _ => 0,
        };
        assert_eq!(puzzle.depth(), Ok(depth), "{puzzle}");
        depths[usize::from(depth)] += 1;
    }
    assert!(depths[0] > 100 && depths[1] > 5, "{depths:?}");
}

#[test]
fn hints_mend_any_scribbles_and_candidates_and_clashes_keep_the_rules() {
    for size in NOT_NINE {
        let [row, noise] = &rows(&usual(size), 2)[..] else {
            panic!()
        };
        let [puzzle, noise] = [row.puzzle, noise.solution].map(RuledBoard::from);
        let (mut game, rules) = (Game::of(puzzle.clone()).unwrap(), Rules::new(size));
        let blanks = noise
            .filled()
            .filter(|it| puzzle.digit_in(it.cell).is_none());
        for (turn, it) in blanks.enumerate() {
            match turn % 4 {
                0 => game.set(it.cell, Some(it.digit)).unwrap(),
                _ => (game.set_mark(it.cell, it.digit, Some(Mark::RuledOut))).unwrap(),
            }
        }
        let board = game.board().clone();
        assert_eq!(
            game.clashes().next().is_some(),
            rules.are_broken_by(board.cells())
        );
        for clash in game.clashes() {
            let mut two = RuledBoard::from(Board::empty(size));
            for &cell in clash.cells() {
                two.write(cell, board.digit_in(cell)).unwrap();
            }
            assert!(rules.are_broken_by(two.cells()), "{clash}");
        }
        for cell in board.all_cells() {
            let fits = |&digit: &Digit| {
                let mut tried = puzzle.clone();
                tried.write(cell, Some(digit)).unwrap();
                puzzle.digit_in(cell).is_none() && !rules.are_broken_by(tried.cells())
            };
            assert!(puzzle.allowed(cell).eq(board.all_digits().filter(fits)));
        }
        while let Some(hint) = game.hint() {
            assert_eq!(
                matches!(hint, Hint::Mistake(_)),
                game.mistakes().next().is_some()
            );
            game.apply(&hint).unwrap();
        }
        assert_eq!(game.board().cells(), row.solution.cells());
    }
}

#[test]
fn a_board_of_nine_has_the_steps_and_hints_of_core() {
    let puzzles = PuzzleStream::new(Stream::new(Method::Uniform, 1), &Request::new()).unwrap();
    for puzzle in puzzles.iter().take(12).map(|row| row.puzzle) {
        let board = RuledBoard::from(Board::from(puzzle));
        let mut steps = board.steps().unwrap();
        assert!(
            steps
                .by_ref()
                .eq(puzzle.steps().unwrap().map(|it| it.convert()))
        );
        assert_eq!(steps.rating(), Some(puzzle.rate().unwrap().rating));

        let mut theirs = sudoku_core::game::Game::new(puzzle).unwrap();
        let mut ours = Game::of(board).unwrap();
        while let Some(hint) = theirs.hint() {
            let same = ours.hint().unwrap();
            assert_eq!(same.text(Detail::Move), hint.text(Detail::Move));
            theirs.apply(&hint).and(ours.apply(&same)).unwrap();
        }
        assert!(ours.is_solved());
    }
}

#[test]
fn what_the_board_lacks_is_refused() {
    let mut game = small();
    for (name, value, cause) in [
        ("r1c1", 2, "r1c1 holds a given, which can't be changed"),
        ("r1c5", 2, "the board has no cell r1c5"),
        ("r1c2", 16, "the board has no digit G"),
    ] {
        let (cell, digit, refusal) = (cell(name), digit(value), Err(Error::Refused(cause.into())));
        assert_eq!(game.set(cell, Some(digit)), refusal);
        assert_eq!(game.set_mark(cell, digit, Some(Mark::Possible)), refusal);
        assert_eq!(game.mark(cell, digit), None);
    }
    assert_eq!(game.candidates(cell("r5c1")).next(), None);
    assert_eq!(game, small());
    assert_eq!(
        Game::of(Board::empty(Size::Six).into()),
        Err(Error::SeveralSolutions)
    );
    for text in ["r0c1", "r17c1", "r1", "1c1", "récé"] {
        assert!(text.parse::<Cell>().is_err(), "{text}");
    }
    assert_eq!(["g", "16"].map(str::parse), [Ok(digit(16)), Ok(digit(16))]);
    assert!(
        ["0", "17", "H", ""]
            .iter()
            .all(|it| it.parse::<Digit>().is_err())
    );
}

/// Users store this form, so it must load in every later release.
#[cfg(feature = "serde")]
#[test]
fn a_game_is_saved_in_its_documented_form() {
    let saved = concat!(
        r#"{"version":1,"givens":{"size":"4","cells":"1.....2..3.....4","marks":null},"#,
        r#""entries":{"size":"4","cells":".2..............","marks":null},"#,
        r#""possible":[],"ruled_out":[{"cell":"r2c1","digit":4}]}"#
    );
    let mut game = small();
    game.set(cell("r1c2"), Some(digit(2))).unwrap();
    (game.set_mark(cell("r2c1"), digit(4), Some(Mark::RuledOut))).unwrap();
    assert_eq!(serde_json::to_string(&game).unwrap(), saved);
    assert_eq!(serde_json::from_str::<Game>(saved).unwrap(), game);
    for (good, bad, cause) in [
        ("r2c1", "r5c1", "no cell r5c1"),
        (":4}", ":5}", "no digit 5"),
        (".2...", ".2", "16 cells"),
        ("\"size\"", "\"cages\":[],\"size\"", "unknown field `cages`"),
    ] {
        let error = serde_json::from_str::<Game>(&saved.replace(good, bad)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
