//! Text that could pass for a heading, a comment or a record without being one.

use super::*;

/// Another puzzle, and another full board.
fn others() -> (String, String) {
    let reversed = |board: &str| board.chars().rev().collect();
    (reversed(PUZZLE), reversed(SOLUTION))
}

#[test]
fn a_line_does_not_hide_a_second_record() {
    let (puzzle, grid) = others();
    let several = "<1: the line holds several boards…>";
    check(&[
        (&format!("$P {puzzle}"), several),
        (&format!("['$P', '{puzzle}']"), several),
        (&format!("[('$P', '$S'), ('{puzzle}', '{grid}')]"), several),
        (&format!("$S,{grid}"), several),
        ("$P $Z $S", "P+S"),
        (&format!("mine,yours\n$P,{puzzle}"), "<2: …may each hold…>"),
    ]);
    assert_eq!(outline_with(&format!("{puzzle} $P"), Some("2")), "P");
}

#[test]
fn a_lost_line_end_is_noticed_even_if_only_puzzles_are_wanted() {
    for text in ["$P 7.2\n$P 7.2$P 8.0\n$P 7.2", "$P,$S\n$P,$S$P,$S\n$P,$S"] {
        let items = read(expand(text), &Options::default());
        let faults: Vec<_> = items
            .iter()
            .map(|item| item.as_ref().err()?.line())
            .collect();
        assert_eq!(faults, [None, Some(2), None], "{text}");
    }
}

#[test]
fn a_damaged_board_is_no_heading_or_comment() {
    let rows = rows_of(PUZZLE, "").join("\n");
    let with = |board: &str, blank| board.replace('.', blank);
    check(&[
        ("gave-up\n$S", "<1: \"gave-up\" is not a board> S"),
        (
            &format!("{}\n$P", with(PUZZLE, "o")),
            "<1: 'o' is neither…> P",
        ),
        (
            &format!("$P\n{}\n$P", with(PUZZLE, "#")),
            "P <2: '#' is neither…> P",
        ),
        (
            &format!("{}\n\n{rows}", with(&rows, "o")),
            "<1: 'o' is neither…> P",
        ),
        (
            &format!("#1 $P\n#2 {}\n#3. $P", &PUZZLE[9..]),
            "P <2: …72 cells…> P",
        ),
        ("id,puzzle\n#1,$P\n#2,oops\n#3,$P", "P <3: …\"oops\"…> P"),
        (
            &format!("#########\n#1, easy\n### 123456\n#1 {}\n$P", "-".repeat(60)),
            "P",
        ),
    ]);
}

#[test]
fn column_numbers_and_empty_rows_are_no_part_of_a_board() {
    let rows = rows_of(&expand("$Z"), ",").join("\n");
    let (cells, empty) = (rows.replace('\n', ","), ",".repeat(80));
    let first_grid = rows_of(&sudoku_core::Grid::first().to_string(), "").join("\n");
    check(&[
        (
            &format!("0,1,2,3,4,5,6,7,8\n{rows}\n0,1,2,3,4,5,6,7,8\n{rows}"),
            "P P",
        ),
        (&format!("1,2,3,4,5,6,7,8,9\n{rows}"), "P"),
        (&format!("{first_grid}\n{first_grid}"), "? ?"),
        (&format!("{cells}\n{empty}\n{cells}\n{empty}"), "P P"),
    ]);
}

#[test]
fn json_takes_no_solution_for_a_record_and_drops_no_record() {
    let (puzzle, grid) = others();
    check(&[
        (r#"["$P", "$S"]"#, "P+S"),
        (r#"{"a": {"x": ["$P"], "y": ["$S"]}}"#, "P+S"),
        (r#"{"y": {"0": "$S"}, "x": {"0": "$P"}}"#, "P+S"),
        (
            r#"{"puzzle": "$P", "puzzle": "$P"}"#,
            "<1: the object has the key…twice>",
        ),
        (
            &format!(r#"{{"hard": "$P", "easy": ["{puzzle}"]}}"#),
            "<1: …may each hold…>",
        ),
        (r#"{"puzzle": "$P", "steps": ["$P"]}"#, "P"),
        ("[\n\"$P\",\n\"$S\"\n]", "P+S"),
        (&format!(r#"["$P", "{grid}"]"#), "P ?"),
        (
            &format!(r#"{{"a": "$S", "b": "{grid}"}}"#),
            "<1: …may each hold…>",
        ),
        (
            r#"{"a": {"puzzle": "$P"}, "b": {"puzzle": null}, "c": {"puzzle": "$P"}}"#,
            "P <1: column \"puzzle\": the board is missing> P",
        ),
    ]);
    assert_eq!(
        outline_with(r#"{"x": ["$P"], "y": ["$S"]}"#, Some("y")),
        "S"
    );
}

#[test]
fn a_first_row_wider_than_its_header_lets_no_solution_pass_for_a_puzzle() {
    let found = outline_with("solution,puzzle,\nx,y,z,$P,\n$S,oops,\n", None);
    assert!(
        found.starts_with("<2: ") && found.contains("> <3: "),
        "{found}"
    );
}
