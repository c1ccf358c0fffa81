//! Datasets of other sizes than 9×9.

use std::collections::HashSet;

use sudoku_read::{Detail, Options, Reader};
use sudoku_sizes::{Board, Size};

use crate::sandbox::Sandbox;
use crate::splits::column;

/// Each size, with a number of clues that is quick to reach.
pub const QUICK: [(Size, u32); 6] = [
    (Size::Four, 6),
    (Size::Six, 14),
    (Size::SixTall, 14),
    (Size::Twelve, 80),
    (Size::TwelveTall, 80),
    (Size::Sixteen, 150),
];

/// The puzzles and solutions in a file.
#[track_caller]
pub fn pairs(sandbox: &Sandbox, size: Size, file: &str) -> Vec<(Board, Option<Board>)> {
    let options = Options {
        size,
        detail: Detail::Solution,
        ..Options::default()
    };
    let records = Reader::open(&sandbox.path(file), &options).unwrap();
    let records = records.map(|record| record.unwrap_or_else(|error| panic!("{size}: {error}")));
    Vec::from_iter(records.map(|each| {
        (
            each.puzzle.to_board(size),
            each.solution.map(|cells| cells.to_board(size)),
        )
    }))
}

fn lines(sandbox: &Sandbox, args: &str) -> Vec<String> {
    let text = sandbox.stdout(&format!("{args} --seed 1 --no-header"));
    text.lines().map(str::to_owned).collect()
}

fn distinct(lines: &[String]) -> HashSet<&String> {
    lines.iter().collect()
}

#[test]
fn every_format_and_layout_holds_the_same_boards() {
    let sandbox = Sandbox::new();
    for (size, clues) in QUICK {
        let made = format!(
            "puzzles --size {} --clues {clues} -n 3 --seed 1 --force",
            size.name()
        );
        sandbox.stdout(&format!("{made} -o plain.csv"));
        let expected = pairs(&sandbox, size, "plain.csv");
        for (puzzle, solution) in &expected {
            assert_eq!(
                (puzzle.clue_count() as u32, puzzle.solve().ok()),
                (clues, *solution)
            );
        }
        assert_eq!(expected.len(), 3);
        for (flags, file) in [
            ("-o a.jsonl.zst", "a.jsonl.zst"),
            ("-o a.npz", "a.npz"),
            #[cfg(feature = "parquet")]
            ("-o a.parquet", "a.parquet"),
            #[cfg(feature = "parquet")]
            (
                "--layout hf --columns puzzle_cells,cells -o hf",
                "hf/train.parquet",
            ),
            ("--columns puzzle_cells,cells -o cells.csv", "cells.csv"),
            ("--columns puzzle_cells,cells -o cells.jsonl", "cells.jsonl"),
            ("--layout kaggle -o kaggle.csv", "kaggle.csv"),
            ("--layout extreme -o extreme.csv", "extreme.csv"),
            ("--layout hrm -o hrm", "hrm/train"),
            (
                "--layout chat --reasoning search_trace -o chat.jsonl",
                "chat.jsonl",
            ),
            ("--layout chat --drawing line -o chat.jsonl", "chat.jsonl"),
            ("--layout chat --drawing pretty -o chat.jsonl", "chat.jsonl"),
            ("--layout chat --drawing json -o chat.jsonl", "chat.jsonl"),
        ] {
            sandbox.stdout(&format!("{made} {flags}"));
            assert_eq!(pairs(&sandbox, size, file), expected, "{size} {flags}");
        }
        for file in ["a.txt", "a.npy"] {
            sandbox.stdout(&format!("{made} -o {file}"));
            let puzzles = expected.iter().map(|(puzzle, _)| (*puzzle, None));
            assert!(puzzles.eq(pairs(&sandbox, size, file)), "{size} {file}");
        }
        let facts = format!(
            "\"vocab_size\": {}, \"seq_len\": {},",
            size.side() + 2,
            size.cells()
        );
        assert!(sandbox.text("hrm/train/dataset.json").contains(&facts));
    }
}

#[test]
fn columns_describe_their_rows() {
    let sandbox = Sandbox::new();
    for (size, clues) in QUICK {
        let columns = "--columns puzzle,solution,clues,guesses,depth,class,search_trace";
        let args = format!(
            "puzzles --size {} --clues {clues} -n 2 --augment 1 {columns}",
            size.name()
        );
        for line in lines(&sandbox, &args) {
            let puzzle = Board::parse(size, &line[..size.cells()]).unwrap();
            let solution = puzzle.solve().unwrap();
            let (guesses, depth) = (puzzle.guesses().unwrap(), puzzle.depth().unwrap());
            let class = if size.side() <= 6 { puzzle } else { solution }.class_hash();
            let trace =
                Vec::from_iter(puzzle.search_trace().map(|step| step.to_string())).join(" ");
            assert_eq!(
                line,
                format!("{puzzle},{solution},{clues},{guesses},{depth},{class},{trace}")
            );
        }
    }
}

