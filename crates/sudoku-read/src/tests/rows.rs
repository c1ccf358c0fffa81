//! What every decoder's rows are taken for, whatever their order, nesting or neighbours.

use super::typed::saved;
use super::*;
use crate::{PredictionReader, RankReader};

fn reversed(board: &str) -> String {
    board.chars().rev().collect()
}

/// The puzzle with some of its blanks filled.
fn stage() -> String {
    SOLUTION[..20].to_owned() + &PUZZLE[20..]
}

#[test]
fn cells_and_rows_go_by_their_names() {
    let namings: [fn(usize) -> String; 5] = [
        |at| format!("cell_{at}"),
        |at| format!("r{}c{}", at / 9 + 1, at % 9 + 1),
        |at| format!("c{}r{}", at % 9, at / 9),
        |at| format!("puzzle[{}][{}]", at / 9, at % 9),
        |at| format!("x{}{}", at / 9 + 1, at % 9 + 1),
    ];
    for name in namings {
        let mut cells = Vec::from_iter((0..81).map(|at| (name(at), &PUZZLE[at..=at])));
        cells.sort_by_key(|(name, _)| reversed(name));
        let (names, marks): (Vec<_>, Vec<_>) = cells.iter().cloned().unzip();
        let members = Vec::from_iter(cells.iter().map(|(key, mark)| format!("{key:?}:{mark:?}")));
        let (names, marks) = (names.join(","), marks.join(","));
        check(&[
            (
                &format!("{names},solution\n{marks},$S\n{marks},$S,1\n"),
                "P+S <3: the row has 83 fields…>",
            ),
            (&format!("{{{}}}", members.join(",")), "P"),
        ]);
    }
    let (names, mut rows) = (
        Vec::from_iter((1..=9).rev().map(|row| format!("row_{row}"))),
        rows_of(PUZZLE, ""),
    );
    rows.reverse();
    check(&[(
        &format!("id,{}\n1,{}\n", names.join(","), rows.join(",")),
        "P",
    )]);
}

