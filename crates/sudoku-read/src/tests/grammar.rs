//! Arrays, alphabets, lists of clues and sheets, at every size.

use super::replies::listed;
use super::shapes::{marks, numbers, samples};
use super::*;
use crate::grammar::causes::why_no_board;
use crate::grammar::content::Content;

#[track_caller]
fn assert_reads(text: &str, options: &Options, puzzle: &[u8]) {
    let found = read(text, options).into_iter();
    let found = Vec::from_iter(found.map(|it| it.map(|record| record.puzzle)));
    assert_eq!(found, [Ok(Cells::from_cells(puzzle))], "{text}");
}

fn in_field(text: &str) -> String {
    format!("id,puzzle\n1,\"{}\"\n", text.replace('"', "\"\""))
}

/// An array of rows in which each cell is written this way.
fn nested(board: &[u8], write: impl Fn(u8) -> String) -> String {
    let row = |row: &[u8]| Vec::from_iter(row.iter().map(|&cell| write(cell))).join(", ");
    let rows = Vec::from_iter(board.chunks(board.len().isqrt()).map(row));
    format!("[[{}]]", rows.join("], ["))
}

#[test]
fn the_text_of_an_array_or_of_named_rows_is_a_board() {
    for (options, puzzle, _) in samples() {
        let shape = options.size;
        let rows = Vec::from_iter(puzzle.chunks(shape.side()));
        let named = rows.iter().zip(1..);
        let mut named = Vec::from_iter(named.map(|(row, at)| format!("\"row_{at}\": {row:?}")));
        named.sort();
        let mut texts = vec![
            format!("{puzzle:?}"),
            format!("{rows:#?}"),
            format!("[{rows:?}]"),
            format!("{:#?}", Vec::from_iter(rows.iter().map(|row| marks(row)))),
            format!("{{{}}}", named.join(",\n")),
            nested(&puzzle, |cell| format!("np.int64({cell})")),
            nested(&puzzle, |cell| format!("{cell}.0")),
        ];
        for blank in ["null", "NaN", "-1", "\"\"", "\" \"", "\".\""] {
            let text = nested(&puzzle, |cell| match cell {
                0 => blank.to_owned(),
                _ => format!("\"{cell}\""),
            });
            texts.extend([text.replace(", ", ",\n  ").replace(']', "\n]"), text]);
        }
        for text in texts {
            assert_eq!(
                bare::board(text.as_bytes(), shape).as_deref(),
                Some(&*puzzle),
                "{text}"
            );
        }
    }
}

#[test]
fn an_array_of_another_shape_is_refused_with_the_cause() {
    for (options, puzzle, _) in samples() {
        let (shape, side) = (options.size, options.size.side());
        let rows = Vec::from_iter(puzzle.chunks(side));
        let mut ragged = rows.clone();
        (ragged[0], ragged[1]) = puzzle[..2 * side].split_at(side - 1);
        let spaced = Vec::from_iter(ragged.iter().map(|row| numbers(row, " ")));
        let from_zero = nested(&puzzle, |cell| (i32::from(cell) - 1).to_string());
        for (text, cause) in [
            (
                format!("{ragged:?}"),
                format!("row 1 has {} cells", side - 1),
            ),
            (
                format!("{spaced:?}"),
                format!("row 1 has {} cells", side - 1),
            ),
            (
                format!("{:?}", &rows[1..]),
                format!("has {} rows", side - 1),
            ),
            (
                format!("{:?}", vec![vec![vec![0; side]; side]; side]),
                "one-hot".to_owned(),
            ),
            (from_zero.replace("-1", "null"), "start at 0".to_owned()),
            (from_zero, "start at 0".to_owned()),
        ] {
            assert_eq!(
                Content::of_named(text.as_bytes(), shape),
                Content::Damaged,
                "{text}"
            );
            assert!(why_no_board(&text, shape).contains(&cause), "{text}");
            let error = read(in_field(&text), &options).remove(0).expect_err(&text);
            assert!(error.cause().contains(&cause), "{text}\n{error}");
            assert_eq!(
                crate::answer_in(&format!("It is {text}."), shape),
                None,
                "{text}"
            );
        }
    }
}

fn forms(line: &str) -> Vec<String> {
    let side = line.len().isqrt();
    let rows = Vec::from_iter((0..side).map(|row| &line[row * side..][..side]));
    let apart = |row: &str, between| Vec::from_iter(row.chars().map(String::from)).join(between);
    let block = |between| String::from_iter(rows.iter().map(|row| apart(row, between) + "\n"));
    vec![
        line.to_owned(),
        apart(line, ","),
        block(""),
        block(" "),
        block(",").replace('.', ""),
        in_field(line),
        in_field(&format!("Solve this:\n{}Be good.", block(" "))),
        format!("{{\"puzzle\": {line:?}}}"),
    ]
}

