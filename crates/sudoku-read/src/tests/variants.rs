//! Puzzles in f-puzzles' JSON and in links.

use std::io::Cursor;

use sudoku_dataset::link;
use sudoku_sizes::{Fpuzzle, Size};

use super::read;
use crate::inputs::{alone, settle};
use crate::{Detail, FieldValue, Options, Reader, Record, answer_in, answer_to, fpuzzle_in};

/// It has no givens, so that nothing ties it to its solution.
const KILLER: &str = r#"{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"killercage":[{"cells":["R1C1","R1C2"],"value":"3"}]}"#;
const CLASSIC: &str = r#"{"size":4,"grid":[[{"value":1,"given":true},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]}"#;
const SOLUTION: &str = "1234432121433412";

fn killer() -> Fpuzzle {
    Fpuzzle::parse(KILLER).unwrap()
}

/// `$K` is the killer, `$J` and `$Q` the same as a string of JSON and of CSV, and `$L` its link.
/// `$B` is its givens, `$S` its solution, and `$C` a classic puzzle.
fn expand(template: &str) -> String {
    template
        .replace("$K", KILLER)
        .replace("$J", &format!("{KILLER:?}"))
        .replace("$Q", &format!("\"{}\"", KILLER.replace('"', "\"\"")))
        .replace("$L", &link(killer().puzzle()))
        .replace("$B", &".".repeat(16))
        .replace("$S", SOLUTION)
        .replace("$C", "12..43..2......2")
}

fn options(detail: Detail, column: Option<&str>) -> Options {
    Options {
        size: Size::Four,
        ..super::options(detail, column)
    }
}

/// Each record as `K` for the killer or `C` for a classic one, and `+S` if it has the solution.
#[track_caller]
fn outline(template: &str, column: Option<&str>) -> String {
    let text = expand(template);
    let word = |record: Record| {
        let is_solved = record
            .solution
            .is_some_and(|it| it.to_board(Size::Four).to_string() == SOLUTION);
        assert!(record.rules.iter().all(|rules| *rules == killer().rules));
        format!(
            "{}{}",
            if record.rules.is_some() { "K" } else { "C" },
            if is_solved { "+S" } else { "" }
        )
    };
    let words = |detail| {
        let items = read(&text, &options(detail, column)).into_iter();
        Vec::from_iter(items.map(|it| it.map_or_else(|error| format!("<{}>", error.cause()), word)))
    };
    // The source turns the fast path off, and a batch has a path of its own.
    let found = words(Detail::Solution);
    assert_eq!(found, words(Detail::Source), "{template}");
    let reader = Reader::new(
        "f",
        Cursor::new(text.clone()),
        &options(Detail::Puzzle, column),
    );
    let batch = reader.unwrap().read_batch(100).unwrap_or_default();
    let sound = found.iter().take_while(|word| !word.starts_with('<'));
    let are_classic = batch.puzzles.boards().map(|it| it.rules().is_classic());
    assert!(
        are_classic.eq(sound.map(|word| word.starts_with('C'))),
        "{template}"
    );
    found.join(" ")
}

