//! Sheets as books: their order, pages, words and files.

use std::collections::BTreeSet;
use std::fs;

use crate::run::{refuses, run, stdout};

/// Each page's texts, with their distances from the left. A board's digits are one text.
fn placed(sheet: &str) -> Vec<Vec<(f64, &str)>> {
    fn text(element: &str) -> (f64, &str) {
        let (tag, rest) = element.split_once('>').unwrap();
        let x = tag
            .split(" x=\"")
            .nth(1)
            .and_then(|it| it.split('"').next());
        let x = x.and_then(|x| x.parse().ok());
        (x.unwrap_or(0.0), rest.split_once("</text>").unwrap().0)
    }
    let pages = sheet.split("<svg ").skip(1);
    Vec::from_iter(pages.map(|page| page.split("<text").skip(1).map(text).collect()))
}

/// Each page's texts, with a bar before and after each.
fn pages(sheet: &str) -> Vec<String> {
    let join = |page: &Vec<(f64, &str)>| {
        page.iter()
            .fold("|".into(), |all: String, it| all + it.1 + "|")
    };
    placed(sheet).iter().map(join).collect()
}

/// The labels that start with `@`.
fn labels(args: &str, puzzles: &str) -> Vec<String> {
    let texts = pages(&stdout(&format!("{args} --no-solutions"), puzzles)).concat();
    Vec::from_iter(
        texts
            .split('|')
            .filter_map(|it| Some(it.strip_prefix('@')?.to_owned())),
    )
}

fn three_tiers() -> String {
    stdout(
        "puzzle -n 9 --seed 1 --rating 2.6,1.2,2.0 --clues 26..30",
        "",
    )
}

#[test]
fn sorting_goes_by_rating_and_then_from_most_clues_to_fewest() {
    let puzzles = three_tiers();
    let mut expected = labels("sheet --label @{rating}/{clues}", &puzzles);
    let mut grouped = expected.clone();
    expected.sort_by(|a, b| a[..3].cmp(&b[..3]).then(b.cmp(a)));
    assert_eq!(
        labels("sheet --sort --label @{rating}/{clues}", &puzzles),
        expected
    );
    grouped.sort_by(|a, b| a[..3].cmp(&b[..3]));
    assert_ne!(grouped, expected);
    assert_eq!(
        labels("sheet --chapters --label @{rating}/{clues}", &puzzles),
        grouped
    );
}

#[test]
fn puzzles_without_a_rating_have_levels_by_depth_or_else_by_clues() {
    let by_clues =
        "puzzle --size 6 -n 4 --seed 1 --depth 0 --clues 20,26,22,24 --format html --sort";
    let levels = labels(&format!("{by_clues} --label @{{tier}}/{{clues}}"), "");
    assert_eq!(
        levels,
        ["level 1/26", "level 1/24", "level 2/22", "level 3/20"]
    );
    let make = |depth| {
        stdout(
            &format!("puzzle --size 6 --seed {depth} --depth {depth}"),
            "",
        )
    };
    let puzzles = make(1) + &make(0);
    let levels = labels(
        "sheet --size 6 --chapters --label @{tier}/{depth}",
        &puzzles,
    );
    assert_eq!(levels, ["level 1/0", "level 2/1"]);
    refuses(
        "sheet --size 6 --label {rating}",
        puzzles,
        "only classic 9×9",
    );
}

#[test]
fn every_reference_of_a_book_leads_to_its_page() {
    let args = "sheet --chapters --title-page --rules-page --paper 6x9in --binding 10mm \
        --first-number 41 --first-page 11 --solutions-per-page 4";
    let sheet = stdout(args, three_tiers());
    assert!(sheet.contains("size:152.4mm 228.6mm"));
    let (pages, placed) = (pages(&sheet), placed(&sheet));
    let with = |text: &str| Vec::from_iter((11..).zip(&pages).filter(|it| it.1.contains(text)));
    for number in 41..50 {
        let name = format!("|No. {number}|");
        let [(puzzle, front), (solution, back)] = with(&name)[..] else {
            panic!("{name} is not there twice");
        };
        let own = |page: &str| {
            page.split(&name)
                .nth(1)
                .unwrap()
                .split("|No. ")
                .next()
                .map(|it| format!("|{it}|"))
        };
        assert!(
            own(front)
                .unwrap()
                .contains(&format!("|Solution on page {solution}|"))
        );
        assert!(own(back).unwrap().starts_with(&format!("|page {puzzle}|")));
        for page in [puzzle, solution] {
            // The number is at the outer margin, and the title at the inner one, beyond the binding.
            let [inner, outer] = [[130.4, 12.0], [22.0, 140.4]][page % 2];
            assert!(placed[page - 11].contains(&(outer, &page.to_string())));
            assert!(placed[page - 11].contains(&(inner, "Sudoku")));
        }
    }
    let contents = "|Contents|How to play|14|Easy|Puzzles 41–43|15|Medium|Puzzles 44–46|19|\
        Hard|Puzzles 47–49|23|Solutions|27|13|";
    assert_eq!([&pages[1], &pages[2]], ["|", contents]);
    assert_eq!([&pages[7], &pages[8]], ["|", "|Medium|Puzzles 44–46|"]);
}

