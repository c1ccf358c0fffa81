//! Which prediction meets which row.

use crate::sandbox::Sandbox;
use crate::score::counts;

/// Four puzzles with their solutions.
fn pairs(sandbox: &Sandbox) -> Vec<(String, String)> {
    let rows = sandbox.stdout("puzzles -n 4 --seed 1 --columns puzzle,solution");
    let pairs = rows.lines().filter_map(|line| line.split_once(','));
    Vec::from_iter(pairs.skip(1).map(|(a, b)| (a.into(), b.into())))
}

#[test]
fn rows_meet_by_any_id_that_both_files_have() {
    let sandbox = Sandbox::new();
    let pairs = pairs(&sandbox);
    for name in ["index", "key", "puzzleId", "Puzzle Id", "puzzle_id"] {
        let mut data = format!("id,{name},puzzle\n");
        let mut answers = format!("id,{name},prediction\n");
        // Each file's `id` only counts its own rows.
        for (row, other) in [0, 1, 3, 2].into_iter().enumerate() {
            let id = if name.len() > 5 {
                row.to_string()
            } else {
                String::new()
            };
            data += &format!("{id},p{row},{}\n", pairs[row].0);
            answers += &format!("{id},p{other},{}\n", pairs[other].1);
        }
        sandbox.write("data.csv", data);
        sandbox.write("answers.csv", answers);
        assert_eq!(
            counts(&sandbox, "data.csv answers.csv")[..2],
            [4, 4],
            "{name}"
        );
    }
}

#[test]
fn bare_answers_may_have_a_title_or_a_column_for_each_cell() {
    let sandbox = Sandbox::new();
    let (puzzles, answers): (Vec<_>, Vec<_>) = pairs(&sandbox).into_iter().unzip();
    sandbox.write("data.txt", puzzles.join("\n"));
    let names = Vec::from_iter((0..81).rev().map(|cell| format!("cell_{cell}")));
    let cells = |board: &String| Vec::from_iter(board.rmatches(|_| true)).join(",");
    let rows = Vec::from_iter(answers.iter().map(cells));
    for (text, solved) in [
        (format!("Run 3\n{}\n\n", answers.join("\n")), 4),
        (format!("No idea\n{}", answers[1..].join("\n")), 3),
        (format!("{}\n{}", names.join(","), rows.join("\n")), 4),
    ] {
        sandbox.write("answers.txt", &text);
        assert_eq!(
            counts(&sandbox, "data.txt answers.txt")[..2],
            [4, solved],
            "{text}"
        );
    }
}

#[test]
fn questions_alone_and_floats_with_all_their_digits_are_refused() {
    let sandbox = Sandbox::new();
    let (puzzles, answers): (Vec<_>, Vec<_>) = pairs(&sandbox).into_iter().unzip();
    sandbox.write("data.txt", puzzles.join("\n"));
    let refuses = |boards: &[String], write: fn(&String) -> String, cause| {
        sandbox.write(
            "answers.txt",
            Vec::from_iter(boards.iter().map(write)).join("\n"),
        );
        sandbox.refuses("score data.txt answers.txt", cause);
    };
    let asked =
        |it: &String| format!(r#"{{"messages": [{{"role": "user", "content": "Do {it}"}}]}}"#);
    refuses(&puzzles, asked, "ends in its question");
    refuses(
        &answers,
        |it| format!("{}.{}E+80", &it[..1], &it[1..]),
        "become numbers",
    );
    refuses(
        &answers,
        |it| format!("{:.0}", it.parse::<f64>().unwrap()),
        "become numbers",
    );
}
