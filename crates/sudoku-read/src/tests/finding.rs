//! Boards within free text.

use super::*;
use crate::{FieldValue, answer_in, find_boards};

fn letters(text: &str) -> String {
    let boards = find_boards(&expand(text), Size::Nine).into_iter();
    let letter = |cells: Cells| match cells.to_puzzle().to_string().as_str() {
        PUZZLE => 'P',
        SOLUTION => 'S',
        _ => '?',
    };
    boards.map(|board| letter(board.cells)).collect()
}

fn labelled(board: &str, between: &str, label: fn(usize) -> String) -> String {
    let rows = rows_of(board, between).into_iter().enumerate();
    Vec::from_iter(rows.map(|(index, row)| label(index + 1) + &row)).join("\n")
}

/// Ways to write a board.
pub(super) fn drawings(board: &str) -> Vec<String> {
    let (rows, spaced) = (rows_of(board, ""), rows_of(board, " "));
    let list = format!("[[{}]]", rows_of(board, ", ").join("], ["));
    let boxed = |rule: &str| {
        let row = |row: &String| format!("| {} | {} | {} |\n", &row[..5], &row[6..11], &row[12..]);
        let bands = spaced
            .chunks(3)
            .map(|band| String::from_iter(band.iter().map(row)));
        format!("{rule}{}{rule}", Vec::from_iter(bands).join(rule))
    };
    let table = rows_of(board, " | ").join(" |\n| ").replace('.', " ");
    vec![
        board.to_owned(),
        board.replace('.', "0"),
        format!("**{board}**"),
        rows.join("\n"),
        rows.join("\r\n"),
        rows.join("\\n"),
        rows.join(" "),
        rows.join("\n---------\n"),
        spaced.join(" "),
        spaced.join("\n\n").replace('.', "_"),
        spaced.join("\n").replace('.', "-"),
        format!("{rows:?}"),
        list.replace('.', "0"),
        list.replace('.', "None"),
        list.replace('.', "-1").replace("], ", "],\n "),
        list.replace('.', "''"),
        list.replace('.', "0.0"),
        rows_of(board, ",").join("\n").replace('.', ""),
        rows_of(board, " & ").join(" \\\\\n\\hline\n"),
        boxed("+-------+-------+-------+\n"),
        boxed("+-------+-------+-------+\n").replace('.', " "),
        format!("{}|\n{}|\n| {table} |", "|   ".repeat(9), "|---".repeat(9)),
        labelled(board, " ", |row| format!("Row {row}: ")),
        labelled(board, " ", |row| format!("- **Row {row}:** ")),
        labelled(board, "", |row| format!("{row}. ")),
        labelled(board, " ", |row| format!("R{row} ")),
        "    1 2 3 4 5 6 7 8 9\n".to_owned() + &labelled(board, " ", |row| format!("{row} | ")),
    ]
}

#[test]
fn every_drawing_is_found_with_the_bytes_of_its_cells() {
    for drawing in [PUZZLE, SOLUTION].into_iter().flat_map(drawings) {
        let text = format!("Solve this 9x9 with 1-9. Blanks are _.\n{drawing}\nGive 9 rows.");
        assert!(matches!(&*letters(&text), "P" | "S"), "{text}");
        let board = &find_boards(&text, Size::Nine)[0];
        for (span, &cell) in board.spans.iter().zip(board.cells.iter()) {
            assert_eq!(lone_cell(&text[span.clone()], Size::Nine), Some(cell));
        }
        assert!(board.spans.is_sorted_by(|a, b| a.end <= b.start));
    }
}

#[test]
fn what_stands_around_a_board_is_no_part_of_it() {
    let list = format!("[{}]", rows_of(&expand("$Z"), ", ").join(", "));
    let rows = rows_of(PUZZLE, "").join("\n");
    for (text, expected) in [
        ("It is $S.", "S"),
        ("Try $P. Can you solve $Z?", "PP"),
        ("https://a.example/?v=2&bd=$Z&x=1", "P"),
        ("<game data=\"$Z\" />", "P"),
        ("Puzzle 1: $P $S 7.2", "PS"),
        (&format!("Puzzle 1: {list}. Go."), "P"),
        (&format!("Use 1, 2, 3, 4, 5, 6, 7, 8, 9:\n{rows}."), "P"),
        (&format!("{rows}\n\n{rows}\n{rows}"), "PPP"),
        (&format!("{}\n\n{rows}", &rows[10..]), "P"),
    ] {
        assert_eq!(letters(text), expected, "{text}");
    }
}

#[test]
fn a_board_is_never_padded_or_cut() {
    let spaced = rows_of(SOLUTION, " ").join("\n");
    for text in [
        format!("It is {}.", &SOLUTION[1..]),
        format!("It is {SOLUTION}1"),
        format!("It is {} 7.2", &SOLUTION[3..]),
        format!("It is {}", "-".repeat(81)),
        format!("{PUZZLE}."),
        spaced[18..].to_owned(),
        format!("{spaced}\n{}", &spaced[..17]),
        format!("1 {spaced}"),
        spaced.replacen("8 ", "", 1),
        labelled(SOLUTION, " ", |row| format!("Row {row}: ")).replacen("8 ", "", 1),
    ] {
        assert_eq!(letters(&text), "", "{text}");
    }
}

#[test]
fn the_answer_is_in_the_last_tag_or_else_the_last_board() {
    let solution = FieldValue::Text(SOLUTION.into()).board(Size::Nine).ok();
    for (text, is_solution) in [
        ("$S", true),
        ("From $P we get $S.", true),
        (
            "<answer>$P</answer> or <answer>\n$S\n</answer> for $P",
            true,
        ),
        ("$S <answer>12</answer>", false),
        (
            r#"[{"role":"user","content":"$P"},{"role":"assistant","content":"$S"}]"#,
            true,
        ),
        (
            r#"[{"from":"human","value":"$P"},{"from":"gpt","value":"No."}]"#,
            false,
        ),
        ("", false),
    ] {
        let expected = solution.clone().filter(|_| is_solution);
        assert_eq!(answer_in(&expand(text), Size::Nine), expected, "{text}");
    }
}

#[test]
fn numbers_of_any_type_become_a_board_or_a_cause() {
    let board = |numbers: &[f64]| FieldValue::of_numbers(numbers.to_vec()).board(Size::Nine);
    let mut numbers = [5.0; 81];
    numbers[..3].copy_from_slice(&[-1.0, f64::NAN, -1.0]);
    assert_eq!(board(&numbers).unwrap()[..4], [0, 0, 0, 5]);
    assert_eq!(
        board(&numbers[1..]).unwrap_err(),
        "the board has 80 cells, not 81"
    );
    numbers[4] = 2.5;
    assert_eq!(
        board(&numbers).unwrap_err(),
        "cell 5 is neither a digit nor a blank"
    );
    assert_eq!(board(&[f64::NAN; 81]).unwrap_err(), "the board is missing");
}
