//! `puzzles --rules`.

use serde_json::Value;
use sudoku_sizes::Fpuzzle;

use crate::sandbox::Sandbox;

fn rows(sandbox: &Sandbox, options: &str) -> Vec<Value> {
    let text = sandbox.stdout(&format!("puzzles --seed 3 --format jsonl {options}"));
    text.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn the_marks_come_with_the_clues_in_every_layout() {
    let sandbox = Sandbox::new();
    let made = "--rules killer,jigsaw --size 6 -n 1";
    let usual = &rows(&sandbox, made)[0];
    let puzzle = Fpuzzle::parse(usual["fpuzzles"].as_str().unwrap()).unwrap();
    assert_eq!(
        usual["solution"],
        puzzle.puzzle().solve().unwrap().to_string()
    );
    assert_eq!((&usual["clues"], puzzle.solution), (&0.into(), None));
    for more in [
        "--columns puzzle",
        "--columns prompt",
        "--layout kaggle",
        "--layout chat",
        "--layout trl",
        "--layout verl",
        "--layout sudoku-bench",
    ] {
        assert_eq!(
            rows(&sandbox, &format!("{made} {more}"))[0]["fpuzzles"],
            usual["fpuzzles"]
        );
    }
    let verl = &rows(&sandbox, &format!("{made} --layout verl"))[0];
    assert_eq!(verl["reward_model"]["ground_truth"], usual["fpuzzles"]);
    let prompt = verl["prompt"][0]["content"].as_str().unwrap();
    assert!(prompt.contains(&puzzle.rules.words()) && prompt.contains("every region"));
    for more in ["-o x.txt", "-o x.npy", "-o x.npz", "--layout hrm -o x"] {
        let cause = if more.contains("hrm") {
            "marks"
        } else {
            "fpuzzles"
        };
        sandbox.refuses(&format!("puzzles {made} {more}"), cause);
    }
}

#[test]
fn links_and_the_columns_of_sudoku_bench_are_pinned() {
    let sandbox = Sandbox::new();
    let made = "--rules kropki,arrow --size 6 --density 10 -n 1";
    let link = &rows(&sandbox, &format!("{made} --columns link"))[0]["link"];
    let link = link.as_str().unwrap();
    assert!(
        link.starts_with("https://sudokupad.app/fpuzzlesN4IgzglgXgpiBcA2ANCA5gJwgEwQbT1ADcBDAGwF")
    );
    assert!(link.ends_with("gLAMH%2BvvOEGTdTQspSlujMOJzBzZfhIC4QA%3D") && link.len() == 626);
    let row = &rows(&sandbox, &format!("{made} --layout sudoku-bench"))[0];
    let [rules, drawings] = ["rules", "visual_elements"]
        .map(|name| row[name].as_str().unwrap().parse::<Value>().unwrap());
    assert!(
        rules
            .as_str()
            .unwrap()
            .contains("box of 2 rows and 3 columns")
    );
    assert_eq!(
        drawings[0].to_string(),
        r#"{"color_name":"dark grey","coords":["r1c5","r2c4","r2c3","r3c2"],"type":"arrows"}"#
    );
    assert_eq!([&row["rows"], &row["cols"]], [6, 6]);
}

#[test]
fn threads_shards_and_remaking_give_the_same_rows() {
    let sandbox = Sandbox::new();
    let made = "--rules whispers,thermo --density 40 --only test -n 12 --augment 2";
    let all = rows(&sandbox, &format!("{made} --threads 1"));
    let shards =
        [1, 2, 3].map(|nth| rows(&sandbox, &format!("{made} --threads 3 --shard {nth}/3")));
    assert_eq!((all.len(), shards.concat()), (36, all));
    sandbox.stdout(&format!("puzzles --seed 3 {made} -o a.parquet"));
    sandbox.stdout("remake a.parquet.manifest.json -o b.parquet");
    assert_eq!(sandbox.read("a.parquet"), sandbox.read("b.parquet"));
}

#[test]
fn splits_pass_the_audit_and_exclusion_keeps_rows_out() {
    let sandbox = Sandbox::new();
    for (name, options) in [
        ("a", "--rules jigsaw,xv"),
        ("b", "--rules diagonal --size 6"),
        ("c", "--rules thermo --size 4 --augment 1"),
    ] {
        sandbox.stdout(&format!(
            "puzzles {options} --split train=60,test=20 --seed 1 -o {name}"
        ));
        sandbox.stdout(&format!("audit {name}"));
        sandbox.stdout(&format!(
            "puzzles {options} --only train -n 20 --seed 1 --exclude {name}/train.csv -o {name}.csv"
        ));
        sandbox.stdout(&format!("audit {name}/train.csv {name}.csv"));
    }
}

#[test]
fn what_variants_lack_is_refused() {
    let sandbox = Sandbox::new();
    for (options, cause) in [
        ("-n 1 --rules killer --difficulty hard", "classic"),
        ("-n 1 --rules killer --columns search_trace", "classic"),
        ("-n 1 --rules killer --solutions 0", "classic"),
        ("-n 1 --rules killer --augment 8", "only 7 transforms"),
        ("-n 1 --rules diagonal --density 50", "no marks"),
        ("-n 1 --density 50", "--rules"),
        ("-n 1M --rules antiknight --size 6", "184,320 rows"),
    ] {
        sandbox.refuses(&format!("puzzles {options}"), cause);
    }
    sandbox.stdout("puzzles -n 5 --seed 1 --rules killer -o train.csv");
    sandbox.refuses("puzzles -n 5 --seed 1 --rules thermo -o test.csv", "share");
}
