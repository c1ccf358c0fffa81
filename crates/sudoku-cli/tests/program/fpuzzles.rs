//! Variants as input.

use std::io::{BufRead, BufReader, Write};

use crate::run::{FIRST_GRID, command, refuses, stdout};

/// Its givens alone have 12 solutions.
const ANTIKNIGHT: &str = r#"{"size":4,"antiknight":true,"grid":[[{"value":1,"given":true},{"value":2,"given":true},{"value":3,"given":true},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]}
"#;
const SOLUTION: &str = "1234432134122143\n";

fn diagonal() -> String {
    let row = format!("[{}]", ["{}"; 9].join(","));
    format!(
        "{{\"size\":9,\"diagonal+\":true,\"grid\":[{}]}}\n",
        [&*row; 9].join(",")
    )
}

#[test]
fn solving_and_counting_go_by_all_the_rules() {
    let classic = ANTIKNIGHT.replace(r#""antiknight":true,"#, "");
    assert_eq!(
        stdout("count", [ANTIKNIGHT, &classic, ANTIKNIGHT].concat()),
        "1\n12\n1\n"
    );
    for args in [
        "solve",
        "solve --all",
        "solve --all --limit 1M",
        "solve --size 4",
    ] {
        assert_eq!(stdout(args, ANTIKNIGHT), SOLUTION);
    }
}

#[test]
fn a_run_has_one_size() {
    refuses(
        "solve --size 6",
        ANTIKNIGHT,
        "line 1: this puzzle is 4×4, not 6×6",
    );
    let mixed = ANTIKNIGHT.to_owned() + &diagonal();
    assert_eq!(
        refuses("solve", mixed, "line 2: this puzzle is 9×9, not 4×4"),
        SOLUTION
    );
}

#[test]
fn a_pipe_states_its_size_before_it_ends() {
    for args in [
        "solve",
        #[cfg(unix)]
        "solve /dev/stdin",
    ] {
        let mut child = command(args).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..2 {
            child
                .stdin
                .as_mut()
                .unwrap()
                .write_all(ANTIKNIGHT.as_bytes())
                .unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), SOLUTION.trim());
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn making_puzzles_does_not_wait_for_a_size() {
    let mut child = command("puzzle --seed 1").spawn().unwrap();
    let _open = child.stdin.take();
    assert!(child.wait_with_output().unwrap().status.success());
}

#[test]
fn classic_commands_answer_up_to_the_first_variant() {
    let input = format!("{FIRST_GRID}\n").repeat(4) + &diagonal();
    for (args, cause) in [
        ("rate", "Sudoku Explainer's ratings"),
        ("canon", "minlex forms"),
        ("rank", "ranks"),
        ("fill --format line -", "the original filler"),
        ("solve --solver dlx", "the choice of solvers"),
        ("count --solver dlx", "the choice of solvers"),
        ("transform --transpose", "swaps"),
    ] {
        assert_eq!(
            refuses(args, &input, &format!("line 5: {cause}"))
                .lines()
                .count(),
            4,
            "{args}"
        );
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    refuses(
        &format!("bench --corpus {}", file.path().display()),
        "",
        "line 5: the choice of solvers",
    );
}

#[test]
fn a_transform_keeps_the_marks() {
    assert_eq!(stdout("solve", stdout("transform", ANTIKNIGHT)), SOLUTION);
    for format in ["line", "pretty", "json"] {
        let moved = stdout(
            &format!("transform --seed 1 --format {format}"),
            ANTIKNIGHT.repeat(5),
        );
        assert_eq!(stdout("count", &moved), "1\n".repeat(5));
        assert_ne!(stdout("solve", &moved), SOLUTION.repeat(5));
    }
}
