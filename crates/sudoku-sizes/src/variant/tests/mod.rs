//! The solver against its plain twin, on random marks of every kind.

mod plain;

use alloc::vec::Vec;
use core::ops::ControlFlow;

use sudoku_core::{Backend, Method};

use super::geometry::{Cells, Setting, step, sum_of};
use super::kinds::KINDS;
use super::mark::{Form, Kind, Mark};
use super::marked::{Marked, parts_of};
use super::solver::Model;
use crate::random::{Generator, Purpose};
use crate::{Board, BoardRef, Disguises, Fpuzzle, RuledRow, Rules, Size, Stream};

/// A walk of king's moves that visits no cell twice.
fn walk(size: Size, most: usize, random: &mut Generator) -> Cells {
    let mut cells = Cells::from_elem(random.index(size.cells()) as u8, 1);
    for _ in 0..random.index(most) + 1 {
        let by = (random.index(3) as i8 - 1, random.index(3) as i8 - 1);
        cells.extend(step(size, cells[cells.len() - 1], by).filter(|next| !cells.contains(next)));
    }
    cells
}

fn any_mark(kind: &'static Kind, size: Size, random: &mut Generator) -> Option<Mark> {
    let side = size.side();
    let (cells, value) = match kind.form {
        Form::Flag | Form::Negative(_) => (Cells::new(), None),
        Form::Diagonal => return Some(Mark::diagonal(kind, size, random.below(2) == 1)),
        Form::Region => return None,
        Form::Cell => (walk(size, 1, random)[..1].into(), None),
        Form::Area => (
            walk(size, side + 2, random),
            Some(random.index(5 * side)).filter(|_| random.below(9) > 0),
        ),
        Form::Edge([]) => (walk(size, 1, random), Some(1 + random.index(3))),
        Form::Edge(letters) => (
            walk(size, 1, random),
            Some(letters[random.index(2)].1.into()),
        ),
        Form::Line { .. } => (
            walk(size, 9, random),
            (kind.usual_value)(1).map(|_| 1 + random.index(4)),
        ),
        Form::Arrow => (walk(size, 14, random), Some(1 + random.index(2))),
        Form::Outside { is_diagonal } => {
            let (first, by) = (random.index(side) as u8, (1, i8::from(is_diagonal)));
            let ray = core::iter::successors(Some(first), |&cell| step(size, cell, by));
            (ray.collect(), Some(random.index(5 * side)))
        }
    };
    let least = match kind.form {
        Form::Edge(_) | Form::Line { .. } => 2,
        Form::Arrow => value? + 1,
        _ => 0,
    };
    (cells.len() >= least).then(|| kind.on(&cells, value.map(|value| value as u16)))
}

/// Clues from a grid, with marks that mostly fit it. A rule for the whole board seldom does.
fn any_puzzle(size: Size, number: u64) -> (Board, Marked) {
    let random = &mut Generator::new(Purpose::Hash, &[number]);
    let mut board = match Stream::grids(&size.into(), 1) {
        Ok(stream) => stream.get(number % 288).unwrap().solution,
        Err(_) => sudoku_core::Stream::new(Method::Uniform, 1)
            .get(number)
            .unwrap()
            .into(),
    };
    let (setting, mut marks) = (Setting::with_boxes(size), Vec::new());
    for nth in 0..1 + random.index(14) {
        let kind = KINDS[if nth % 2 == 0 {
            number as usize % KINDS.len()
        } else {
            random.index(KINDS.len())
        }];
        let must_fit = nth > 0 || random.below(4) > 0;
        let fits = |mark: &Mark| {
            !must_fit
                || !parts_of(core::slice::from_ref(mark), size)
                    .any(|part| part.is_broken_by(board.cells(), &setting))
        };
        let tries = if matches!(kind.form, Form::Flag | Form::Negative(_)) {
            1
        } else {
            300
        };
        marks.extend(
            (0..tries)
                .filter_map(|_| any_mark(kind, size, random))
                .find(fits),
        );
    }
    if size == Size::Four && random.below(2) == 0 {
        marks.extend(any_mark(KINDS[number as usize % KINDS.len()], size, random));
    }
    let kept = match size.side() {
        4 => 10,
        6 => 28,
        _ => 42,
    };
    for cell in &mut board.cells[..size.cells()] {
        *cell *= u8::from(random.below(100) < kept);
    }
    (board, Marked::new(marks))
}

fn puzzles() -> impl Iterator<Item = (Board, Marked)> {
    let counts = [
        (Size::Four, 700),
        (Size::Six, 300),
        (Size::SixTall, 50),
        (Size::Nine, 120),
    ];
    (counts.into_iter())
        .flat_map(|(size, count)| (0..count).map(move |number| any_puzzle(size, number)))
}

