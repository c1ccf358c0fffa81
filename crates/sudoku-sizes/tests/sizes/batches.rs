use std::ops::ControlFlow;

use sudoku_sizes::{Board, Boards, Engine, Feature, Rules, Size, SplitBy, Unsolved};

use crate::{rows, usual};

/// A puzzle with one solution, that solution, one with several and one with a clash.
fn samples(size: Size) -> [Board; 4] {
    let (puzzle, solution) = if size == Size::Nine {
        let grids = sudoku_core::Stream::new(sudoku_core::Method::Uniform, 1);
        let row = sudoku_core::PuzzleStream::new(grids, &Default::default())
            .unwrap()
            .get(0)
            .unwrap();
        (row.puzzle.into(), row.solution.into())
    } else {
        let row = rows(&usual(size), 1)[0];
        (row.puzzle, row.solution)
    };
    let changed = |change: fn(u8) -> u8| {
        let cells = Vec::from_iter(solution.cells().iter().copied().map(change));
        Board::new(size, &cells).unwrap()
    };
    [
        puzzle,
        solution,
        changed(|cell| if cell < 3 { 0 } else { cell }),
        changed(|cell| cell.max(2)),
    ]
}

#[test]
fn a_batch_answers_as_its_single_boards_do() {
    let (mut engine, mut counts) = (Engine::default(), Vec::new());
    for &size in Size::ALL {
        let (samples, mut boards) = (samples(size), Boards::new(size));
        samples.iter().for_each(|board| boards.push(board.cells()));
        let solved = Vec::from_iter(
            engine
                .solve(&boards)
                .iter()
                .map(|found| found.map(|grid| grid.to_board())),
        );
        assert_eq!(
            solved,
            [
                Ok(samples[1]),
                Ok(samples[1]),
                Err(Unsolved::Multiple),
                Err(Unsolved::None)
            ]
        );
        engine.count(&boards, 1000, &mut counts);
        for ((board, single), count) in boards.boards().zip(samples).zip(&counts) {
            let mut all = Vec::new();
            let report = engine.search(board, &mut |grid| {
                all.push(grid.to_board());
                ControlFlow::Continue(())
            });
            assert!(report.answer.is_ok());
            assert_eq!(single.count_solutions(1000).ok(), count.ok());
            assert_eq!(all.len() as u64, count.unwrap());
            assert_eq!(board.first_solution(), all.into_iter().min());
            assert_eq!(board.is_grid(), single.is_grid());
            assert_eq!(board.why_no_grid().is_none(), single.is_grid());
            assert_eq!(board.clash().is_some(), *count == Ok(0));
            assert_eq!(board.rules().are_broken_by(board.cells()), *count == Ok(0));
            assert_eq!(
                (board.guesses(), board.depth()),
                (single.guesses().ok(), single.depth().ok())
            );
            assert_eq!(
                board.for_rating().is_ok(),
                board.rules().offers(Feature::Ratings)
            );
        }
        for &rule in SplitBy::ALL {
            let key = boards.board(1).key(rule, Some(boards.board(0)));
            assert_eq!(key, rule.key(Some(&samples[0]), Some(&samples[1])));
        }
    }
}

#[test]
fn a_pair_names_the_board_if_it_is_equal_and_otherwise_a_box() {
    for (text, size) in [
        ("4x4", Size::Four),
        ("6", Size::Six),
        ("2x3", Size::Six),
        ("3x2", Size::SixTall),
        ("3X4", Size::Twelve),
        ("4×3", Size::TwelveTall),
    ] {
        assert_eq!(text.parse(), Ok(size));
        assert_eq!(size.name().parse(), Ok(size));
    }
    for text in ["3x3", "2x2", "6x3", "5", "x"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
}

#[test]
fn tall_boxes_are_wide_ones_transposed() {
    for (tall, wide) in [(Size::SixTall, Size::Six), (Size::TwelveTall, Size::Twelve)] {
        let (grid, side) = (samples(tall)[1], tall.side());
        let transposed =
            (0..tall.cells()).map(|cell| grid.cells()[cell % side * side + cell / side]);
        assert!(
            Board::new(wide, &Vec::from_iter(transposed))
                .unwrap()
                .is_grid()
        );
        assert!(Rules::new(wide).are_broken_by(grid.cells()));
    }
}