#[test]
fn a_prompt_states_the_rules_of_its_size() {
    let sandbox = Sandbox::new();
    for (flags, digits, boxes) in [
        ("4", "1 to 4,", "every 2x2 box"),
        ("6", "1 to 6,", "every box of 2 rows and 3 columns"),
        (
            "12 --clues 100",
            "1 to 9 and A to C,",
            "every box of 3 rows and 4 columns",
        ),
        ("16 --clues 200", "1 to 9 and A to G,", "every 4x4 box"),
        ("16 --clues 200 --drawing json", "1 to 16,", "every 4x4 box"),
    ] {
        let prompt = sandbox.stdout(&format!(
            "puzzles -n 1 --seed 1 --columns prompt --size {flags}"
        ));
        assert!(
            prompt.contains(digits) && prompt.contains(boxes),
            "{prompt}"
        );
    }
}

#[test]
fn a_request_can_take_all_that_exist_and_no_more() {
    let sandbox = Sandbox::new();
    let grids = lines(&sandbox, "grids --size 4 -n 288 --columns grid");
    let puzzles = lines(
        &sandbox,
        "puzzles --size 4 --clues 4 -n 25728 --columns puzzle",
    );
    assert_eq!(
        (distinct(&grids).len(), distinct(&puzzles).len()),
        (288, 25_728)
    );

    sandbox.stdout("grids --size 4 --split train=144,val=72,test=72 --seed 1 -o all");

    sandbox.write("ten.txt", grids[..10].join("\n"));
    let others = lines(
        &sandbox,
        "grids --size 4 -n 278 --columns grid --exclude ten.txt",
    );
    assert_eq!(distinct(&others), distinct(&grids[10..]));

    let before = sandbox.files();
    for (args, cause) in [
        ("grids --size 4 -n 289", "288 grids"),
        ("grids --size 4 -n 289 --shard 1/2 -o a.csv", "288 grids"),
        ("grids --size 4 -n 1 --start 288", "288 grids"),
        (
            "grids --size 4 -n 279 --exclude ten.txt",
            "278 grids after exclusion",
        ),
        ("grids --size 4 -n 145 --augment 1", "144 grids with room"),
        (
            "grids --size 4 --split train=150,test=50 -o data",
            "split train has 144 grids",
        ),
        ("grids --size 6 -n 28200961", "28,200,960 grids"),
        ("puzzles --size 4 --clues 4 -n 25729", "25,728 such puzzles"),
        ("puzzles --size 6 -n 1G", "request has 112,803,840 rows"),
        ("grids --size 12 -n 1G", "request has 479,001,600 rows"),
    ] {
        sandbox.refuses(&format!("{args} --seed 1"), cause);
    }
    assert_eq!(sandbox.files(), before);
}

#[test]
fn augmented_rows_are_all_distinct() {
    let sandbox = Sandbox::new();
    let grids = lines(&sandbox, "grids --size 4 -n 72 --augment 3 --columns grid");
    let puzzles = lines(
        &sandbox,
        "puzzles --size 4 -n 500 --augment 9 --columns puzzle",
    );
    assert_eq!(
        (distinct(&grids).len(), distinct(&puzzles).len()),
        (288, 5000)
    );
}

#[test]
fn small_sides_share_neither_a_solution_nor_a_class() {
    for options in [
        "--size 4 --split train=8k,val=2k,test=2k",
        "--size 4 --split train=200,val=50,test=50 --augment 23",
        "--size 6 --clues 34 --split train=300,val=100,test=100 --augment train=5",
    ] {
        let sandbox = Sandbox::new();
        sandbox.stdout(&format!(
            "puzzles {options} --seed 42 --columns puzzle,solution,class -o d"
        ));
        let sides = ["train", "val", "test"].map(|name| sandbox.text(&format!("d/{name}.csv")));
        for name in ["solution", "class"] {
            let values = sides.each_ref().map(|side| column(side, name));
            let apart: usize = values.iter().map(|side| distinct(side).len()).sum();
            assert_eq!(distinct(&values.concat()).len(), apart, "{options}");
        }
        let puzzles = sides.map(|side| column(&side, "puzzle")).concat();
        assert_eq!(distinct(&puzzles).len(), puzzles.len(), "{options}");
    }
}

