use sudoku_core::{Method, PuzzleStream};
use sudoku_sizes::{Board, Engine, Error, Size, Transform, Unsolved};

use crate::plain::with_plain;
use crate::{Request, rows, usual};

fn puzzles(size: Size, count: u64) -> Vec<Board> {
    if size != Size::Nine {
        return rows(&usual(size), count)
            .iter()
            .map(|row| row.puzzle)
            .collect();
    }
    let grids = sudoku_core::Stream::new(Method::Uniform, 1);
    let stream = PuzzleStream::new(grids, &sudoku_core::Request::new()).unwrap();
    stream
        .get_many(0..count)
        .unwrap()
        .iter()
        .map(|row| row.puzzle.into())
        .collect()
}

/// A puzzle with two cells overwritten, which may blank them, add clues or make a clash.
fn spoiled(puzzle: &Board, nth: usize) -> Board {
    let (size, mut cells) = (puzzle.size(), puzzle.cells().to_vec());
    let clue = (nth..)
        .map(|cell| cell % size.cells())
        .find(|&cell| cells[cell] != 0);
    cells[clue.unwrap()] = 0;
    cells[nth * 7 % size.cells()] = (nth % 2 * nth / 2 % (size.side() + 1)) as u8;
    Board::new(size, &cells).unwrap()
}

#[test]
fn every_size_agrees_with_the_plain_solver() {
    for &size in Size::ALL {
        let mut seen = [false; 3];
        for (nth, puzzle) in puzzles(size, if size.side() <= 6 { 300 } else { 40 })
            .iter()
            .enumerate()
        {
            let guesses = puzzle.guesses().unwrap();
            assert_eq!(
                with_plain(puzzle, |plain| plain.search()),
                (1, guesses),
                "{puzzle}"
            );
            assert_eq!(puzzle.depth().unwrap() == 0, guesses == 0);

            let board = spoiled(puzzle, nth);
            let (count, guesses) = with_plain(&board, |plain| plain.search());
            assert_eq!(board.count_solutions(u64::MAX), Ok(count), "{board}");
            assert_eq!(board.count_solutions(1), Ok(count.min(1)));
            let expected = [
                Err(Error::NoSolution),
                Ok(guesses),
                Err(Error::SeveralSolutions),
            ];
            let expected = expected[count.min(2) as usize].clone();
            assert_eq!(board.guesses(), expected);
            assert_eq!(board.depth().err(), expected.clone().err());
            assert_eq!(
                board.solve().map(|grid| grid.is_grid()),
                expected.map(|_| true)
            );
            seen[count.min(2) as usize] = true;
        }
        assert_eq!(seen, [true; 3], "{size}");
    }
}

#[test]
fn depth_agrees_with_the_plain_procedure() {
    for (size, count) in [
        (Size::Six, 200),
        (Size::Nine, 10),
        (Size::Twelve, 8),
        (Size::Sixteen, 10),
    ] {
        let depths = puzzles(size, count).into_iter().map(|puzzle| {
            assert_eq!(
                puzzle.depth(),
                Ok(with_plain(&puzzle, |plain| plain.depth())),
                "{puzzle}"
            );
            puzzle.depth().unwrap()
        });
        assert_eq!(depths.max(), Some(1), "{size}");
    }
}

#[test]
fn famous_puzzles_have_their_published_depths() {
    // Easter Monster, by JPF; and Loki, by Philip Newman, the first that was found to need depth 3.
    for (text, depth) in [
        (
            "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
            2,
        ),
        (
            "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..",
            3,
        ),
    ] {
        let puzzle = Board::parse(Size::Nine, text).unwrap();
        assert_eq!(puzzle.depth(), Ok(depth));
        assert_eq!(
            Transform::from_seed(Size::Nine, 1, 0)
                .apply(&puzzle)
                .depth(),
            Ok(depth)
        );
    }
}

#[test]
fn guesses_at_nine_are_those_of_core() {
    for puzzle in puzzles(Size::Nine, 300) {
        assert_eq!(puzzle.guesses().ok(), puzzle.to_puzzle().unwrap().guesses());
    }
}

#[test]
fn replaying_a_trace_solves_the_puzzle() {
    for &size in Size::ALL {
        let mut backtracks = 0;
        for puzzle in puzzles(size, if size.side() <= 6 { 200 } else { 20 }) {
            let (mut cells, mut guessed) = (puzzle.cells().to_vec(), Vec::new());
            for word in puzzle.search_trace().map(|each| each.to_string()) {
                if word == "backtrack" {
                    (cells, backtracks) = (guessed.pop().unwrap(), backtracks + 1);
                    continue;
                }
                let parts = Vec::from_iter(word[1..].splitn(4, ['c', '=', ':']));
                let line = |part: &str| part.parse::<usize>().unwrap() - 1;
                guessed.extend((parts[3] == "guess").then(|| cells.clone()));
                cells[line(parts[0]) * size.side() + line(parts[1])] =
                    u8::from_str_radix(parts[2], 17).unwrap();
            }
            assert_eq!(cells, puzzle.solve().unwrap().cells());
        }
        assert_eq!(backtracks > 0, size != Size::Four, "{size}");
    }
}

#[test]
fn traces_are_those_of_the_plain_search() {
    for &size in Size::ALL {
        let puzzles = puzzles(size, if size.side() <= 9 { 40 } else { 1 });
        let small = puzzles.iter().filter(|_| size.side() <= 9).enumerate();
        let spoiled = small.map(|(nth, puzzle)| spoiled(puzzle, nth));
        for board in spoiled.chain(puzzles.clone()) {
            let mut moves = Vec::new();
            with_plain(&board, |plain| plain.trace(board.cells(), &mut moves));
            let traced = board.search_trace().map(|each| each.to_string());
            assert_eq!(Vec::from_iter(traced), moves, "{board}");
        }
    }
}

#[test]
fn a_search_ends_at_its_limit_of_work() {
    let puzzle = rows(&Request::puzzles(Size::Sixteen), 1)[0].puzzle;
    assert!((10..=1000).contains(&puzzle.guesses().unwrap()));
    let fault = |limit| {
        Engine::new(Default::default(), limit)
            .solve(&puzzle.into())
            .get(0)
            .err()
    };
    assert_eq!([Some(3), None].map(fault), [Some(Unsolved::GaveUp), None]);
    for &size in Size::ALL {
        assert_eq!(
            Board::empty(size).count_solutions(1000),
            Ok(if size == Size::Four { 288 } else { 1000 })
        );
    }
}

#[test]
fn bad_boards_are_refused() {
    let cause = |size, text: &str| Board::parse(size, text).unwrap_err().to_string();
    assert_eq!(
        cause(Size::Four, "123"),
        "a 4×4 board has 16 cells, but this has 3"
    );
    assert!(cause(Size::Twelve, "D").starts_with("'D' is neither"));
    assert!(Board::new(Size::Four, &[5; 16]).is_err());
    assert_eq!(
        Board::parse(Size::Sixteen, &"g".repeat(256))
            .unwrap()
            .to_string(),
        "G".repeat(256)
    );
    assert_eq!(
        ["6", "6x6", "6×6"].map(|text| text.parse()),
        [const { Ok(Size::Six) }; 3]
    );
    assert!(
        ["", "5", "6x4", "-4"]
            .iter()
            .all(|text| text.parse::<Size>().is_err())
    );
}
