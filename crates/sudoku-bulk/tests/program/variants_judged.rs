//! `audit`, `score`, `--exclude` and `--from` on variants.

use serde_json::{Value, json};
use sudoku_sizes::{Board, BoardRef, Confinement, Disguises, Request, RuledRow, Rules, Size};
use sudoku_sizes::{Transform, VariantStream};

use crate::sandbox::Sandbox;

fn report(sandbox: &Sandbox, args: &str) -> Value {
    let output = sandbox.run(&format!("{args} --json"));
    let failure = |_| panic!("{args}: {}", crate::sandbox::stderr(&output));
    serde_json::from_slice(&output.stdout).unwrap_or_else(failure)
}

fn rows(size: Size, rules: &str, count: u64) -> Vec<RuledRow> {
    let rules = Rules::new(size).with(rules.parse().unwrap());
    let stream = VariantStream::new(&rules, &Request::new(), &Confinement::default(), 1).unwrap();
    Vec::from_iter((0..count).map(|row| stream.get(row).unwrap()))
}

fn line(row: &RuledRow) -> Value {
    let (puzzle, solution) = (row.puzzle(), row.solution().to_string());
    json!({"puzzle": puzzle.to_string(), "solution": solution, "fpuzzles": puzzle.to_fpuzzles()})
}

fn write(sandbox: &Sandbox, name: &str, lines: impl IntoIterator<Item = Value>) {
    let lines = lines.into_iter().map(|line| format!("{line}\n"));
    sandbox.write(name, String::from_iter(lines));
}

fn turned(row: &RuledRow) -> RuledRow {
    (Disguises::new(row.puzzle().rules(), 1, 0).copy(row, 1)).unwrap()
}

/// A valid classic grid that is another than the row's solution.
fn rival(row: &RuledRow) -> Board {
    let solution = row.solution().to_board();
    Transform::from_seed(solution.size(), 1, 1).apply(&solution)
}

fn outline(found: &Value, keys: &str) -> Value {
    json!(Vec::from_iter(
        keys.split(' ').map(|key| found.pointer(key))
    ))
}

#[test]
fn our_splits_pass_the_audit() {
    let sandbox = Sandbox::new();
    for (size, rules) in [(9, "killer"), (9, "jigsaw"), (6, "thermo"), (6, "jigsaw")] {
        let name = format!("{rules}{size}");
        sandbox.stdout(&format!(
            "puzzles --size {size} --rules {rules} --split train=6,test=4 --seed 1 -o {name}"
        ));
        let found = report(&sandbox, &format!("audit {name}"));
        let file = &found["files"][0];
        assert_eq!(found["passed"], true, "{found}");
        assert_eq!([&file["variants"], &file["classes"]], [&file["rows"]; 2]);
        assert!(file.get("uniformity").is_none());
    }
    sandbox.refuses("audit killer9 --ratings", "only for the classic rules");
}

#[test]
fn the_audit_finds_wrong_rows_repeats_and_turned_copies() {
    for (size, rules) in [
        (Size::Nine, "killer"),
        (Size::Nine, "jigsaw"),
        (Size::Six, "killer"),
    ] {
        let (sandbox, all) = (Sandbox::new(), rows(size, rules, 4));
        let mut mismatched = line(&all[1]);
        mismatched["solution"] = rival(&all[1]).to_string().into();
        // One wrong given leaves the marks without a solution, though no classic rule is broken.
        let mut clues = all[3].solution().cells().to_vec();
        clues[0] = clues[0] % size.side() as u8 + 1;
        clues[1..].copy_from_slice(&all[3].puzzle().cells()[1..]);
        let spoilt = BoardRef::new(all[3].puzzle().rules(), &clues).to_fpuzzles();
        let spoilt = json!({"fpuzzles": spoilt});
        write(
            &sandbox,
            "a.jsonl",
            [line(&all[0]), mismatched, line(&all[0])],
        );
        write(&sandbox, "b.jsonl", [line(&all[2]), line(&turned(&all[1]))]);
        write(&sandbox, "c.jsonl", [spoilt]);
        let found = report(&sandbox, "audit a.jsonl b.jsonl c.jsonl");
        let keys = "/files/0/repeats/count /files/0/mismatched_solutions/count \
                    /files/1/mismatched_solutions/count /files/2/no_solution/count \
                    /leaks/0/shared_classes/first /leaks/0/identical_boards/count /leaks/1";
        let expected = json!([1, 1, 0, 1, [{"line": 2, "other_line": 2}], 0, null]);
        assert_eq!(outline(&found, keys), expected, "{size} {rules}");
    }
}