#[test]
fn every_form_keeps_the_rules() {
    for (template, expected) in [
        ("$K", "K"),
        ("$K\n$K\n", "K K"),
        ("[\n  $K,\n  $K\n]", "K K"),
        ("[$J,\"$L\"]", "K K"),
        (r#"{"name":"set","puzzles":[$K,$K]}"#, "K K"),
        (r#"{"first":$K,"second":$K}"#, "K K"),
        (r#"{"fpuzzles":[$K,$K],"solution":["$S","$S"]}"#, "K+S K+S"),
        (r#"{"puzzle":["$C","$B"],"fpuzzles":[null,$J]}"#, "C K"),
        (r#"{"link":["$L","$L"],"fpuzzles":[$K,$K]}"#, "K K"),
        (r#"{"easy":[$K],"hard":[$K]}"#, "K K"),
        (r#"{"id":1,"fpuzzles":$K,"solution":"$S"}"#, "K+S"),
        (r#"{"puzzle":"$B","solution":"$S","fpuzzles":$J}"#, "K+S"),
        (
            r#"{"reward_model":{"ground_truth":$J},"extra_info":{"solution":"$S"}}"#,
            "K+S",
        ),
        (
            r#"{"messages":[{"role":"user","content":"$B Further rules apply."},{"role":"assistant","content":"<answer>$S</answer>"}],"fpuzzles":$J}"#,
            "K+S",
        ),
        ("$L\n$L\n", "K K"),
        ("My puzzles\n- [A killer]($L), by me\n", "K"),
        ("$C\n$C\n$C\n$L\n$C\n", "C C C K C"),
        ("$B,$S,$L\n", "K+S"),
        ("fpuzzles\n$Q\n", "K"),
        ("title,data\nfirst,$Q\n", "K"),
        ("puzzle,solution,fpuzzles\n$B,$S,$Q\n$C,$S,\n", "K+S C+S"),
        (
            "puzzle,id,link\n$C,1,https://example.org\n$C,2,\n$C,3,\n$B,4,$L\n",
            "C C C K",
        ),
        ("puzzle,id,url\n$C,1,\n$C,2,\n$C,3,\n$B,4,$L\n", "C C C K"),
        ("puzzle,id\n$C,1\n$C,2\n$C,3\n$L,4\n", "C C C K"),
        ("puzzle,visual_elements\n$C,[]\n$C,\n", "C C"),
    ] {
        assert_eq!(outline(template, None), expected, "{template}");
    }
    let python = KILLER
        .replace('"', "'")
        .replace("'size'", "'antiking': False, 'size'");
    assert_eq!(
        outline(&format!("id,fpuzzles\n1,\"{python}\"\n"), None),
        "K"
    );
    let digits = Vec::from_iter(SOLUTION.chars().map(String::from)).join(",");
    let solved = KILLER.replacen('{', &format!(r#"{{"title":"T","solution":[{digits}],"#), 1);
    assert_eq!(outline(&solved, None), "K+S");
}

#[test]
fn no_column_hides_a_variant() {
    for column in ["puzzle", "solution", "link"] {
        assert_eq!(
            outline("puzzle,solution,link\n$B,$S,$L\n", Some(column)),
            "K+S"
        );
    }
    let classic = expand(&format!("{{\"solution\":\"$S\",\"fpuzzles\":{CLASSIC}}}"));
    let grids = read(classic, &options(Detail::Puzzle, Some("solution")));
    assert!(grids[0].as_ref().unwrap().puzzle.is_full());
}

#[test]
fn rules_that_cannot_be_read_are_errors() {
    let unknown = KILLER.replace("killercage", "quadruple");
    let cut = expand("$L")[..100].to_owned();
    for (template, cause) in [
        (&*unknown, "quadruple: this rule is not known"),
        (
            &format!("{{\"puzzle\":\"$B\",\"fpuzzles\":{unknown}}}"),
            "quadruple",
        ),
        ("puzzle,fpuzzles\n$C,$Q\n", "not the givens"),
        (
            "puzzle,fpuzzles\n$C,\n$C,\n$C,\n$C,lost\n",
            "not f-puzzles' JSON",
        ),
        (
            "puzzle,visual_elements\n$C,\n$C,\n$C,\n$C,lines\n",
            "has drawings",
        ),
        (
            "puzzle,prompt\n$C,Go\n$C,Go\n$C,Go\n$C,Further rules apply.\n",
            "further rules",
        ),
        (
            r#"{"text":"Solve $C. Further rules apply."}"#,
            "further rules",
        ),
        ("Further rules apply.\n$C\n", "further rules"),
        (&cut, "cut short"),
        (
            "$L https://sudokupad.app/fpuzzlesN4IgzglgXgpiBcAWAvkA\n",
            "several boards",
        ),
        ("https://sudokupad.app/a1b2c3d4e5\n", "short id"),
        (
            "title,link\nfirst,https://sudokupad.app/sclN4IgzglgXg\n",
            "short id",
        ),
        (
            &format!("sudokupad.app/fpuzzlesN4{}", "A".repeat(10_000)),
            "limit of 10000",
        ),
    ] {
        let found = outline(template, None);
        assert!(
            found.ends_with('>') && found.contains(cause),
            "{template:.99}: {found}"
        );
    }
    let value = FieldValue::Text(KILLER.into());
    assert!(value.board(Size::Four).unwrap_err().contains("variant"));
}

#[test]
fn links_are_read_as_sites_write_them() {
    let ours = expand("$L");
    let escaped = ours.rsplit("fpuzzles").next().unwrap();
    let plain = (escaped.replace("%2B", "+").replace("%2F", "/")).replace("%3D", "=");
    assert!(plain.contains(['+', '/']));
    for data in [
        escaped,
        &plain,
        plain.trim_end_matches('='),
        &plain.replace('+', " "),
    ] {
        for form in [
            "sudokupad.app/fpuzzles$",
            "https://beta.sudokupad.app/fpuzzles$?setting-digitoutlines=0",
            "https://sudokupad.app/?puzzleid=fpuzzles$&mode=1",
            "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuz$",
            "https://www.f-puzzles.com/?load=$#top",
        ] {
            assert_eq!(
                fpuzzle_in(&form.replace('$', data)),
                Some(Ok(killer())),
                "{form}"
            );
        }
    }
    assert_eq!(
        fpuzzle_in(&ours.replace("sudokupad.app", "example.org")),
        None
    );
}

#[test]
fn a_grid_of_other_objects_is_still_a_board() {
    let cell = |mark: char| {
        format!(
            r#"{{"value":{},"given":true}}"#,
            mark.to_digit(10).unwrap_or(0)
        )
    };
    let cells = Vec::from_iter(expand("$C").chars().map(cell));
    let rows = Vec::from_iter(cells.chunks(4).map(|row| format!("[{}]", row.join(",")))).join(",");
    assert_eq!(
        outline(
            &format!(r#"{{"size":4,"tags":["easy"],"grid":[{rows}]}}"#),
            None
        ),
        "C"
    );
}

#[test]
fn the_first_puzzle_states_the_size() {
    let unknown = KILLER.replace("killercage", "quadruple");
    for (template, size) in [
        ("$K", Size::Four),
        ("Title\n$L\n", Size::Four),
        ("puzzle,solution,fpuzzles\n$B,$S,$Q\n", Size::Four),
        (&unknown, Size::Four),
        ("$C\n$L\n", Size::Nine),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, expand(template)).unwrap();
        assert_eq!(
            settle(None, &alone(&[file.path().into()])).unwrap().size,
            size,
            "{template}"
        );
    }
    let error = read(KILLER, &Options::default()).remove(0).unwrap_err();
    assert!(!error.is_damaged_record() && error.cause().contains("is 4×4, not 9×9"));
}

#[test]
fn an_answer_needs_neither_clues_nor_boxes() {
    // Each shifts its first row, so that boxes hold digits twice.
    for (size, first) in [
        (Size::Four, 0),
        (Size::Four, 1),
        (Size::Six, 0),
        (Size::Nine, 0),
        (Size::Nine, 4),
    ] {
        let side = size.side();
        let cells =
            Vec::from_iter((0..side * side).map(|at| ((first + at / side + at) % side + 1) as u8));
        let digits = Vec::from_iter(cells.iter().map(u8::to_string));
        let lines = |width, between: &str| {
            Vec::from_iter(digits.chunks(width).map(|it| it.join(between))).join("\n")
        };
        let placed = (0..)
            .zip(&digits)
            .map(|(at, it)| format!("r{}c{}: {it}\n", at / side + 1, at % side + 1));
        let blank = vec![0; side * side];
        for board in [
            lines(side, ""),
            lines(side, " "),
            lines(side, ","),
            digits.concat(),
            placed.collect(),
        ] {
            for reply in [
                format!("<answer>\n{board}\n</answer>"),
                format!("I think that it is this:\n\n{board}\n\nDone."),
            ] {
                assert_eq!(
                    answer_to(&blank, &reply, size).as_deref(),
                    Some(&*cells),
                    "{reply}"
                );
                assert_eq!(answer_in(&reply, size).as_deref(), Some(&*cells), "{reply}");
            }
        }
    }
}

#[test]
fn a_value_that_is_a_whole_line_keeps_its_marks() {
    let whole = |template| FieldValue::Text(expand(template)).fpuzzle();
    for line in [
        "0,$B,$S,$Q",
        r#"{"puzzle":"$B","fpuzzles":$J}"#,
        r#"{"puzzle":"$B","fpuzzles":$K,"link":"$L"}"#,
        "Try $L.",
    ] {
        assert_eq!(
            whole(line).unwrap().unwrap().rules,
            killer().rules,
            "{line}"
        );
        assert!(FieldValue::Text(expand(line)).board(Size::Four).is_err());
    }
    assert!(whole(r#"{"puzzle":"$C"}"#).is_none());
    assert!(
        whole(r#"0,$B,"{""size"":4,""grid"":[[{},"#)
            .unwrap()
            .is_err()
    );
    let two = FieldValue::Text(format!("{KILLER} or {CLASSIC}")).fpuzzle();
    assert!(two.unwrap().is_err_and(|cause| cause.contains("several")));
}
