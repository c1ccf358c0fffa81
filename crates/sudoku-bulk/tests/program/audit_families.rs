//! Sides that share a family.

use serde_json::json;

use crate::audit::audit;
use crate::sandbox::Sandbox;

/// The quickest request that takes the search.
const HARD: &str = "puzzles --rating 9.1..9.3 --per-family 3";

/// Writes the header and some rows of `csv`, without its first `dropped` columns.
fn cut(sandbox: &Sandbox, name: &str, csv: &str, dropped: usize, keeps: fn(usize) -> bool) {
    let lines = (csv.lines().enumerate()).filter(|&(at, _)| at == 0 || keeps(at - 1));
    let lines = lines.filter_map(|(_, line)| line.splitn(dropped + 1, ',').last());
    sandbox.write(name, Vec::from_iter(lines).join("\n"));
}

#[test]
fn a_cut_through_a_family_leaks_and_a_namesake_does_not() {
    let sandbox = Sandbox::new();
    let [own, other] = [1, 2].map(|seed| sandbox.stdout(&format!("{HARD} -n 6 --seed {seed}")));
    cut(&sandbox, "train.csv", &own, 0, |row| row < 4);
    cut(&sandbox, "test.csv", &own, 0, |row| row >= 4);
    let leak = &audit(&sandbox, "train.csv test.csv", 1)["leaks"][0];
    assert_eq!(leak["shared_classes"]["count"], 0);
    let first = json!([{"line": 5, "other_line": 2}]);
    assert_eq!(leak["shared_families"], json!({"count": 1, "first": first}));
    let text = sandbox.run("audit train.csv test.csv").stdout;
    assert!(text.ends_with(b"Failed: shared families (1).\n"));
    audit(&sandbox, "train=train.csv,test.csv", 0);
    audit(&sandbox, "train.csv test.csv --ignore-groups", 0);

    sandbox.write("other.csv", other);
    audit(&sandbox, "train.csv other.csv", 0);
    cut(&sandbox, "first.csv", &own, 0, |row| row < 3);
    audit(&sandbox, "first.csv test.csv", 0);
}

#[test]
fn without_ids_the_puzzles_show_their_relatives() {
    let sandbox = Sandbox::new();
    let make = |seed| sandbox.stdout(&format!("puzzles --depth 2 -n 20 --seed {seed}"));
    let own = make(42);
    cut(&sandbox, "train.csv", &own, 1, |row| row % 4 > 0);
    cut(&sandbox, "test.csv", &own, 1, |row| row % 4 == 0);
    cut(&sandbox, "other.csv", &make(43), 1, |_| true);
    let leaks = &audit(&sandbox, "train.csv test.csv other.csv", 1)["leaks"];
    assert_eq!(leaks[0]["files"], json!(["train.csv", "test.csv"]));
    assert_eq!(leaks[0]["shared_families"]["count"], 1);
    assert_eq!(leaks.as_array().unwrap().len(), 1);
}

#[test]
fn manifests_tell_runs_apart_and_know_the_families_of_layouts() {
    let sandbox = Sandbox::new();
    sandbox.stdout(&format!("{HARD} --seed 1 -n 1 -o a.csv"));
    let later = format!("{HARD} --start 1 -n 1");
    sandbox.stdout(&format!("{later} --seed 1 --layout kaggle -o b.csv"));
    sandbox.stdout(&format!("{later} --seed 2 -o c.csv"));
    let leak = &audit(&sandbox, "a.csv b.csv", 1)["leaks"][0];
    assert_eq!(leak["shared_families"]["count"], 1);
    audit(&sandbox, "a.csv c.csv", 0);
}

#[test]
fn our_own_splits_parts_and_shards_share_none() {
    let sandbox = Sandbox::new();
    let make = format!("{HARD} --seed 1 --split a=2,b=2");
    sandbox.stdout(&format!("{make} --rows-per-file 1 -o parts"));
    sandbox.stdout(&format!("{make} --layout hrm -o hrm"));
    for shard in [1, 2] {
        sandbox.stdout(&format!("{make} --shard {shard}/2 -o s{shard}"));
    }
    for names in ["parts", "hrm", "hrm/a hrm/b", "s1 s2"] {
        audit(&sandbox, names, 0);
    }
}
