//! The table of options.

use sudoku_dataset::Kind;
use sudoku_dataset::options::{Arguments, Options, TABLE, words};

fn stored(command: &str) -> Result<String, String> {
    let list = Vec::from_iter(command.split(' ').map(str::to_owned));
    let read = Arguments::stored(&list).and_then(|(kind, given)| Options::read(kind, given));
    let options = read.map_err(|error| error.to_string())?;
    Ok(format!("{} {}", list[0], words(TABLE, &options).join(" ")))
}

/// Manifests and journals hold these spellings, in this order.
const STORED: [&str; 6] = [
    "puzzles --seed 0 --method uniform --rules killer,xv --density 30 --columns puzzle,fpuzzles",
    "puzzles --size 3x2 --rows 5 --split a=1,b=2 --borders a=3,b=4 --split-by class --only a \
     --seed 7 --method uniform --start 9 --shard 1/2 --augment a=3 --exclude x --exclude y \
     --clues 12..14,20 --symmetry mirror --drawing line --template {board}! \
     --reasoning search_trace --layout hf --columns id,prompt --blank 0",
    "puzzles --seed 0 --method shuffle --rating 9.1..beyond --depth 2 --per-family 5 \
     --layout kaggle",
    "puzzles --seed 0 --method uniform --technique x-wing,naked-pair --columns rating",
    "puzzles --seed 0 --method uniform --from x --from y --column z --solutions 2.. \
     --columns puzzle",
    "puzzles --seed 0 --method uniform --reasoning trace --reasoning-tag think --system Hi \
     --columns messages",
];

#[test]
fn every_option_comes_back_as_it_was_stored() {
    for list in STORED {
        assert_eq!(stored(list).as_deref(), Ok(list));
    }
    let is_covered = |name| STORED.concat().contains(&format!("--{name} "));
    let others = TABLE
        .iter()
        .map(|opt| opt.name)
        .filter(|name| !is_covered(*name));
    assert_eq!(Vec::from_iter(others), ["difficulty"]);
}

#[test]
fn other_spellings_and_defaults_are_not_stored() {
    assert_eq!(
        stored("puzzles --difficulty Easy --size 9x9 --clues 70.. --clues 22-23 --start 0 --per-family 5 --split-by class --blank . --rows 1k --seed 1_0").unwrap(),
        "puzzles --rows 1000 --seed 10 --method uniform --clues 70..81,22..23 --rating 0.0..1.5 \
         --columns id,puzzle,solution,clues"
    );
}

#[test]
fn what_no_entry_reads_is_refused() {
    for (list, cause) in [
        ("grids --clues 30", "grids have no option --clues"),
        ("puzzles --cages 3", "puzzles have no option --cages"),
        ("puzzles --seed -1", "invalid --seed -1: expected"),
        ("puzzles --seed 18446744073709551616", "invalid --seed"),
        ("puzzles --rows", "invalid -n"),
        (
            "puzzles --technique x-wing --rating 2",
            "cannot be used with",
        ),
        ("remake a.csv", "neither grids nor puzzles"),
    ] {
        assert!(stored(list).unwrap_err().contains(cause), "{list}");
    }
    let largest = Arguments::default().with("seed", u64::MAX);
    assert_eq!(
        Options::read(Kind::Grids, largest).unwrap().recipe.seed,
        u64::MAX
    );
}