#[test]
fn variants_can_be_excluded_but_are_no_source() {
    let sandbox = Sandbox::new();
    for rules in ["killer", "jigsaw", "killer --size 6", "jigsaw --size 6"] {
        let make = format!("puzzles --rules {rules} -n 3 --seed 1 --force");
        sandbox.stdout(&format!("{make} -o a.csv"));
        sandbox.stdout(&format!("{make} --exclude a.csv -o b.csv"));
        assert_eq!(report(&sandbox, "audit a.csv b.csv")["passed"], true);
    }
    write(
        &sandbox,
        "c.jsonl",
        rows(Size::Nine, "killer", 1).iter().map(line),
    );
    sandbox.refuses(
        "puzzles --from c.jsonl -n 1",
        "line 1: this puzzle is a variant",
    );
}

#[test]
fn answers_are_judged_by_their_own_rows_rules() {
    let sandbox = Sandbox::new();
    let (killers, jigsaws) = (rows(Size::Nine, "killer", 2), rows(Size::Nine, "jigsaw", 1));
    assert!(!jigsaws[0].solution().to_board().is_grid());
    let answered = |row: &RuledRow, answer: Board| json!({"fpuzzles": row.puzzle().to_fpuzzles(), "prediction": answer.to_string()});
    let right = |row: &RuledRow| answered(row, row.solution().to_board());
    let wrong = answered(&killers[1], rival(&killers[1]));
    write(
        &sandbox,
        "a.jsonl",
        [right(&killers[0]), wrong, right(&jigsaws[0])],
    );
    let found = report(&sandbox, "score a.jsonl --by depth --per-row rows.csv");
    let keys = "/solved /broken_rules /independent_rows";
    assert_eq!(outline(&found, keys), json!([2, 1, 3]));
    let (guess, solution) = (rival(&killers[1]), killers[1].solution());
    let hits = (guess.cells().iter().zip(solution.cells())).filter(|(a, b)| a == b);
    let depth = killers[1].puzzle().depth().unwrap();
    let expected = format!("2,,false,false,false,true,81,{},{depth}", hits.count());
    assert_eq!(sandbox.text("rows.csv").lines().nth(2), Some(&*expected));
    sandbox.refuses("score a.jsonl --by rating", "only for the classic rules");
}

#[test]
fn killers_are_told_apart_by_their_marks() {
    let (sandbox, mut all) = (Sandbox::new(), rows(Size::Nine, "killer", 3));
    all.push(turned(&all[0]));
    write(&sandbox, "a.jsonl", all.iter().map(line));
    let sample = |at: usize, is_right: bool| {
        let row = &all[at];
        let answer = if is_right {
            row.solution().to_board()
        } else {
            rival(row)
        };
        json!({"fpuzzles": row.puzzle().to_fpuzzles(), "prediction": answer.to_string()})
    };
    let samples = (0..8).rev().map(|at| sample(at % 4, at < 3));
    write(&sandbox, "samples.jsonl", samples.clone());
    write(&sandbox, "right.jsonl", (0..4).map(|at| sample(at, true)));
    let found = report(&sandbox, "score a.jsonl samples.jsonl --k 2");
    let keys = "/solved /puzzles /pass_at/2 /independent_rows";
    assert_eq!(outline(&found, keys), json!([3, 4, 0.75, 3]));
    let found = report(
        &sandbox,
        "score a.jsonl right.jsonl --against samples.jsonl",
    );
    assert_eq!(found["against"]["difference"], 0.625);

    write(&sandbox, "b.jsonl", (0..4).rev().map(|at| sample(at, true)));
    sandbox.refuses("score a.jsonl b.jsonl", "is for another puzzle");
    let bare = |it: Value| json!({"puzzle": ".".repeat(81), "prediction": it["prediction"]});
    write(&sandbox, "b.jsonl", samples.map(bare));
    sandbox.refuses(
        "score a.jsonl b.jsonl",
        "givens that several variants share",
    );
    write(
        &sandbox,
        "b.jsonl",
        (0..4).rev().map(|at| bare(sample(at, true))),
    );
    sandbox.refuses("score a.jsonl b.jsonl", "in another order");
}