#[test]
fn digits_from_zero_are_read_only_in_0_to_f() {
    for (options, puzzle, solution) in samples() {
        let top = marks(&[options.size.side() as u8]);
        for text in forms(&marks(&puzzle).replace(&top, "0")) {
            if top == "G" {
                assert_reads(&text, &options, &puzzle);
            } else {
                let error = read(&text, &options).remove(0).expect_err(&text);
                assert!(error.cause().contains("start at 0"), "{text}\n{error}");
            }
        }
        if top == "G" {
            assert_reads(&marks(&solution).replace('G', "0"), &options, &solution);
            let letter = |&cell: &u8| char::from(b".ABCDEFGHIJKLMNOP"[usize::from(cell)]);
            let [asked, solved] =
                [&puzzle, &solution].map(|it| String::from_iter(it.iter().map(letter)));
            for text in forms(&asked)
                .into_iter()
                .chain(forms(&asked.to_lowercase()))
            {
                assert_reads(&text, &options, &puzzle);
            }
            assert_reads(&solved, &options, &solution);
            assert!(read(solved.replacen('A', "1", 1), &options)[0].is_err());
        }
    }
}

#[test]
fn a_board_may_have_a_margin_a_heading_or_full_stops() {
    for (options, puzzle, _) in samples() {
        let rows = || puzzle.chunks(options.size.side());
        let sheet = |before: &str, after: &str| {
            let cell = |cell: &u8| {
                if *cell == 0 {
                    String::new()
                } else {
                    cell.to_string()
                }
            };
            let row = |row: &[u8]| Vec::from_iter(row.iter().map(cell)).join(",");
            let empty = vec![0; options.size.side()];
            let rows = std::iter::once(&empty[..]).chain(rows());
            String::from_iter(rows.map(|it| format!("{before}{}{after}\r\n", row(it))))
        };
        let zeros = Vec::from_iter(rows().map(|row| marks(row).replace('.', "0")));
        let mut texts = vec![sheet(",", ""), sheet(",,", ",,")];
        texts.extend([".", ". ", ".\n"].map(|stop| zeros.join(stop)));
        texts.push(format!("It is {}. Go.", zeros.join(".")));
        for heading in [
            "800x600:24 PNG",
            "1920x1080 photo",
            "2024 edition",
            "9x9",
            &format!("{0} {0}", options.size.side()),
        ] {
            texts.push(format!("{heading}\n{}", zeros.join("\n")));
        }
        for text in texts {
            assert_reads(&text, &options, &puzzle);
        }
        assert!(read(sheet("", "").replacen('\n', "\n,", 1), &options)[0].is_err());
    }
}

#[test]
fn a_list_of_clues_is_a_puzzle() {
    type Form = fn(usize, usize, u8) -> String;
    for (options, puzzle, _) in samples() {
        let forms: [Form; 4] = [
            |row, column, digit| format!("r{row}c{column}={digit}"),
            |row, column, digit| format!("({row}, {column}, {digit})"),
            |row, column, digit| format!("[{}, {}, {digit}]", row - 1, column - 1),
            |row, column, digit| format!(r#"{{"row": {row}, "col": {column}, "value": {digit}}}"#),
        ];
        for form in forms {
            let list = listed(&puzzle, |at| puzzle[at] != 0, form).join(", ");
            assert_reads(&in_field(&format!("[{list}]")), &options, &puzzle);
            assert_reads(
                &in_field(&format!("Solve this. Clues: {list}")),
                &options,
                &puzzle,
            );
        }
        let list = listed(&puzzle, |at| puzzle[at] != 0, forms[0]).join(" ");
        assert_reads(&list, &options, &puzzle);
        let steps = list.replace(' ', " since nothing else fits, ");
        assert!(read(in_field(&steps), &options)[0].is_err(), "{steps}");
    }
}

#[test]
fn boxes_are_not_taken_for_rows() {
    let lines = rows_of(PUZZLE, " ").into_iter().zip(1..);
    let text = String::from_iter(lines.map(|(cells, at)| format!("Box {at}: {cells}\n")));
    assert!(read(text, &Options::default())[0].is_err());
}

#[test]
fn the_clues_of_a_saved_game_are_the_cells_that_cannot_be_edited() {
    for (version, notes) in [
        (1, "1,3,"),
        (2, "257|"),
        (3, "0"),
        (4, "0|16"),
        (5, "0|0|3"),
    ] {
        let cells = PUZZLE.chars().zip(SOLUTION.chars());
        let cells =
            cells.map(|(clue, digit)| format!("{digit}|{notes}|{}|", u8::from(clue == '.')));
        let game = format!(
            "<game data=\"version: {version}&#10;{}\" />",
            String::from_iter(cells)
        );
        check(&[
            (&format!("<opensudoku>{game}{game}</opensudoku>"), "P P"),
            (
                &format!("<opensudoku>\n{game}\n{game}\n</opensudoku>"),
                "P P",
            ),
            (&game.replacen("8|", "", 1), "<1: …saved game…>"),
        ]);
    }
}

#[test]
fn a_chat_may_ask_for_a_full_board() {
    let chat = r#"{"messages": [{"role": "user", "content": "Solve $S"}, {"role": "assistant", "content": "<answer>$S</answer>"}]}"#;
    check(&[(chat, "S+S")]);
}
