//! `sudoku sheet`, and the options that it shares with `sudoku puzzle`.

use crate::run::{refuses, stdout};

#[test]
fn given_puzzles_are_drawn_as_new_ones_are() {
    for options in ["", "--size 6", "--size 16 --clues 150"] {
        let make = |more| stdout(&format!("puzzle -n 7 --seed 1 {options} {more}"), "");
        let size = options.split(" --").next().unwrap();
        let sheet = stdout(&format!("sheet {size} --footer mine"), make(""));
        assert_eq!(sheet, make("--format html --footer mine"));
        assert_eq!(sheet.contains("depth 0, "), options.contains("16"));
    }
}

#[test]
fn a_book_may_be_a5_without_solutions_and_with_a_footer() {
    let puzzles = stdout("puzzle -n 5 --seed 1", "");
    let book = stdout(
        "sheet --paper a5 --no-solutions --footer <b>&amp;",
        &puzzles,
    );
    assert!(book.contains("size:148mm 210mm") && !book.contains("solutions"));
    assert_eq!(book.matches(">&lt;b&gt;&amp;amp;</text>").count(), 3);
    assert!(stdout("sheet --format svg", &puzzles).starts_with("<svg"));
    assert!(!stdout("sheet --title=", &puzzles).contains("inf\""));
    assert!(stdout("sheet --footer -7-", &puzzles).contains(">-7-<"));
    refuses("puzzle --footer mine", "", "are for sheets");
}

#[test]
fn no_puzzle_is_left_out_in_silence() {
    let puzzles = stdout("puzzle -n 2 --seed 1", "") + &".".repeat(81);
    assert_eq!(
        refuses(
            "sheet",
            puzzles,
            "line 3: the puzzle has more than one solution"
        ),
        ""
    );
    refuses("sheet", "", "no puzzle");
    refuses(
        "sheet --size 4",
        "1234341221434321\n".repeat(1001),
        "at most 1,000",
    );
    refuses("sheet -o book.pdf", "", "print it from a browser");
}
