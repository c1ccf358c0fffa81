//! Columns that could be taken for the puzzle or its solution.

use super::*;

const REFUSED: &str = "<1: …--column>";

fn reversed(board: &str) -> String {
    board.chars().rev().collect()
}

/// Checks one row of texts, both in JSON and in CSV.
#[track_caller]
fn check_row(row: &[(&str, &str)], expected: &str) {
    let joined = |write: fn(&str, &str) -> String| {
        Vec::from_iter(row.iter().map(|(name, text)| write(name, text))).join(",")
    };
    let json = joined(|name, text| format!("{name:?}: {text:?}"));
    let header = joined(|name, _| name.to_owned());
    let csv = joined(|_, text| format!("\"{}\"", text.replace('"', "\"\"")));
    check(&[
        (&format!("{{{json}}}"), expected),
        (&format!("{header}\n{csv}"), &expected.replace("<1", "<2")),
    ]);
}

fn clues(write: fn(usize, usize, char) -> String) -> String {
    let clues = PUZZLE.char_indices().filter(|&(_, mark)| mark != '.');
    Vec::from_iter(clues.map(|(at, digit)| write(at / 9, at % 9, digit))).join(", ")
}

#[test]
fn notes_and_counts_do_not_hide_boards() {
    let dates = "made 2020-01-01 12:00:00, checked 2021-03-04 11:22:33 by the second team";
    for other in [
        ("note", ""),
        ("comment", dates),
        ("clues", "23"),
        ("num_givens", "23"),
        ("puzzle_id", "a17"),
        ("puzzle_name", "Easter Monster"),
        ("key", "123e4567-e89b-12d3-a456-426614174000"),
        ("md5", "0123456789abcdef0123456789abcdef"),
    ] {
        check_row(&[other, ("solution", "$S")], "S");
    }
    check_row(&[("puzzle", "$P"), ("completion", "done")], "P");
    check(&[("puzzle,completion\n$P,It is $S.\n$P,No idea", "P+S P")]);
}

