//! What is mistaken for a row or a board only at some sizes.

use sudoku_sizes::Size;

use super::typed::{npy, open};
use super::{PUZZLE, SOLUTION, options, read, rows_of};
use crate::{Detail, Options};

const FOUR: &str = "1......2.3....4.";
const SIX: &str = "....325....43.6......4....3...46....";

fn at(side: usize) -> Options {
    Options {
        size: Size::from_side(side).unwrap(),
        ..options(Detail::Solution, None)
    }
}

/// Each record as its board or as the cause of its error.
fn outcomes(text: &str, side: usize) -> Vec<String> {
    let marks = |&cell: &u8| char::from(b".123456789ABCDEFG"[usize::from(cell)]);
    Vec::from_iter(read(text, &at(side)).into_iter().map(|item| match item {
        Ok(record) => record.puzzle.iter().map(marks).collect(),
        Err(error) => error.cause().to_owned(),
    }))
}

#[track_caller]
fn assert_refused(text: &str, side: usize, cause: &str) {
    let found = outcomes(text, side);
    assert!(found.len() == 1 && found[0].contains(cause), "{found:?}");
}

fn apart(board: &str, between: &str) -> String {
    Vec::from_iter(board.chars().map(String::from)).join(between)
}

fn block(board: &str) -> String {
    String::from_iter((0..4).map(|row| format!("{}\n", &board[4 * row..][..4])))
}

#[test]
fn clues_between_empty_fields_are_no_row() {
    for delimiter in [",", ";", "\t"] {
        let line = |board| apart(board, delimiter).replace('.', "") + "\n";
        let names = Vec::from_iter((0..16).map(|cell| format!("c{cell}"))).join(delimiter) + "\n";
        for board in [FOUR, "1......2.3...14.", "......23.14....."] {
            for header in ["", &names] {
                let text = header.to_owned() + &line(board).repeat(4);
                assert_eq!(outcomes(&text, 4), [board; 4], "{text}");
            }
        }
        assert_refused(&line(SIX).repeat(12), 12, "--size 6");
        assert_refused(&line("12.4.41..1.34..1").repeat(9), 9, "--size 4");
    }
    let sheet = block(FOUR).replace('.', "0");
    let row = |row: &str| {
        format!(
            ",{},,{},,,,,,,,,,\n",
            apart(&row[..2], ","),
            apart(&row[2..], ",")
        )
    };
    assert_eq!(
        outcomes(&String::from_iter(sheet.lines().map(row)), 4),
        [FOUR]
    );
}

#[test]
fn two_digits_of_a_number_are_not_two_cells() {
    let text = "4 3 0 0 0 5 0 0 8 10 0\n".to_owned() + &"0 0 0 0 0 0 0 0 0 0 0 0\n".repeat(11);
    assert_refused(&text, 12, "the line has 11 cells");
}

#[test]
fn a_piece_of_a_larger_board_is_no_board() {
    let nine =
        "5..4316.. ...6..1.. 7....5... ..7.9...3 .....69.8 .491.7... .9.....5. 6.....34. .........";
    let six = apart(&SIX.replace('.', "0"), ",");
    assert_refused(nine, 6, "--size 9");
    assert_refused(&six, 4, "--size 6");
    assert_refused(
        &format!(
            "{}\n{six}\n",
            apart(&SIX.replace("..46", ".6.."), ",")
                .replacen('.', "1", 1)
                .replace('.', "0")
        ),
        4,
        "--size 6",
    );
    assert_eq!(outcomes(&format!("7,{},5", apart(FOUR, ",")), 4), [FOUR]);
}

#[test]
fn damage_among_the_first_boards_does_not_hide_their_size() {
    assert_refused(&format!("{FOUR}\n{}\n{FOUR}\n", &FOUR[1..]), 9, "--size 4");
    let cells = [[1; 16], [0; 16], [0; 16]];
    let file = npy("|u1", "(3, 16)", cells.as_flattened());
    let error = open(&file, &at(9)).err().unwrap();
    assert!(error.cause().contains("--size 4"), "{error}");
    let column = |value: &str| Vec::from_iter((0..200).map(|row| format!("\"{row}\":{value}")));
    // The ids fill a quarter of a megabyte before the first board.
    let [ids, puzzles] =
        [format!("{:1300}", 1000), format!("{FOUR:?}")].map(|value| column(&value).join(","));
    assert_refused(
        &format!("{{\"id\":{{{ids}}},\"puzzle\":{{{puzzles}}}}}"),
        9,
        "--size",
    );
}

#[test]
fn a_rule_as_long_as_a_small_board_is_none() {
    let text = format!("{0}{1}\n{0}", block(FOUR), "-".repeat(16));
    assert_eq!(outcomes(&text, 4), [FOUR; 2]);
    assert_eq!(outcomes(&"_".repeat(16), 4), [".".repeat(16)]);
    let rows = Vec::from_iter(
        block(FOUR)
            .lines()
            .map(|row| format!("|{}|\n", apart(row, "|"))),
    );
    let table = format!("{}|----|----|----|----|\n{}", rows[0], rows[1..].concat());
    assert_eq!(outcomes(&table, 4), [FOUR]);
}

#[test]
fn counts_labels_and_dates_are_passed_over_at_small_sizes() {
    for (side, board) in [(4, FOUR), (6, SIX)] {
        for first in [
            "12",
            "144",
            "1000",
            "1000\nid,puzzle",
            "5000",
            "100000",
            "2026-01-31",
            "NYT Hard 12/01/2024",
        ] {
            let text = format!("{first}\n1,{board}\n2,{board}\n");
            assert_eq!(outcomes(&text, side), [board; 2], "{text}");
        }
    }
    let numbered = String::from_iter((1..=1250).map(|label| format!("{label}\n{}", block(FOUR))));
    assert_eq!(outcomes(&numbered, 4), [FOUR; 1250]);
    assert!(outcomes(&format!("1002300\n{FOUR}"), 4)[0].contains("7 cells"));
    assert_eq!(outcomes(&block(&FOUR.replace('.', "0")), 4), [FOUR]);
}

#[test]
fn a_sheet_as_wide_as_a_small_board_still_holds_rows() {
    for board in [PUZZLE, SOLUTION] {
        let row = |row: &String| format!("{},,,{},,,{},,,\n", &row[..5], &row[6..11], &row[12..]);
        let text = String::from_iter(rows_of(board, ",").iter().map(row));
        assert_eq!(outcomes(&text, 9), [board]);
    }
}

#[test]
fn numbers_beside_a_small_board_are_no_larger_one() {
    let names = String::from_iter((0..35).map(|feature| format!(",f{feature}")));
    let text = format!("puzzle,clues{names}\n{FOUR},5{}\n", ",0".repeat(35));
    assert_eq!(outcomes(&text, 4), [FOUR]);
}

#[test]
fn a_puzzle_with_empty_blanks_is_found_beside_its_solution() {
    let four = ["...4..1.32..4...", "1324241332414132"];
    for (side, [puzzle, solution]) in [(4, four), (9, [PUZZLE, SOLUTION])] {
        let [p, s] = [puzzle, solution].map(|board| apart(board, ",").replace('.', ""));
        for text in [
            format!("{p},{s}\n"),
            format!("{s},{p}\n"),
            format!("1,{p},{s},easy\n"),
        ] {
            assert_eq!(outcomes(&text.repeat(2), side), [puzzle; 2], "{text}");
        }
    }
}

#[test]
fn a_board_that_fits_its_sheet_in_two_places_is_refused() {
    assert_refused(",1,3,4,\n,,,,\n,,1,3,\n,,,,\n", 4, "write 0 for blanks");
}
