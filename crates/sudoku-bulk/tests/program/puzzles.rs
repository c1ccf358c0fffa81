use sudoku_core::rating::Tier;
use sudoku_core::{Cell, Digit, Grid, Method, Puzzle, PuzzleStream, Request, Stream, Symmetry};

use crate::sandbox::Sandbox;

/// The header and the records of a run.
fn table(args: &str) -> (String, Vec<Vec<String>>) {
    let text = Sandbox::new().stdout(&format!("puzzles --seed 42 {args}"));
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let fields = |record: csv::StringRecord| record.iter().map(String::from).collect();
    let records = reader.records().map(|record| fields(record.unwrap()));
    (text.lines().next().unwrap().to_owned(), records.collect())
}

#[test]
fn rows_are_the_librarys() {
    let (header, records) = table("-n 20 --start 7 --clues 24..33 --symmetry quarter-turn");
    assert_eq!(header, "id,puzzle,solution,clues");
    let request = Request::new()
        .clues(24..=33)
        .symmetry(Symmetry::QuarterTurn);
    let stream = PuzzleStream::new(Stream::new(Method::Uniform, 42), &request).unwrap();
    let expected = (7..).zip(stream.get_many(7..27).unwrap()).map(|(id, row)| {
        let line = format!(
            "{id} {} {} {}",
            row.puzzle,
            row.solution,
            row.puzzle.clue_count()
        );
        line.split(' ').map(String::from).collect::<Vec<_>>()
    });
    assert_eq!(records, expected.collect::<Vec<_>>());
}

#[test]
fn threads_and_shards_change_no_byte() {
    let sandbox = Sandbox::new();
    let run = |more: &str| {
        sandbox.stdout(&format!(
            "puzzles -n 60 --seed 3 --no-header --clues 22..26 --difficulty medium {more}"
        ))
    };
    let whole = run("--threads 1");
    assert_eq!(whole.lines().count(), 60);
    assert_eq!(run("--threads 5"), whole);
    assert_eq!(run("--shard 1/2") + &run("--shard 2/2"), whole);
}

#[test]
fn effort_columns_describe_their_own_row() {
    let columns = "puzzle,solution,guesses,rating,difficulty,technique,trace";
    let (_, records) = table(&format!(
        "-n 24 --threads 1 --rating 2.6..7.1 --columns {columns}"
    ));
    assert_eq!(records.len(), 24);
    for record in records {
        let mut puzzle: Puzzle = record[0].parse().unwrap();
        let difficulty = puzzle.rate().unwrap();
        assert!([Tier::Hard, Tier::Expert].contains(&difficulty.rating.tier()));
        let technique = difficulty.technique.unwrap().name();
        let expected = [
            puzzle.guesses().unwrap().to_string(),
            difficulty.rating.to_string(),
            difficulty.rating.tier().to_string(),
            technique.to_owned(),
        ];
        assert_eq!(record[2..6], expected);

        assert!(record[6].contains(technique), "{}", record[6]);
        for step in record[6].split(' ') {
            let cell = Cell::all()
                .find(|cell| step.starts_with(&format!("{cell}=")))
                .unwrap();
            assert_eq!(puzzle.get(cell), None);
            puzzle.set(cell, Digit::new(step[5..6].parse().unwrap()).ok());
        }
        assert_eq!(Grid::try_from(puzzle), record[1].parse());
    }
}

#[test]
fn a_full_board_has_no_technique_and_no_trace() {
    let (_, records) = table("-n 1 --clues 81 --columns rating,technique,trace,guesses");
    assert_eq!(records, [["0.0", "none", "", "0"]]);
}

#[test]
fn layouts_and_cells_hold_the_same_rows() {
    let (_, plain) = table("-n 5 --columns puzzle,solution,guesses");
    let (kaggle_header, kaggle) = table("-n 5 --layout kaggle");
    let (extreme_header, extreme) = table("-n 5 --layout extreme");
    let (_, cells) = table("-n 5 --columns puzzle_cells,cells");
    assert_eq!(kaggle_header, "quizzes,solutions");
    assert_eq!(extreme_header, "source,question,answer,rating");
    for (row, plain) in plain.iter().enumerate() {
        assert_eq!(kaggle[row], [plain[0].replace('.', "0"), plain[1].clone()]);
        assert_eq!(extreme[row][1..], plain[..]);
        assert_eq!(cells[row].concat(), kaggle[row].concat());
    }
}

#[test]
fn a_manifest_makes_the_rows_again() {
    let sandbox = Sandbox::new();
    sandbox.stdout(
        "puzzles -n 9 --clues 28-30 --symmetry mirror --difficulty EASY --blank 0 -o a.csv",
    );
    sandbox.stdout("remake a.csv.manifest.json -o b.csv");
    assert_eq!(sandbox.text("a.csv"), sandbox.text("b.csv"));
    let manifest = sandbox.text("a.csv.manifest.json");
    assert!(manifest.contains("\"28..30\"") && manifest.contains("\"0.0..1.5\""));
}

#[test]
fn a_refused_request_leaves_nothing_behind() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        ("-n 1 --clues 16", "fewer than 17"),
        ("-n 1 --clues 1000", "81 clues are the most"),
        ("-n 1 --clues 35..22", "22..35"),
        ("--split a=1,b=1 --clues 16", "can be had are 17"),
        ("-n 1 --only test --clues 17", "public list"),
        ("-n 1 --clues 18 --solutions 0", "at least 19 clues"),
        ("-n 1 --clues 30 --symmetry dihedral", "29 and 32"),
        ("-n 1 --rating 3.1", "3.0 and 3.2"),
        ("-n 1 --rating 7 --difficulty hard", "cannot be used with"),
        ("-n 300_000G", "too few"),
    ] {
        sandbox.refuses(&format!("puzzles {args} -o out"), cause);
    }
    assert!(!sandbox.path("out").exists() && sandbox.files().is_empty());
}