#[test]
fn solutions_may_stand_alone_and_many_to_a_page() {
    let puzzles = stdout("puzzle -n 25 --seed 1", "");
    let sheet = stdout("sheet --solutions-only --solutions-per-page 20", puzzles);
    let boards = pages(&sheet)
        .into_iter()
        .map(|it| it.matches("|No. ").count());
    assert_eq!(Vec::from_iter(boards), [20, 5]);
    assert_eq!(sheet.matches("class=\"answer\"").count(), 25);
}

#[test]
fn the_page_of_rules_states_those_of_the_books_puzzles() {
    let make = |rules| stdout(&format!("puzzle --size 6 --seed 1 --rules {rules}"), "");
    let book = |puzzles: String| pages(&stdout("sheet --rules-page --keep-repeats", puzzles));
    let mixed = book(make("killer") + &make("killer,diagonal"));
    let (all, some) = mixed[0].split_once("Where a puzzle").unwrap();
    assert!(all.contains("digits 1–6 ") && all.contains("every box") && all.contains("Killer"));
    assert!(some.contains("Diagonals") && !some.contains("Killer"));
    assert!(mixed[1].contains("Diagonals") && !mixed[1].contains("Killer"));
    let jigsaw = &book(make("jigsaw"))[0];
    assert!(jigsaw.contains("Jigsaw") && !jigsaw.contains("every box"));
    let large = "puzzle --size 16 --clues 200 --rules-page --format html";
    assert!(stdout(large, "").contains("1–9, A–G"));
}

#[test]
fn small_boards_are_plain_and_repeat_no_solution_while_others_remain() {
    let solutions = |args: &str, puzzles: &str| {
        let sheet = stdout(&format!("{args} --size 4 --format html"), puzzles);
        assert!(!sheet.contains("depth") && !sheet.contains("sudoku puzzle"));
        let digits = |board: &str| {
            let mut cells = BTreeSet::new();
            for text in board.split("<text class=").skip(1).take(2) {
                let parts = Vec::from_iter(text.split('"'));
                let places = parts[5].split(' ').zip(parts[3].split(' '));
                cells.extend(
                    places
                        .zip(parts[6][1..].chars())
                        .map(|it| format!("{it:?}")),
                );
            }
            cells
        };
        let boards = sheet
            .split("scale(")
            .filter(|it| it.contains("class=\"answer\""));
        Vec::from_iter(boards.map(digits))
    };
    let distinct = |all: &[BTreeSet<String>]| BTreeSet::from_iter(all).len();
    let many = solutions("puzzle -n 300 --seed 1", "");
    assert_eq!(
        (many.len(), distinct(&many[..288]), distinct(&many[288..])),
        (300, 288, 12)
    );
    let kept = solutions("puzzle -n 60 --seed 1 --keep-repeats", "");
    assert!(distinct(&kept) < 60);

    let lines = stdout("puzzle --size 4 -n 60 --seed 1", "");
    let moved = solutions("sheet", &lines);
    assert_eq!(moved.len(), 60);
    assert_eq!(moved[..distinct(&kept)], many[..distinct(&kept)]);
    assert_eq!(solutions("sheet --keep-repeats", &lines), kept);
    assert!(run("sheet --size 4", &lines).stderr.contains("to the end"));
}

#[test]
fn a_sheet_that_skips_rows_tells_where_new_puzzles_start() {
    let sheet = "puzzle --size 4 -n 20 --seed 1 --no-solutions --format html --start";
    let boards = |sheet: &str| {
        let clues = sheet.lines().filter(|it| it.contains("class=\"clue\""));
        BTreeSet::from_iter(clues.map(String::from))
    };
    let first = run(&format!("{sheet} 20"), "");
    assert!(first.stderr.contains("--start 42\n"), "{}", first.stderr);
    let shared = |start| {
        let next = boards(&stdout(&format!("{sheet} {start}"), ""));
        next.intersection(&boards(&first.stdout)).count()
    };
    assert_eq!([40, 41, 42].map(shared), [2, 1, 0]);
    assert_eq!(run("puzzle --size 4 --seed 1 --format html", "").stderr, "");
}

#[test]
fn text_that_would_shrink_past_reading_is_refused() {
    let (puzzle, long) = (stdout("puzzle --seed 1", ""), "word".repeat(150));
    for option in [
        "--label ",
        "--label none --word number=",
        "--chapters --title ",
        "--chapters --footer ",
        "--chapters --word solutions=",
        "--rules-page --word how=",
    ] {
        let args = format!("sheet {option}{long}");
        let printed = refuses(&args, &puzzle, "there is no room for the text");
        assert_eq!(printed, "");
    }
}

