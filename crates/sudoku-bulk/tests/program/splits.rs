//! `--split` and `--augment`.

use std::collections::HashSet;

use sudoku_core::{Grid, Puzzle, Symmetry};

use crate::sandbox::Sandbox;

const SPLITS: [&str; 3] = ["train", "val", "test"];

/// One column of a CSV file with a header.
pub fn column(csv: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let index = reader
        .headers()
        .unwrap()
        .iter()
        .position(|other| other == name)
        .unwrap();
    reader
        .records()
        .map(|record| record.unwrap()[index].to_owned())
        .collect()
}

fn grids(csv: &str) -> Vec<Grid> {
    column(csv, "grid")
        .iter()
        .map(|text| text.parse().unwrap())
        .collect()
}

fn body(csv: &str) -> &str {
    csv.split_once('\n').unwrap().1
}

#[test]
fn a_class_has_one_side_whatever_the_seed_the_sizes_and_the_order() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids --split train=800,val=100,test=100 --seed 1 --columns grid,class -o a");
    sandbox.stdout("grids --split test=400,train=50,val=7 --seed 2 --columns grid,class -o b");
    for (split, percent, sizes) in [
        ("train", 0..90, [800, 50]),
        ("val", 90..98, [100, 7]),
        ("test", 98..100, [100, 400]),
    ] {
        for (folder, rows) in ["a", "b"].into_iter().zip(sizes) {
            let csv = sandbox.text(&format!("{folder}/{split}.csv"));
            let grids = grids(&csv);
            assert_eq!(grids.iter().collect::<HashSet<_>>().len(), rows);
            for (grid, class) in grids.iter().zip(column(&csv, "class")) {
                assert_eq!(grid.class_hash().to_string(), class);
                assert!(percent.contains(&(grid.class_hash() / (Grid::CLASS_HASHES / 100))));
            }
        }
    }
}

#[test]
fn growing_or_renaming_other_splits_moves_no_row() {
    for size in [4, 9] {
        let sandbox = Sandbox::new();
        let made = format!("puzzles --size {size} --seed 42");
        let test = sandbox.stdout(&format!("{made} -n 20 --only test"));
        for splits in ["train=20,test=20", "test=20,dev=3,train=90", "test=20"] {
            sandbox.stdout(&format!("{made} --split {splits} -o d --force"));
            assert_eq!(sandbox.text("d/test.csv"), test);
        }
    }
}

#[test]
fn shards_and_single_rows_of_splits_match_the_whole() {
    let sandbox = Sandbox::new();
    let run = |options: &str| sandbox.stdout(&format!("grids --seed 5 --augment 2 {options}"));
    run("--split train=80,val=10,test=10 -o whole --threads 1");
    run("--split train=8,val=1,test=1 --start 7 -o late");
    for shard in 1..=3 {
        run(&format!(
            "--split train=80,val=10,test=10 --shard {shard}/3 -o {shard} --threads 3"
        ));
    }
    let mut groups = HashSet::new();
    for split in SPLITS {
        let file = |folder: &str| sandbox.text(&format!("{folder}/{split}.csv"));
        let joined = ["1", "2", "3"].map(|shard| body(&file(shard)).to_owned());
        assert_eq!(joined.concat(), body(&file("whole")));
        assert_eq!(
            file("late").lines().nth(1),
            file("whole").lines().nth(1 + 7 * 3)
        );
        groups.extend(column(&file("whole"), "group"));
    }
    assert_eq!(groups.len(), 100);
}

#[test]
fn a_tiny_split_beside_a_huge_one_is_quick() {
    let sandbox = Sandbox::new();
    sandbox.stdout("grids --split train=1T,test=10 --shard 100000000000/100000000000 -o data");
    let rows = |name: &str| grids(&sandbox.text(name)).len();
    assert_eq!((rows("data/train.csv"), rows("data/test.csv")), (10, 1));
}

#[test]
fn impossible_requests_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses(
        "grids --split a=1,b=1 --method shuffle -o data",
        "one grid in disguise",
    );
    sandbox.refuses(
        "grids --split a=1,b=1 --start 100T -o data",
        "the split a has",
    );
    sandbox.refuses(
        "grids -n 1 --augment 1 --method shuffle",
        "already transforms",
    );
    sandbox.refuses("grids -n 1 --augment 362880", "362,879 transforms at most");
    assert!(sandbox.files().is_empty());
}

#[test]
fn each_row_is_followed_by_distinct_transforms() {
    let sandbox = Sandbox::new();
    let originals = grids(&sandbox.stdout("grids -n 7 --seed 3"));
    let csv = sandbox.stdout("grids -n 7 --seed 3 --augment 300 --threads 1");
    assert_eq!(
        csv,
        sandbox.stdout("grids -n 7 --seed 3 --augment 300 --threads 5")
    );
    assert!(csv.starts_with("id,grid,group\n"));

    let (rows, groups) = (grids(&csv), column(&csv, "group"));
    assert_eq!(rows.iter().collect::<HashSet<_>>().len(), 7 * 301);
    for (id, (grid, group)) in rows.iter().zip(groups).enumerate() {
        assert_eq!(group, (id / 301).to_string());
        assert_eq!(grid.class_hash(), originals[id / 301].class_hash());
        assert_eq!(*grid == originals[id / 301], id % 301 == 0);
    }
}

#[test]
fn split_and_augmented_puzzles_stay_on_target() {
    let sandbox = Sandbox::new();
    let wishes = "--clues 29 --symmetry quarter-turn --columns puzzle,solution,class,rating";
    sandbox.stdout(&format!(
        "puzzles --split train=9,test=3 --borders train=3,test=1 --augment 4 {wishes} --seed 1 -o data"
    ));
    for (split, quarters, rows) in [("train", 0..3, 45), ("test", 3..4, 15)] {
        let csv = sandbox.text(&format!("data/{split}.csv"));
        let [puzzles, solutions, classes, ratings] =
            ["puzzle", "solution", "class", "rating"].map(|name| column(&csv, name));
        assert_eq!(solutions.iter().collect::<HashSet<_>>().len(), rows);
        for row in 0..rows {
            let puzzle: Puzzle = puzzles[row].parse().unwrap();
            let solution = puzzle.solve().unique().unwrap();
            assert_eq!(solution.to_string(), solutions[row]);
            assert!(puzzle.clue_count() == 29 && Symmetry::QuarterTurn.holds(&puzzle));
            assert_eq!(puzzle.rate().unwrap().rating.to_string(), ratings[row]);
            assert_eq!(solution.class_hash().to_string(), classes[row]);
            assert!(quarters.contains(&(solution.class_hash() / (Grid::CLASS_HASHES / 4))));
        }
    }
}

/// Released rows: mend the code, never these values.
#[test]
fn splits_and_transforms_are_pinned() {
    let sandbox = Sandbox::new();
    let options = "--seed 42 --augment 1 --columns id,grid,class,group --no-header";
    sandbox.stdout(&format!(
        "grids --split val=1 --borders train=18,val=1,test=1 {options} -o data"
    ));
    assert_eq!(
        sandbox.text("data/val.csv"),
        "0,135947826729816543864532197281764935597381264643295781972453618318679452456128379,9047166185552976379,2\n\
         1,973148652456273981821659473284736195715892364639514827597381246368427519142965738,9047166185552976379,2\n"
    );
}