#[test]
fn a_solution_is_not_read_beside_what_may_be_its_puzzle() {
    let pairs = clues(|row, column, digit| format!("[{}, {digit}]", 9 * row + column));
    let map = clues(|row, column, digit| format!("\"y{row}x{column}\": {digit}"));
    let mask = |yes, no| {
        let cells = PUZZLE
            .chars()
            .map(|mark| if mark == '.' { no } else { yes });
        format!("[{}]", Vec::from_iter(cells).join(", "))
    };
    for other in [
        ("clues", &format!("[{pairs}]")[..]),
        ("desc", "c6b9c4b72g8e7f3a8e5a6a1a4b8a2e3a5b3h856a7a9"),
        ("data", &"QUJD".repeat(30)),
        ("image", "17"),
        ("file_name", "img/0.PNG"),
        ("thePuzzleRef", "abc"),
        ("shown", &mask("True", "False")),
        ("shown", &mask("1", "0")),
    ] {
        // A number alone only counts or names something.
        let expected = if other.1 == "17" { "S" } else { REFUSED };
        check_row(&[other, ("solution", "$S")], expected);
        check_row(&[("answer", "$S"), other], expected);
    }
    for value in [format!("[{pairs}]"), format!("{{{map}}}")] {
        for key in ["clues", "a"] {
            check(&[(
                &format!(r#"{{"{key}": {value}, "solution": "$S"}}"#),
                REFUSED,
            )]);
        }
    }
    check(&[
        (r#"{"solution": "$S", "start": null}"#, REFUSED),
        ("solution,start\n$S,", "<2: …--column>"),
        (
            r#"{"prompt": "Solve $P now", "reward": {"image": "a.png", "answer": "$S"}}"#,
            "P+S",
        ),
    ]);
    let chosen = outline_with("image,solution\na.png,$S", Some("solution"));
    assert_eq!(chosen, "S");
}

#[test]
fn an_example_in_another_column_is_not_the_puzzle() {
    let example = reversed(PUZZLE);
    let shown = format!("Example: {example} here");
    let (system, user) = (("system", &shown[..]), ("user", "Solve $P now"));
    check_row(&[system, user, ("assistant", "$S")], "P+S");
    check_row(&[system, user, ("assistant", "It is $S.")], "P+S");
    check_row(&[system, user], REFUSED);
    let (bare, prompt) = (("example", &example[..]), ("prompt", "Solve $P now"));
    check_row(&[bare, prompt, ("answer", "$S")], "P+S");
    check_row(&[bare, prompt], REFUSED);
    let listed = clues(|row, column, digit| format!("{digit} at {row}{column}"));
    check_row(&[system, ("user", &listed), ("assistant", "$S")], REFUSED);

    let chat = |system: &str, user: &str| {
        let roles = [("system", system), ("user", user), ("assistant", "$S")];
        let messages =
            roles.map(|(role, text)| format!(r#"{{"role":"{role}","content":"{text}"}}"#));
        format!(r#"{{"messages": [{}]}}"#, messages.join(","))
    };
    check(&[
        (&chat(&shown, &listed), "<1: …may be an example>"),
        (&chat(&shown, "See the picture"), "<1: …may be an example>"),
        (&chat("Solve $P now", "Go on"), "P+S"),
    ]);
}

#[test]
fn answers_are_found_in_python_chats_preferences_and_lists_of_one() {
    let ask = r#"{'role': 'user', 'content': 'It\'s "easy"\xa0\U000e0001:\n$P', 'name': None}"#;
    for between in [", ", "\n "] {
        let chat = |answer: &str| {
            format!(r#"[{ask}{between}{{'role': 'assistant', 'content': "It's {answer}"}}]"#)
        };
        check_row(&[("tag", "a"), ("messages", &chat("$S"))], "P+S");
        check_row(&[("messages", &chat(&reversed(SOLUTION)))], "P+?");
    }
    let rejected = format!("It is {}.", reversed(SOLUTION));
    let prompt = ("prompt", "Solve $P now");
    check_row(
        &[prompt, ("rejected", &rejected), ("chosen", "It is $S.")],
        "P+S",
    );
    check(&[(r#"{"question": "Solve $P now", "answers": ["$S"]}"#, "P+S")]);
}

#[test]
fn a_markdown_rule_may_have_as_many_dashes_as_a_row_or_a_board() {
    let wide = format!("|--|{}|---|--|", "-".repeat(74));
    for rule in ["|:--|--:|---|--|", "|:-:|--|---|---|", &wide] {
        let table = format!("| id | puzzle | solution | n |\n{rule}\n| 1 | $P | $S | a |");
        check(&[(&table, "P+S")]);
    }
}

#[cfg(feature = "parquet")]
#[test]
fn booleans_in_parquet_are_a_board_only_if_they_are_one_hot() {
    use parquet::data_type::BoolType;
    use parquet::file::writer::SerializedFileWriter;

    let found = |values: Vec<bool>| {
        let schema = "message m { required group board (LIST) {
            repeated group list { required boolean element; } } }";
        let schema = parquet::schema::parser::parse_message_type(schema).unwrap();
        let mut file =
            SerializedFileWriter::new(Vec::new(), schema.into(), Default::default()).unwrap();
        let mut group = file.next_row_group().unwrap();
        let mut column = group.next_column().unwrap().unwrap();
        let repeats = Vec::from_iter((0..values.len()).map(|at| i16::from(at > 0)));
        let levels = vec![1; values.len()];
        let writer = column.typed::<BoolType>();
        (writer.write_batch(&values, Some(&levels), Some(&repeats))).unwrap();
        column.close().unwrap();
        group.close().unwrap();
        outline(typed::open(&file.into_inner().unwrap(), &Options::default()).unwrap())
    };
    let mask = found(PUZZLE.chars().map(|mark| mark != '.').collect());
    assert!(
        mask.starts_with("<1: ") && mask.contains("not a board"),
        "{mask}"
    );
    let one_hot = |mark| ('1'..='9').map(move |digit| digit == mark);
    assert_eq!(found(PUZZLE.chars().flat_map(one_hot).collect()), "P");
}
