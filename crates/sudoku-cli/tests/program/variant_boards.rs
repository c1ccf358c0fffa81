//! `hint`, `explain` and `sheet` on variants.

use sudoku_sizes::{Confinement, Request, Rules, Size, VariantStream};

use crate::run::{refuses, run, stdout};

/// A line of f-puzzles' JSON for each mix of rules.
fn puzzles(mixes: &[&str]) -> String {
    let line = |names: &&str| {
        let rules = Rules::new(Size::Six).with(names.parse().unwrap());
        let stream = VariantStream::new(&rules, &Request::new(), &Confinement::default(), 1);
        stream.unwrap().get(0).unwrap().puzzle().to_fpuzzles() + "\n"
    };
    mixes.iter().map(line).collect()
}

#[test]
fn each_board_is_hinted_and_explained_by_its_own_rules() {
    let both = puzzles(&["killer", "thermo"]);
    let hints = stdout("hint", &both);
    assert!(
        hints.contains("(Killer cages: ") && hints.contains("(Thermometers: "),
        "{hints}"
    );
    let steps = stdout("explain", puzzles(&["jigsaw"]));
    assert!(
        steps.contains(" in region ") && steps.contains("\nJigsaw: "),
        "{steps}"
    );
    assert!(
        !steps.contains(" in box ") && !steps.contains('│'),
        "{steps}"
    );
}

#[test]
fn a_sheet_states_shared_rules_once_and_the_others_by_their_puzzle() {
    let sheet = stdout(
        "sheet",
        puzzles(&["killer,whispers", "killer", "killer,whispers"]),
    );
    let counts = [
        "Killer cages: ",
        "Whispers: ",
        "Green lines have",
        ">depth ",
    ];
    assert_eq!(counts.map(|it| sheet.matches(it).count()), [1, 2, 2, 3]);
    // The solutions have the marks too.
    assert_eq!(
        sheet
            .split("translate(")
            .filter(|it| it.contains("dasharray"))
            .count(),
        6
    );
}

#[test]
fn a_printed_variant_is_solved_by_its_rules_or_not_at_all() {
    let made = "puzzle --rules killer --size 6 --seed 1 -n 2";
    let solved = stdout("solve", stdout(made, ""));
    assert!(solved.lines().map(str::len).eq([36, 36]), "{solved}");
    assert_eq!(
        stdout("solve", stdout(&format!("{made} --format json"), "")),
        solved
    );

    let drawn = stdout(&format!("{made} --format pretty"), "");
    assert!(drawn.contains("Killer cages") && drawn.contains("https://sudokupad.app/"));
    refuses("solve --size 6", &drawn, "further rules");
    assert!(run("solve --size 6", drawn).stdout.is_empty());
}

#[test]
fn a_jigsaw_is_drawn_without_boxes_and_marks_need_their_grid() {
    let made = "puzzle --rules jigsaw --size 6 --seed 1";
    assert!(!stdout(&format!("{made} --format pretty"), "").contains('│'));
    assert!(!stdout("solve --format pretty", stdout(made, "")).contains('│'));

    let numbers = r#""grid":[[0,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]"#;
    let stray = format!(r#"{{{numbers},"killercage":[{{"cells":["R1C1"],"value":"9"}}]}}"#);
    refuses("count --size 4", stray, "killercage");
}
