//! `--only`, `--exclude`, `--augment` by split, and lists.

use serde_json::Value;
use sudoku_core::Grid;
use sudoku_core::solver::Variant;

use crate::sandbox::{Sandbox, stderr};

const SPLIT: &str = "--split train=60,test=20 --seed 3";

fn column(csv: &str, index: usize) -> Vec<&str> {
    let rows = csv.lines().skip(1);
    rows.map(|row| row.split(',').nth(index).unwrap()).collect()
}

#[test]
fn a_split_alone_has_the_bytes_that_it_has_in_the_folder() {
    let sandbox = Sandbox::new();
    for format in ["csv", "jsonl.zst", "npz"] {
        let made = format!("puzzles {SPLIT} --clues 30,40 --augment train=2 --format {format}");
        sandbox.stdout(&format!("{made} -o all --force"));
        for name in ["train", "test"] {
            let in_folder = sandbox.read(&format!("all/{name}.{format}"));
            assert!(sandbox.run(&format!("{made} --only {name}")).stdout == in_folder);
            sandbox.stdout(&format!("{made} --only {name} -o one --force"));
            sandbox.stdout("remake one.manifest.json --force");
            assert!(sandbox.read("one") == in_folder, "{name}.{format}");
        }
    }
    let rows = |name| column(&sandbox.text(name), 0).len();
    assert_eq!((rows("all/train.csv"), rows("all/test.csv")), (180, 20));
}

#[test]
fn one_split_needs_no_sizes() {
    let sandbox = Sandbox::new();
    let endless = "grids --seed 3 --only train";
    let sized = sandbox.stdout(&format!("grids {SPLIT} --only train"));
    assert_eq!(sandbox.stdout(&format!("{endless} -n 60")), sized);
    let shard = sandbox.stdout(&format!("{endless} -n 60 --shard 2/2 --no-header"));
    assert!(shard.starts_with("30,") && sized.ends_with(&shard));
    sandbox.refuses(&format!("grids {SPLIT} -n 5"), "unless --only");
    sandbox.refuses(
        &format!("grids {SPLIT} --only val"),
        "the splits are train, test",
    );
    sandbox.refuses("grids --only val", "--rows");
    sandbox.refuses(
        "grids -n 5 --only val --augment tarin=1",
        "no split \"tarin\"",
    );
    sandbox.refuses("grids -n 5 --augment train=1", "no split \"train\"");
    sandbox.refuses("grids -n 5 --borders a=1,b=1", "needs --only");
    sandbox.refuses("grids --split c=1 --borders a=1,b=1 -o d", "c no share");
    sandbox.refuses(
        &format!("grids {SPLIT} --augment val=1 -o d"),
        "no split \"val\"",
    );
}

#[test]
fn an_hrm_folder_has_the_groups_of_each_split() {
    let sandbox = Sandbox::new();
    sandbox.stdout(&format!(
        "puzzles {SPLIT} --layout hrm --augment train=9 -o d"
    ));
    for (split, groups, rows) in [("train", 60, 600), ("test", 20, 20)] {
        let facts: Value = sandbox
            .text(&format!("d/{split}/dataset.json"))
            .parse()
            .unwrap();
        assert_eq!(
            (&facts["total_groups"], &facts["total_puzzles"]),
            (&groups.into(), &rows.into())
        );
    }
    sandbox.stdout("audit d");
}

#[test]
fn only_the_rows_that_clash_move_on() {
    for command in ["grids", "puzzles --clues 30"] {
        let sandbox = Sandbox::new();
        let made = format!("{command} {SPLIT} --only train --columns id,class");
        let plain = sandbox.stdout(&made);
        // Rows 3 to 5 in disguise and without solutions, and rows 10 and 11 as an array.
        let source = format!("{command} {SPLIT} --only train --format");
        let disguised = sandbox.stdout(&format!("{source} txt -n 3 --start 3 --augment 1"));
        let odd_lines = disguised.lines().skip(1).step_by(2);
        sandbox.write("a.txt", Vec::from_iter(odd_lines).join("\n"));
        sandbox.stdout(&format!("{source} npy -n 2 --start 10 -o b.npy"));

        let excluding = sandbox.stdout(&format!("{made} --exclude a.txt --exclude b.npy"));
        let (before, after) = (column(&plain, 1), column(&excluding, 1));
        let moved = (0..60).filter(|&row| before[row] != after[row]);
        assert_eq!(Vec::from_iter(moved), [3, 4, 5, 10, 11]);
        assert!(
            [3, 4, 5, 10, 11]
                .iter()
                .all(|&row| !after.contains(&before[row]))
        );
    }
}

