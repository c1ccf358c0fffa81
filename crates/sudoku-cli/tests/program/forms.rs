//! The files under `tests/fixtures`: those in `read` hold the same three puzzles.

use crate::run::{refuses, stdout};

#[test]
fn every_form_gives_the_same_solutions() {
    let files = std::fs::read_dir("tests/fixtures/read").unwrap();
    let paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    assert!(paths.len() >= 38);
    let puzzles = include_str!("../fixtures/read/lines.txt");
    for path in paths.iter().map(|path| path.display().to_string()) {
        if path.ends_with(".parquet") && !cfg!(feature = "parquet") {
            continue;
        }
        // A reader that took the stored solutions for the puzzles would solve them too.
        assert_eq!(stdout(&format!("transform {path}"), ""), puzzles, "{path}");
        if ![".parquet", ".npy", ".npz"]
            .iter()
            .any(|end| path.ends_with(end))
        {
            let solved = stdout("solve", std::fs::read(&path).unwrap());
            assert_eq!(solved, include_str!("../fixtures/solutions.txt"), "{path}");
        }
    }
}

#[test]
fn refusals_name_the_file_the_line_and_the_cause() {
    for (file, line, cause) in [
        ("became-a-float.csv", 2, "turned the digits into a number"),
        (
            "lost-leading-zeros.csv",
            2,
            "leading zeros, so read the column as text",
        ),
        ("short-line.txt", 2, "80 cells"),
        ("eight-rows.txt", 1, "ends after 8 rows"),
        ("four-by-four.txt", 1, "4×4, not 9×9; give --size 4"),
        ("lfs-pointer.csv", 1, "a Git LFS pointer, not the data"),
        ("row-of-255.npy", 2, "cell 1 is neither a digit nor a blank"),
        ("unknown-shape.npz", 1, "the array \"puzzle\" is not boards"),
        #[cfg(feature = "parquet")]
        ("null-row.parquet", 2, "the board is missing"),
    ] {
        let args = format!("solve tests/fixtures/refuse/{file}");
        refuses(&args, "", &format!("{file}, line {line}: "));
        refuses(&args, "", cause);
    }
}

#[test]
fn column_chooses_the_boards() {
    let grids = stdout(
        "transform --column solutions tests/fixtures/read/quizzes.csv",
        "",
    );
    assert_eq!(grids, include_str!("../fixtures/solutions.txt"));
    refuses(
        "solve --column quiz tests/fixtures/read/quizzes.csv",
        "",
        "\"quizzes\", \"solutions\"",
    );
}
