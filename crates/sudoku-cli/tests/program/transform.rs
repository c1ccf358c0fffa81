use sudoku_core::{Grid, Transform};

use crate::run::{FIRST_GRID, refuses, run, stdout};

fn start_after(steps: &str) -> String {
    stdout(&format!("transform {steps}"), FIRST_GRID)[..9].to_owned()
}

#[test]
fn each_swap_counts_from_one() {
    assert_eq!(start_after("--swap-rows 1,3"), "789123456");
    assert_eq!(start_after("--swap-columns 4,5"), "123546789");
    assert_eq!(start_after("--swap-bands 1,2"), "214365897");
    assert_eq!(start_after("--swap-stacks 3,1"), "789456123");
    assert_eq!(start_after("--swap-digits 1,9"), "923456781");
    assert_eq!(start_after("--transpose"), "147238569");
}

#[test]
fn steps_apply_in_the_order_given() {
    assert_eq!(start_after("--swap-rows 1,2 --transpose"), "417238569");
    assert_eq!(start_after("--transpose --swap-rows 1,2"), "258169347");
    assert_eq!(
        start_after("--transpose --swap-rows 1,2 --transpose"),
        "213456789"
    );
    assert_eq!(
        start_after("--swap-digits 1,2 --swap-digits 2,3"),
        "312456789"
    );
}

#[test]
fn impossible_swaps_say_why() {
    refuses("transform --swap-rows 3,4", "", "different bands");
    refuses("transform --swap-columns 1,9", "", "different stacks");
    refuses("transform --swap-bands 1,4", "", "no band 4");
    refuses("transform --swap-digits 1,10", "", "no digit 10");
    refuses("transform --swap-rows 0,1", "", "count from 1");
}

#[test]
fn a_seed_gives_each_board_its_own_transform() {
    let boards = format!("{FIRST_GRID}\n").repeat(200);
    let moved = |index| format!("{}\n", Transform::from_seed(5, index).apply(&Grid::first()));
    let expected: String = (0..200).map(moved).collect();
    assert_eq!(stdout("transform --seed 5 --threads 3", &boards), expected);

    let drawn = run("transform --random", FIRST_GRID);
    let seed = drawn.stderr.strip_prefix("seed: ").unwrap();
    assert_eq!(
        stdout(&format!("transform --random --seed {seed}"), FIRST_GRID),
        drawn.stdout
    );
}
