//! Choosing a column, and asking for more than the puzzle.

use super::*;
use crate::{FieldSpan, Source};

#[test]
fn a_column_is_chosen_by_name_or_number() {
    for (text, column, expected) in [
        ("puzzle,solution\n$P,$S\n", "Solution", "S"),
        ("puzzle,solution\n$P,$S\n", "2", "S"),
        ("puzzle,mine\n$Z,$S\n", "mine", "S"),
        ("$P,$S\n$P,$S\n", "2", "S S"),
        ("#;Puzzle;Solution\n1;$P;$S\n", "solution", "S"),
        (
            "{\"puzzle\": \"$P\", \"solution\": \"$S\"}",
            "solution",
            "S",
        ),
        (
            "{\"puzzles\": [\"$P\"], \"solutions\": [\"$S\"]}",
            "solutions",
            "S",
        ),
        (
            "id,puzzle\n0,$P\n1,$P\n",
            "quiz",
            "<2: there is no column \"quiz\"; the columns are \"id\", \"puzzle\">",
        ),
        (
            "$P,$S\n",
            "3",
            "<1: there is no column \"3\"; without a header, give a number from 1 to 2>",
        ),
        (
            "{\"puzzle\": \"$P\"}",
            "quiz",
            "<1: there is no column \"quiz\"; the columns are \"puzzle\">",
        ),
    ] {
        assert_eq!(outline_with(text, Some(column)), expected, "{text}");
    }
}

#[test]
fn the_source_has_all_that_is_needed_to_write_a_record_again() {
    let record = |text: &str| {
        read(expand(text), &options(Detail::Source, None))
            .remove(0)
            .unwrap()
    };
    let row = record("Group;note;puzzle\n7;\"a;\"\"b\"\"\";$P\n");
    let Some(Source::Fields { layout, fields, .. }) = row.source else {
        panic!("{row:?}")
    };
    assert_eq!(fields, [b"7", b"a;\"b\"".as_slice(), PUZZLE.as_bytes()]);
    assert_eq!(
        (layout.delimiter, layout.puzzle, layout.group),
        (b';', FieldSpan::Field(2), Some(0))
    );
    assert_eq!(layout.header.as_ref().unwrap()[0], b"Group");
    assert_eq!(row.group.as_deref(), Some("7"));

    let object = "{\"group\": 7,\n \"Quiz\": \"$P\", \"answer\": \"$S\"}";
    let item = record(&format!("[\n{object}]"));
    let expected = Source::Json {
        object: expand(object),
        puzzle_key: "Quiz".into(),
        solution_key: Some("answer".into()),
        other_boards: Vec::new(),
    };
    assert_eq!(
        (item.line, item.group.as_deref(), item.source),
        (2, Some("7"), Some(expected))
    );
    assert_eq!(record("$P").source, None);
}