#[test]
fn every_column_of_boards_is_excluded() {
    let sandbox = Sandbox::new();
    let boards = sandbox.stdout("puzzles -n 4 --seed 1 --format txt");
    let boards = Vec::from_iter(boards.lines());
    let rows = boards.chunks(2).map(|pair| pair.join(",") + "\n");
    sandbox.write("x.csv", format!("easy,hard\n{}", String::from_iter(rows)));
    let made = "puzzles -n 5 --seed 1 --columns class";
    let (before, after) = (
        sandbox.stdout(made),
        sandbox.stdout(&format!("{made} --exclude x.csv")),
    );
    let kept = column(&before, 0)
        .into_iter()
        .map(|class| after.contains(class));
    assert_eq!(Vec::from_iter(kept), [false, false, false, false, true]);
}

#[test]
fn every_solution_of_a_board_is_excluded() {
    let sandbox = Sandbox::new();
    let grids = sandbox.stdout("grids -n 3 --seed 1");
    let first = column(&grids, 1)[0];
    let ambiguous = first.replace(['1', '2', '3'], ".");
    let own = first.parse::<Grid>().unwrap().class_hash();
    let all = Variant::default()
        .solver()
        .list(&ambiguous.parse().unwrap(), 1000);
    let mut all = all.answer.unwrap().into_iter();
    let other = all.find(|grid| grid.class_hash() != own).unwrap();
    for file in [
        ambiguous.clone(),
        format!("puzzle,solution\n{ambiguous},{other}"),
    ] {
        sandbox.write("x.csv", file);
        let rest = sandbox.stdout("grids -n 3 --seed 1 --exclude x.csv");
        assert_ne!(column(&rest, 1)[0], first);
        assert_eq!(column(&rest, 1)[1..], column(&grids, 1)[1..]);
    }
}

#[test]
fn an_excluded_file_is_known_by_its_hash() {
    let sandbox = Sandbox::new();
    let boards = sandbox.stdout("puzzles -n 4 --seed 1 --format txt");
    sandbox.write("test.txt", &boards);
    let made = "puzzles -n 9 --seed 1 --exclude test.txt -o train.csv";
    sandbox.stdout(made);
    let hash = sandbox.shell("sha256sum test.txt").stdout;
    let manifest: Value = sandbox.text("train.csv.manifest.json").parse().unwrap();
    assert_eq!(
        manifest["excluded"][0]["sha256"]
            .as_str()
            .unwrap()
            .as_bytes(),
        &hash[..64]
    );
    sandbox.stdout("remake train.csv -o /dev/null");

    sandbox.write("test.txt", &boards[82..]);
    sandbox.refuses("remake train.csv -o /dev/null", "is missing or has changed");
    sandbox.refuses(&format!("{made} --resume"), "has the SHA-256");
    sandbox.write("moved.txt", &boards);
    sandbox.stdout("remake train.csv --exclude moved.txt --resume");
}

#[test]
fn what_cannot_be_excluded_is_said() {
    let sandbox = Sandbox::new();
    let excluding = "grids -n 2 --seed 1 --exclude x.txt";
    sandbox.refuses(excluding, "x.txt");
    sandbox.write("x.txt", "");
    sandbox.refuses(excluding, "no boards");
    sandbox.write("x.txt", format!("{0}\n{0}1\n", ".".repeat(81)));
    sandbox.refuses(excluding, "line 2");
    sandbox.write("x.txt", ".".repeat(81));
    sandbox.refuses(excluding, "over 10,000 solutions");
    sandbox.write("x.txt", format!("11{}", ".".repeat(79)));
    assert!(stderr(&sandbox.run(excluding)).contains("1 board without a single solution"));
    sandbox.write("x.txt", sandbox.stdout("grids -n 1 --method shuffle"));
    sandbox.refuses(&format!("{excluding} --method shuffle"), "one class");
    sandbox.refuses("grids -n 2 --exclude -", "hashed");
}

#[test]
fn rows_take_the_entries_of_lists_in_turn() {
    let sandbox = Sandbox::new();
    let rows = |options: &str| {
        sandbox.stdout(&format!("puzzles -n 6 --seed 1 {options} -o l.csv --force"));
        sandbox.stdout("remake l.csv -o /dev/null");
        sandbox.text("l.csv")
    };
    let both = rows("--clues 25,30,35 --difficulty easy,hard --columns clues,difficulty");
    assert_eq!(column(&both, 0), ["25", "30", "35"].repeat(2));
    assert_eq!(column(&both, 1), ["easy", "hard"].repeat(3));
    let techniques = rows("--technique x-wing,Pointing --columns technique");
    assert_eq!(column(&techniques, 0), ["x-wing", "pointing"].repeat(3));
    sandbox.refuses("puzzles -n 1 --clues 30,16", "17 clues");
    sandbox.refuses("puzzles -n 1 --rating 7,5", "one rating or two");
    sandbox.refuses("puzzles -n 1 --technique wing", "x-wing");
}
