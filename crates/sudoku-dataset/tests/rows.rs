//! The promised interface, against the streams of sudoku-core that define it.

use sudoku_core::rating::{Technique, Tier};
use sudoku_core::{Method, PuzzleStream, Request, Stream};
use sudoku_dataset::{Column, Kind, Length, Recipe, Row, Rows, Size, Type, Values};

fn varied() -> Recipe {
    let mut recipe = Recipe::new(Kind::Puzzles, 7);
    recipe.request = Request::new().clues(28..=31);
    recipe.splits = "train=3,test=1".parse().unwrap();
    recipe.augment = 2.into();
    recipe.columns = Kind::Puzzles.columns().to_vec();
    recipe
}

fn boards(rows: &Rows) -> Vec<Row> {
    let pairs = rows.puzzles().boards().zip(rows.solutions().boards());
    Vec::from_iter(pairs.map(|(puzzle, solution)| Row {
        puzzle: puzzle.to_board(),
        solution: solution.to_board(),
    }))
}

#[test]
fn plain_rows_are_those_of_the_streams() {
    let grids = Stream::new(Method::Uniform, 42);
    let puzzles = PuzzleStream::new(grids, &Request::new()).unwrap();
    let open = |kind| Recipe::new(kind, 42).open(None).unwrap();
    for id in [0, 1, 10u64.pow(12)] {
        let (row, carved) = (
            open(Kind::Puzzles).get(id).unwrap(),
            puzzles.get(id).unwrap(),
        );
        assert_eq!(row.puzzle, carved.puzzle.into());
        let (row, grid) = (open(Kind::Grids).get(id).unwrap(), grids.get(id).unwrap());
        assert_eq!((row.puzzle, row.solution), (grid.into(), grid.into()));
    }
}

#[test]
fn a_row_is_the_same_alone_in_a_list_and_on_threads() {
    let dataset = varied().open("test").unwrap();
    let alone: Vec<Row> = (5..45).map(|id| dataset.get(id).unwrap()).collect();
    for threads in [1, 3] {
        let mut all = Vec::new();
        let sink = |rows: &Rows| {
            all.extend(boards(rows));
            anyhow::Ok(())
        };
        dataset.for_each(5..45, threads, sink).unwrap();
        assert_eq!(all, alone);
    }
    let ids = [44, 5, 6, 7, 8, 8, 20, 5];
    let listed = dataset.rows(ids).unwrap();
    assert_eq!(boards(&listed), ids.map(|id| alone[id as usize - 5]));
}

#[test]
fn every_size_has_the_same_kind_of_row() {
    for &size in Size::ALL {
        let mut recipe = Recipe::new(Kind::Grids, 1);
        recipe.size = size;
        let dataset = recipe.open(None).unwrap();
        let row = dataset.get(2).unwrap();
        assert!(row.solution.is_grid() && row.solution.size() == size);
        assert_eq!(boards(&dataset.rows(0..3).unwrap())[2], row);
    }
}

#[test]
fn a_sink_can_end_an_endless_range() {
    let dataset = Recipe::new(Kind::Grids, 1).open(None).unwrap();
    let mut calls = 0;
    let stop = |_: &_| {
        calls += 1;
        Err(anyhow::anyhow!("enough"))
    };
    let error = dataset.for_each(0..u64::MAX, 2, stop).unwrap_err();
    assert_eq!((calls, error.to_string()), (1, "enough".into()));
}

#[test]
fn columns_describe_their_rows_with_or_without_a_trace() {
    let mut recipe = varied();
    recipe.columns = vec![Column::GROUP, Column::PUZZLE, Column::RATING];
    let rows = recipe.open("train").unwrap().rows([2, 3, 4, 30]).unwrap();
    let rating = |row: Row| {
        row.puzzle
            .to_puzzle()
            .unwrap()
            .rate()
            .unwrap()
            .rating
            .tenths()
    };
    let ratings = Vec::from_iter(boards(&rows).into_iter().map(rating));
    let expected = [
        Values::Integers(&[1, 3, 3, 21]),
        Values::Boards(rows.puzzles()),
        Values::Tenths(&ratings),
    ];
    assert_eq!(rows.columns(), expected);
    recipe.columns.push(Column::TRACE);
    let traced = recipe.open("train").unwrap().rows([2, 3, 4, 30]).unwrap();
    assert_eq!(traced.columns()[..3], expected);
}

#[test]
fn a_recipe_says_what_is_wrong_with_it() {
    let refusal = |change: fn(&mut Recipe), split: Option<&str>| {
        let mut recipe = varied();
        change(&mut recipe);
        recipe.open(split).unwrap_err().to_string()
    };
    for (message, cause) in [
        (refusal(|_| {}, None), "choose one of the splits"),
        (refusal(|_| {}, Some("val")), "the splits are train, test"),
        (refusal(|r| r.kind = Kind::Grids, Some("test")), "no column"),
        (
            refusal(|r| r.augment = 362_880.into(), Some("test")),
            "at most",
        ),
        (
            refusal(|r| r.method = Method::Shuffle, Some("test")),
            "shuffle",
        ),
        (
            refusal(|r| r.request = Request::new().clues(16..=16), Some("test")),
            "17 clues",
        ),
    ] {
        assert!(message.contains(cause), "{message}");
    }
    let dataset = varied().open("test").unwrap();
    assert!(dataset.get(dataset.capacity() - 1).is_ok());
    assert!(dataset.get(dataset.capacity()).is_err());
}

#[test]
fn every_name_fits_its_column() {
    let fits = |column: Column, name: &str| matches!(column.stored_as(9), Type::Text(Length::AtMost(most)) if name.len() <= most);
    assert!(
        Technique::ALL
            .iter()
            .all(|t| fits(Column::TECHNIQUE, t.name()))
    );
    assert!(
        Tier::ALL
            .iter()
            .all(|tier| fits(Column::DIFFICULTY, tier.name()))
    );
}
