use sudoku_core::{Method, PuzzleStream, Request, Stream};

use crate::run::{FIRST_GRID, grid_lines, refuses, run, stdout};

#[test]
fn puzzles_are_the_streams_rows() {
    let grids = Stream::new(Method::Uniform, 9);
    let stream = PuzzleStream::new(grids, &Request::new().clues(25..=27)).unwrap();
    let rows = stream.get_many(3..13).unwrap();
    let expected: String = rows.iter().map(|row| format!("{}\n", row.puzzle)).collect();
    let args = "puzzle --seed 9 --clues 25..27 --start 3 -n 10";
    assert_eq!(stdout(args, ""), expected);
    assert_eq!(
        stdout(&format!("{args} --blank 0"), ""),
        expected.replace('.', "0")
    );
}

#[test]
fn given_grids_stay_the_solutions() {
    let grids = grid_lines(Method::Shuffle, 1, 10);
    for format in ["line", "rows", "pretty", "json"] {
        let puzzles = stdout(
            &format!("puzzle - --seed 2 --difficulty medium --format {format}"),
            &grids,
        );
        assert_eq!(stdout("solve", puzzles), grids);
    }
}

#[test]
fn a_grid_without_such_a_puzzle_is_a_negative_answer() {
    let outcome = run(
        "puzzle - --seed 1 --clues 24 --symmetry dihedral",
        FIRST_GRID,
    );
    assert_eq!((outcome.status, outcome.stdout.as_str()), (1, "none\n"));
    assert!(
        outcome.stderr.contains("line 1: no such puzzle"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn an_unsolved_board_ends_the_run_after_those_before_it() {
    let input = format!("{FIRST_GRID}\n.{}\n{FIRST_GRID}\n", &FIRST_GRID[1..]);
    let printed = refuses(
        "puzzle - --format json",
        input,
        "line 2: not a complete grid",
    );
    assert_eq!(stdout("solve", printed), format!("{FIRST_GRID}\n"));
}

/// The boards on a page, rebuilt from where their digits stand.
fn boards(page: &str) -> String {
    let board = |drawing: &str| {
        let mut cells = ["."; 81];
        for text in drawing
            .split("</g>")
            .next()
            .unwrap()
            .split("<text ")
            .skip(1)
        {
            let parts: Vec<_> = text.split('"').collect();
            let cell = |position: &str| position.parse::<f64>().unwrap() as usize / 10;
            for (at, (x, y)) in (1..).zip(parts[3].split(' ').zip(parts[5].split(' '))) {
                cells[9 * cell(y) + cell(x)] = &parts[6][at..=at];
            }
        }
        cells.concat() + "\n"
    };
    page.split("scale(").skip(1).map(board).collect()
}

#[test]
fn a_sheet_has_the_puzzles_and_then_the_solutions_on_pages_of_their_own() {
    let puzzles = stdout("puzzle -n 7 --seed 5", "");
    let (first_six, last) = puzzles.split_at(6 * 82);
    let solutions = grid_lines(Method::Uniform, 5, 7);
    for format in ["html", "svg"] {
        let sheet = stdout(&format!("puzzle -n 7 --seed 5 --format {format}"), "");
        let pages: Vec<_> = sheet.split("<rect").skip(1).map(boards).collect();
        assert_eq!(pages, [first_six, last, &solutions]);
    }
}

#[test]
fn a_title_stays_text() {
    for format in ["html", "svg"] {
        let sheet = stdout(
            &format!("puzzle --format {format} --title </title><b>&\u{1}é"),
            "",
        );
        assert!(sheet.contains("&lt;/title&gt;&lt;b&gt;&amp; é") && !sheet.contains("<b>"));
    }
}

#[test]
fn a_file_takes_its_format_from_its_name_and_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.HTML");
    let args = format!("puzzle -o {}", path.display());
    stdout(&args, "");
    let sheet = std::fs::read_to_string(&path).unwrap();
    assert!(sheet.starts_with("<!DOCTYPE html>"));
    refuses(&args, "", "--force");
    refuses(&format!("{args} --force --clues 16"), "", "fewer than 17");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), sheet);
}

#[test]
fn options_that_would_be_ignored_are_refused() {
    refuses("puzzle --title x", "", "are for sheets");
    refuses("puzzle - -n 3", "", "cannot be used with");
    refuses("puzzle -n 1001 --format svg", "", "at most 1,000");
    refuses("puzzle -n 0 --format svg", "", "no puzzle");
    refuses("puzzle -o sheet.pdf", "", "print it from a browser");
}