#[test]
fn small_boards_are_excluded_by_both_rules() {
    let sandbox = Sandbox::new();
    let made = "puzzles --size 4 --seed 1 --columns puzzle,solution,class";
    sandbox.stdout(&format!("{made} -n 4 -o few.csv"));
    let rest = sandbox.stdout(&format!("{made} -n 1k --exclude few.csv"));
    for name in ["solution", "class"] {
        let [few, rest] = [&sandbox.text("few.csv"), &rest].map(|csv| column(csv, name));
        assert!(distinct(&few).is_disjoint(&distinct(&rest)), "{name}");
    }
}

#[test]
fn splits_and_exclusion_follow_the_rule() {
    let sandbox = Sandbox::new();
    for (flags, kept_apart, shared) in [
        ("4 --split-by class", "class", Some("solution")),
        ("4 --split-by solution", "solution", Some("class")),
        ("6 --clues 35", "class", None),
        ("6 --split-by solution", "solution", None),
        ("12 --clues 140", "class", None),
    ] {
        let rows = if flags.starts_with("12") { 5 } else { 300 };
        let made = format!("puzzles --size {flags} -n {rows}");
        let side = |name: &str, column: &str| {
            lines(
                &sandbox,
                &format!("{made} --borders a=1,b=1 --only {name} --columns {column}"),
            )
        };
        let meet =
            |column| !distinct(&side("a", column)).is_disjoint(&distinct(&side("b", column)));
        assert!(!meet(kept_apart) && shared.is_none_or(meet), "{flags}");

        sandbox.stdout(&format!(
            "puzzles --size {flags} -n 4 --seed 1 -o few.csv --force"
        ));
        let all = lines(&sandbox, &format!("{made} --columns {kept_apart}"));
        let rest = lines(
            &sandbox,
            &format!("{made} --columns {kept_apart} --exclude few.csv"),
        );
        assert!(distinct(&all[..4]).is_disjoint(&distinct(&rest)), "{flags}");
    }
}

#[test]
fn shards_threads_and_manifests_give_the_same_rows() {
    for (size, clues) in QUICK {
        let (sandbox, side) = (Sandbox::new(), size.name());
        let made = format!("puzzles --size {side} --clues {clues}.. -n 9 --augment 2");
        let shards = (1..=2)
            .flat_map(|shard| lines(&sandbox, &format!("{made} --shard {shard}/2 --threads 3")));
        assert!(
            shards.eq(lines(&sandbox, &format!("{made} --threads 1"))),
            "{size}"
        );

        sandbox.stdout(&format!("{made} --rows-per-file 10 -o a.csv"));
        let whole = sandbox.copy();
        std::fs::remove_file(sandbox.path("a-00001.csv")).unwrap();
        sandbox.stdout("remake a.csv.manifest.json --resume");
        sandbox.stdout("verify a.csv.manifest.json");
        sandbox.assert_same_files(&whole);
        sandbox.refuses(
            "grids -n 1 --exclude a.csv.manifest.json",
            &format!("made with --size {side}"),
        );
    }
}

#[cfg(unix)]
#[test]
fn a_killed_run_resumes() {
    crate::resume::survives_signals(1, "grids --size 6 -n 150k --seed 1 -q -o a.csv");
}

#[test]
fn options_that_change_nothing_stay_out_of_a_manifest() {
    let (plain, spelled) = (Sandbox::new(), Sandbox::new());
    plain.stdout("puzzles -n 2 --seed 1 -o a.csv");
    spelled.stdout("puzzles -n 2 --seed 1 -o a.csv --size 9 --split-by solution");
    plain.assert_same_files(&spelled);
}

#[test]
fn what_a_size_lacks_is_refused() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        ("puzzles --size 6 --rating 2.0", "depth"),
        ("puzzles --size 6 --difficulty easy", "depth"),
        ("puzzles --size 6 --technique x-wing", "depth"),
        ("puzzles --size 6 --columns rating", "depth"),
        ("puzzles --size 6 --layout chat --reasoning steps", "depth"),
        ("puzzles --size 16 --columns search_trace", "more clues"),
        (
            "puzzles --size 16 --layout chat --reasoning search_trace",
            "more clues",
        ),
        ("puzzles --size 16 --clues 256", "255 clues at most"),
        ("puzzles --size 4 --clues 17", "16 cells"),
        ("grids --size 6 --columns rank", "only 9×9"),
        ("grids --size 6 --method shuffle", "only 9×9"),
        ("grids --size 6 --split-by class", "split by grid"),
        ("grids --size 5", "4, 6, 9, 12"),
    ] {
        sandbox.refuses(&format!("{args} -n 1 --seed 1"), cause);
    }
}