#[test]
fn a_mask_or_a_players_entries_are_not_the_clues() {
    let mask = String::from_iter(
        PUZZLE
            .chars()
            .map(|mark| if mark == '.' { '0' } else { '1' }),
    );
    let [stage, drawn, played] = [
        stage(),
        rows_of(PUZZLE, "").join("\n"),
        rows_of(&stage(), "").join("\n"),
    ];
    check(&[
        (&format!("board,given,solution\n$P,{mask},$S"), "P+S"),
        (&format!(r#"{{"given":"{mask}","board":"$P"}}"#), "P"),
        (&format!("given,solution\n{mask},$S"), "<2: …mask…>"),
        (&format!("board,initial\n{stage},$P"), "P"),
        (&format!("board,initial\n$P,$P\n{stage},$P"), "P P"),
        (
            &format!("board,given\n$P,{mask}\n{stage},{mask}\n{stage},{mask}"),
            "P P P",
        ),
        (&format!(r#"{{"current":"{stage}","start":"$P"}}"#), "P"),
        (
            &format!("[Puzzle]\n{drawn}\n[State]\n{played}\n[Puzzle]\n{drawn}"),
            "P P",
        ),
    ]);
}

#[test]
fn a_solution_that_follows_its_puzzle_is_no_record() {
    let [puzzle, solution, wrong] =
        [PUZZLE, SOLUTION, &reversed(SOLUTION)].map(|board| rows_of(board, "").join("\n"));
    let headed = format!(
        "Puzzle 1\n{puzzle}\nSolution 1\n{wrong}\nPuzzle 2\n{puzzle}\nSolution 2\n{solution}"
    );
    check(&[
        (&headed, "P+? P+S"),
        (
            &format!("$P\n$S\n$P\n{}\n$P\n$P\n$S", reversed(SOLUTION)),
            "P+S P+? P P+S",
        ),
        (r#"{"data": [["$P", "$S"], ["$P", "$S"]]}"#, "P+S P+S"),
    ]);
    assert_eq!(outline(read(headed, &Options::default())), "P P");
    let other = rows_of(&reversed(PUZZLE), "").join("\n");
    let at_the_end = format!("{other}\n\n{puzzle}\nSolutions\n{wrong}\n\n{solution}");
    assert_eq!(outline(read(at_the_end, &Options::default())), "? P ? S");
}

#[test]
fn objects_and_lists_are_read_at_any_depth() {
    check(&[
        (
            r#"{"doc": {"puzzle": "$P", "solution": "$S"}, "resps": [["$S"]]}"#,
            "P+S",
        ),
        (
            r#"{"train": {"puzzles": ["$P", "$P"], "solutions": ["$S", "$S"]}}"#,
            "P+S P+S",
        ),
        (
            r#"{"puzzle": null, "generations": ["$S", "$S"]}"#,
            "<1: …missing>",
        ),
        (
            r#"{"puzzles": ["$P", "$P"], "meta": {"solutions": ["$S", "$S"]}}"#,
            "P+S P+S",
        ),
        (r#"{"note": "\ud83d", "loss": NaN, "puzzle": "$P"}"#, "P"),
        (
            "{\"input\": \"$P\", \"instruction\": \"Go\"}\n{\"input\": \"\", \"instruction\": \"Solve $P now\"}",
            "P P",
        ),
    ]);
}

#[test]
fn no_record_hides_the_others() {
    let (record, other) = (r#"{"puzzle": "$P", "solution": "$S"}"#, reversed(PUZZLE));
    check(&[
        (
            r#"{"puzzle": {"a": "$P", "b": "$P"}, "solution": {"a": "$S", "b": "$S"}}"#,
            "P+S P+S",
        ),
        (
            &format!(r#"{{"today": {record}, "archive": [{record}, {record}]}}"#),
            "P+S P+S P+S",
        ),
        (
            &format!(
                r#"{{"easy": {record}, "hard": {{"id": 1, "puzzle": "{other}"}}, "labels": ["a"]}}"#
            ),
            "P+S ?",
        ),
        (
            &format!(r#"{{"x": ["{other}", "$P"], "y": ["$S", "$S"]}}"#),
            "?+S P+S",
        ),
        (
            r#"{"puzzles": [{"grid": "$P"}], "solutions": [{"grid": "$S"}]}"#,
            "P+S",
        ),
        (
            r#"[{"row": 0, "col": 1, "data": "$P"}, {"row": 0, "col": 2, "data": "$P"}]"#,
            "P P",
        ),
        ("Puzzles, easy\n\nPuzzle (81 marks),Solution\n$P,$S", "P+S"),
    ]);
    assert_eq!(
        outline_with(&format!(r#"{{"row": {record}}}"#), Some("solution")),
        "S"
    );
}

#[test]
fn what_is_listed_beside_an_answer_is_not_scored() {
    let puzzle = PUZZLE.parse::<sudoku_core::Puzzle>().unwrap();
    for list in [r#"[7, "$S"]"#, r#"["$S", 0.93]"#] {
        let samples = crate::FieldValue::Text(expand(list)).samples(puzzle.digits(), Size::Nine);
        assert_eq!(
            samples,
            Ok(Some(vec![crate::FieldValue::Text(SOLUTION.into())]))
        );
    }
    for text in [
        r#"{"references": ["$S", "$S"], "predictions": ["no"]}"#,
        r#"{"result": {"output": "no", "expected": "$S"}}"#,
    ] {
        let file = saved(expand(text).as_bytes());
        let mut rows = PredictionReader::open(file.path(), None, Size::Nine).unwrap();
        assert!(
            !rows
                .next()
                .unwrap()
                .is_ok_and(|row| row.value.text().contains(SOLUTION)),
            "{text}"
        );
    }
}

#[test]
fn predictions_and_ranks_come_in_the_forms_of_boards() {
    let long = "a ".repeat(1 << 20);
    for text in [
        "sep=,\nid,prediction\n0,$S\n1,no\n",
        "Results, May\n\nid;prediction\n0;$S\n1;no\n",
        "| id | prediction |\n|---|---|\n| 0 | $S |\n| 1 | no |\n",
        "{\"model\": \"a\",\n \"results\": [{\"id\": 0, \"pred\": \"$S\"},\n {\"id\": 1, \"pred\": \"no\"}]}\n",
        r#"{"0": "$S", "1": "no"}"#,
        r#"{"id": [0, 1], "prediction": ["$S", "no"]}"#,
        &format!(
            "{{\"id\":0,\"pred\":\"$S\",\"x\":NaN,\"why\":\"\\udc00{long}\"}}\n{{\"id\":1,\"pred\":\"no\"}}"
        ),
    ] {
        let file = saved(expand(text).as_bytes());
        let rows = PredictionReader::open(file.path(), None, Size::Nine).unwrap();
        let shown = |row: crate::Prediction| {
            format!("{} {}", row.id.unwrap_or_default(), row.value.text().trim())
        };
        assert_eq!(
            Vec::from_iter(rows.map(|row| shown(row.unwrap()))),
            [&expand("0 $S"), "1 no"],
            "{text:.99}"
        );
    }
    for text in [
        "5\n# a\n7",
        "Ranks of May\nid;Rank\n0;5\n1;7",
        r#"[{"rank": 5}, {"rank": "7"}]"#,
    ] {
        let mut ranks = RankReader::open(saved(text.as_bytes()).path()).unwrap();
        assert_eq!(ranks.read_batch(9), Ok(vec![5, 7]), "{text}");
    }
}

#[test]
fn the_clues_among_objects_for_cells_are_the_given_ones() {
    let forms: [fn(usize, char, bool) -> String; 3] = [
        |at, digit, is| {
            format!(
                r#"{{"row": {}, "col": {}, "value": {digit}, "given": {is}}}"#,
                at / 9,
                at % 9
            )
        },
        |at, digit, is| {
            format!(
                r#"{{"x": {}, "y": {}, "value": {digit}, "editable": {}}}"#,
                at % 9 + 1,
                at / 9 + 1,
                !is
            )
        },
        |_, digit, is| format!(r#"{{"value": {digit}, "fixed": {is}}}"#),
    ];
    for form in forms {
        let cell = |(at, digit)| form(at, digit, PUZZLE.as_bytes()[at] != b'.');
        let cells = Vec::from_iter(SOLUTION.char_indices().map(cell));
        let rows = Vec::from_iter(cells.chunks(9).map(|row| row.join(", ")));
        check(&[
            (&format!(r#"{{"cells": [{}]}}"#, rows.join(", ")), "P"),
            (&format!(r#"{{"grid": [[{}]]}}"#, rows.join("], [")), "P"),
        ]);
    }
}
