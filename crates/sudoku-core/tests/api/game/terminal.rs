//! Plays the crate's example.

use sudoku_core::rating::Tier;

#[path = "../../../examples/play.rs"]
#[allow(dead_code, reason = "only the example's `main` is not called")]
mod example;

fn transcript(game: sudoku_core::game::Game, commands: &str) -> String {
    let mut out = Vec::new();
    example::play(game, commands.as_bytes(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn every_command_answers() {
    let turns = [
        ("r1c4 5", "r1c4 holds a given"),
        ("r1c1 9", "r1 [9] .  .  | 9  .  1  | 7  .  . "),
        ("", "r1c1 and r1c4 both hold 9 in one row"),
        ("hint", "there is a mistake in r1c1"),
        ("hint", "the digit in r1c1 is wrong"),
        ("hint", "the 9 in r1c1 is wrong"),
        ("R1C1 0", "r1c1 may hold 2 3 4\n"),
        ("hint", "look at r1c3\n"),
        ("r1c1 +4", "r1c1 may hold 2 3 +4\n"),
        ("r1c1 -3", "r1c1 may hold 2 +4\n"),
        ("undo\nundo\nr1c1", "r1c1 may hold 2 3 4\n"),
        ("r1c1 55", "\"55\" is no move"),
        ("what", "from r1c1 to r9c9"),
        ("apply", "[6]"),
    ];
    let commands = turns.map(|(command, _)| command).join("\n");
    let printed = transcript(super::game(), &(commands + "\nquit\nr1c2 8"));
    let rest = turns.iter().fold(&*printed, |rest, (command, answer)| {
        let found = rest.split_once(answer);
        found.unwrap_or_else(|| panic!("{command}: {rest}")).1
    });
    assert!(!rest.contains("[8]") && !rest.contains("Solved"), "{rest}");
}

#[test]
fn a_dealt_game_can_be_played_to_the_end() {
    let game = example::deal(Tier::Hard, 1).unwrap();
    assert_eq!(game.givens().rate().unwrap().rating.tier(), Tier::Hard);
    assert!(transcript(game, &"apply\n".repeat(300)).ends_with("Solved!\n"));
}