fn solutions(model: &Model, clues: &Board) -> Vec<Board> {
    let mut found = Vec::new();
    let _ = model.report(clues.cells(), u64::MAX, &mut |grid| {
        found.push(*grid);
        ControlFlow::Continue(())
    });
    found.sort_unstable();
    found
}

#[test]
fn every_back_end_finds_the_solutions_of_the_plain_twin() {
    let mut counts = [0; 3];
    for (clues, marked) in puzzles() {
        let expected = plain::solutions(&clues, &marked);
        counts[expected.len().min(2)] += 1;
        for backend in Backend::available() {
            let model = Model::new(clues.size(), &marked).on(backend);
            assert_eq!(solutions(&model, &clues), expected, "{clues} {marked:?}");
            assert_eq!(
                solutions(&model.sharpened(), &clues),
                expected,
                "{clues} {marked:?}"
            );
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

/// Together with the long diagonals, the two short ones on either side of each cover whole boxes.
#[test]
fn joined_sums_lose_no_solution() {
    let size = Size::Nine;
    let kind = |key| *KINDS.iter().find(|kind| kind.key == key).unwrap();
    let diagonals = [false, true].map(|rises| Mark::diagonal(kind("diagonal"), size, rises));
    let rules = Rules::marked(size, Marked::new(diagonals.to_vec()));
    for seed in 0..20 {
        let random = &mut Generator::new(Purpose::Hash, &[seed]);
        let mut first_row = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        random.shuffle(&mut first_row);
        let start = Board::trusted(size, &first_row);
        let found = BoardRef::new(&rules, start.cells()).up_to(1, u64::MAX);
        let (_, grid) = found.answer.unwrap();
        let mut marks = diagonals.to_vec();
        for (firsts, across) in [([1, 2, 9, 18], 1), ([7, 6, 17, 26], -1)] {
            for first in firsts {
                let ray = core::iter::successors(Some(first), |&at| step(size, at, (1, across)));
                let cells = Cells::from_iter(ray);
                let sum = sum_of(&cells, grid.cells());
                marks.push(kind("littlekillersum").on(&cells, Some(sum)));
            }
        }
        let mut clues = grid;
        (clues.cells.iter_mut()).for_each(|cell| *cell *= u8::from(random.below(4) == 0));
        let model = Model::new(size, &Marked::new(marks));
        let expected = solutions(&model, &clues);
        assert!(expected.contains(&grid));
        assert_eq!(solutions(&model.sharpened(), &clues), expected, "{clues}");
    }
}

/// Rows are defined on the deductions, so those must not depend on how a position was reached.
#[test]
fn deductions_end_alike_in_any_order() {
    let mut compared = 0;
    for (clues, marked) in puzzles() {
        let (size, mut backwards) = (clues.size(), marked.0.clone());
        backwards.reverse();
        let at_once = Model::new(size, &marked).opened(clues.cells());
        let model = Model::of(Setting::new(size, &marked.0), &backwards);
        let mut given = (0..size.cells()).filter(|&cell| clues.cells[cell] != 0);
        let in_turn = model.opened(&[]).and_then(|start| {
            given.try_fold(start, |it, cell| {
                model.keeping(&it, cell, 1 << (clues.cells[cell] - 1))
            })
        });
        assert!(at_once == in_turn, "{clues} {marked:?}");
        compared += usize::from(at_once.is_some_and(|it| it.open_cells() != 0));
    }
    assert!(compared > 300, "{compared}");
}

#[test]
fn json_keeps_every_mark_and_a_transform_keeps_the_measures() {
    for (number, (clues, marked)) in (0..).zip(puzzles()) {
        let rules = Rules::marked(clues.size(), marked);
        let puzzle = BoardRef::new(&rules, clues.cells());
        let read = Fpuzzle::parse(&puzzle.to_fpuzzles()).unwrap();
        assert_eq!(read.puzzle(), puzzle);

        let Ok(solution) = puzzle.solve() else {
            continue;
        };
        let (row, copies) = (
            RuledRow::new(rules.clone(), clues, solution),
            Disguises::new(&rules, 1, number),
        );
        let copy = copies.copy(&row, 1 + number % copies.last_copy()).unwrap();
        assert_eq!(
            copy.puzzle().solve(),
            Ok(copy.solution().to_board()),
            "{row:?}"
        );
        assert_eq!(copy.puzzle().depth(), puzzle.depth(), "{row:?}");
    }
}

#[test]
fn no_two_kinds_have_one_key() {
    let mut kinds = KINDS.to_vec();
    kinds.sort_unstable();
    assert!(kinds.windows(2).all(|pair| pair[0].key < pair[1].key));
}