#[test]
fn every_fixed_word_can_be_replaced_and_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("words.txt");
    let puzzles = stdout("puzzle --seed 1 --rules kropki,whispers", "")
        + &stdout("puzzle --seed 1 --rules thermo", "");
    let listed = stdout("sheet --format words", &puzzles);
    let translate = |line: &str| match line.split_once(" = ").unwrap().0 {
        "language" => "language = ja\r\n".to_owned(),
        name => format!("{name} = <数独>&{{{{\r\n"),
    };
    let words = String::from_iter(listed.lines().map(translate));
    fs::write(&path, format!("\u{feff}# mine\r\n\r\n{words}")).unwrap();
    for book in ["", "--chapters --title-page --rules-page"] {
        let sheet = stdout(
            &format!("sheet {book} --words {}", path.display()),
            &puzzles,
        );
        let texts = pages(&sheet).concat().replace("&lt;数独&gt;&amp;{", "");
        assert!(!texts.contains(char::is_alphabetic), "{texts}");
        assert!(sheet.contains("lang=\"ja\"") && !sheet.contains("<数独>"));
    }
    let onto_itself = format!(
        "sheet --format words --force --words {0} -o {0}",
        path.display()
    );
    refuses(&onto_itself, &puzzles, "is an input");
    assert!(
        run("sheet --word rule-termo=x", &puzzles)
            .stderr
            .contains("no puzzle has rule-termo")
    );
}

#[test]
fn a_label_may_be_left_out_or_take_the_numbers_place() {
    let puzzle = stdout("puzzle --seed 1", "");
    let bare = stdout("sheet --label none", &puzzle);
    assert!(bare.contains(">No. 1<") && !bare.contains("clues") && !bare.contains(">none<"));
    let own = stdout("sheet --first-number 7 --label #{number}", &puzzle);
    assert!(own.matches(">#7<").count() == 2 && !own.contains("No."));
}

#[test]
fn what_cannot_be_printed_is_refused_with_its_cause() {
    let puzzle = stdout("puzzle --seed 1", "");
    for (args, cause) in [
        (
            "--label {teir}",
            "no placeholder {teir} in label, which takes {tier}, ",
        ),
        ("--label {tier", "a { has no partner"),
        ("--word easy={number}", "which takes none"),
        ("--word esy=x", "there is no word esy"),
        ("--word easy", "expected NAME=TEXT"),
        ("--word language=\"><b>", "a code such as"),
        ("--paper 6x9", "such as 6x9in"),
        ("--paper 6x9mm", "each side must be from 60"),
        ("--paper nanxinfin", "such as 6x9in"),
        ("--binding 6", "such as 6mm"),
        ("--binding -6mm", "such as 6mm"),
        ("--paper a6 --binding 3in", "the margins leave less"),
        ("--paper a6 --solutions-per-page 60", "cells would be under"),
        ("--no-solutions --solutions-only", "cannot be used with"),
        ("--format svg-files", "needs a folder"),
        ("--format svg-files --paper a5", "bare boards"),
    ] {
        assert_eq!(refuses(&format!("sheet {args}"), &puzzle, cause), "");
    }
}

#[test]
fn a_folder_of_drawings_is_whole_and_replaces_only_an_earlier_one() {
    let (parent, puzzles) = (tempfile::tempdir().unwrap(), three_tiers());
    let folder = parent.path().join("art");
    let args = format!("sheet --format svg-files -o {}", folder.display());
    let names = |folder| {
        let files = fs::read_dir(folder).unwrap();
        BTreeSet::from_iter(files.map(|it| it.unwrap().file_name().into_string().unwrap()))
    };
    refuses(
        &args,
        puzzles.clone() + &".".repeat(81),
        "more than one solution",
    );
    assert!(names(parent.path()).is_empty());

    stdout(&args, &puzzles);
    assert_eq!(names(&folder).len(), 19);
    let digits = |name| {
        let drawing = fs::read_to_string(folder.join(name)).unwrap();
        pages(&drawing)[0].replace('|', "")
    };
    assert_eq!(digits("puzzle-001.svg"), puzzles[..81].replace('.', ""));
    assert_eq!(digits("solution-009.svg").len(), 81);
    refuses(&args, &puzzles, "add --force");
    let index = folder.join("index.csv");
    refuses(
        &format!("{args} --force {}", index.display()),
        "",
        "is an input",
    );

    let again = format!("{args} --force --no-solutions --first-number 20");
    stdout(&again, &puzzles[..82]);
    assert_eq!(
        Vec::from_iter(names(&folder)),
        ["index.csv", "puzzle-020.svg"]
    );
    assert!(
        fs::read_to_string(index)
            .unwrap()
            .contains("\n20,puzzle-020.svg,,hard,2.6,")
    );
    fs::write(folder.join("puzzle-021.svg"), "mine").unwrap();
    refuses(&again, &puzzles, "holds puzzle-021.svg");
    assert_eq!((names(&folder).len(), names(parent.path()).len()), (3, 1));
}
