//! `--size`.

use std::fs;

use sudoku_sizes::{Board, Request, Size, Stream};

use crate::run::{refuses, run, stdout};

/// Each size, with a number of clues that is quick to reach.
const QUICK: [(Size, u8); 6] = [
    (Size::Four, 6),
    (Size::Six, 12),
    (Size::SixTall, 12),
    (Size::Twelve, 64),
    (Size::TwelveTall, 64),
    (Size::Sixteen, 128),
];

fn puzzles(size: Size, clues: u8, more: &str) -> String {
    stdout(
        &format!("puzzle --size {size} --clues {clues} -n 5 --seed 1 {more}"),
        "",
    )
}

#[test]
fn every_size_is_made_and_solved_in_every_format() {
    for (size, clues) in QUICK {
        let request = Request::new().clues(clues..=clues);
        let stream = Stream::puzzles(&size.into(), &request, 1).unwrap();
        let rows = || (0..5).map(|row| stream.get(row).unwrap());
        let lines = String::from_iter(rows().map(|row| format!("{}\n", row.puzzle)));
        let solutions = String::from_iter(rows().map(|row| format!("{}\n", row.solution)));
        assert_eq!(puzzles(size, clues, ""), lines);
        let forms = ["rows", "pretty", "json"]
            .map(|name| puzzles(size, clues, &format!("--format {name}")));
        for text in forms
            .into_iter()
            .chain([lines.to_lowercase(), lines.clone()])
        {
            assert_eq!(stdout(&format!("solve --size {size}"), text), solutions);
        }
        assert_eq!(
            stdout(&format!("count --size {size}"), &lines),
            "1\n".repeat(5)
        );

        let grids = stdout(&format!("generate --size {size} -n 3 --seed 2"), "");
        let carved = stdout(
            &format!("puzzle - --size {size} --clues {clues} --seed 3"),
            &grids,
        );
        assert_eq!(
            carved.matches('.').count(),
            3 * (size.cells() - usize::from(clues))
        );
        assert_eq!(stdout(&format!("solve --size {size}"), carved), grids);
    }
    refuses("generate --size 4 -n 289 --seed 1", "", "288 grids");
    refuses("puzzle --size 4 --clues 4 -n 25729 --seed 1", "", "25,728");
}

#[test]
fn a_file_of_another_size_is_refused_with_the_flag() {
    for (size, clues) in QUICK.into_iter().chain([(Size::Nine, 30)]) {
        for format in ["line", "rows", "pretty", "json"] {
            // Sixteen lines of 4×4 are as many cells as one 16×16 board.
            let text = stdout(
                &format!("puzzle --size {size} --clues {clues} -n 16 --seed 1 --format {format}"),
                "",
            );
            for other in Size::ALL.iter().filter(|&&other| other != size) {
                let remedy = format!("give --size {}", size.name());
                assert_eq!(
                    refuses(&format!("count --size {other}"), &text, &remedy),
                    ""
                );
            }
        }
    }
    refuses("rate --size 4", "", "depth");
    refuses("solve --size 6 --solver dlx", "", "9×9");
    refuses(
        "solve --size 12",
        format!("0123456789AB{}", ".".repeat(132)),
        "start at 0",
    );
}

#[test]
fn boards_without_one_solution_get_their_word() {
    let outcome = run("solve --size 4", "1...............\n11..............\n");
    assert_eq!((outcome.status, &*outcome.stdout), (1, "multiple\nnone\n"));
    assert!(
        outcome
            .stderr
            .contains("line 2: r1c1 and r1c2 both hold 1 in one row")
    );
    assert_eq!(
        stdout("solve --size 4 --all", "1234............")
            .lines()
            .count(),
        12
    );
    for command in ["solve", "count"] {
        let empty = Board::empty(Size::Sixteen).to_string();
        let outcome = run(
            &format!("{command} --size 16 --work-limit 5 --stats"),
            empty,
        );
        assert_eq!((outcome.status, &*outcome.stdout), (1, "gave-up\n"));
        assert!(outcome.stderr.contains("guesses: 5 "), "{}", outcome.stderr);
    }
}

#[test]
fn transforms_keep_the_form_and_lead_to_it() {
    for (size, clues) in QUICK {
        let lines = puzzles(size, clues, "");
        let moved = stdout(
            &format!("transform --size {size} --swap-bands 1,2 --seed 5"),
            &lines,
        );
        let canon = |more: &str, text: &str| stdout(&format!("canon --size {size} {more}"), text);
        assert_ne!(moved, lines);
        assert_eq!(canon("", &moved), canon("", &lines));
        let by_solution = [&moved, &lines].map(|text| canon("--split-by solution", text));
        assert_eq!(by_solution[0] == by_solution[1], size.side() > 6);
        for board in lines.lines().filter(|_| size.side() <= 6) {
            let line = canon("--transform", board);
            let (form, options) = line.split_once('\t').unwrap();
            assert_eq!(
                stdout(&format!("transform --size {size} {options}"), board).trim(),
                form
            );
        }
    }
    let swapped = stdout(
        "transform --size 12 --swap-digits A,12",
        format!("AC{}", ".".repeat(142)),
    );
    assert!(swapped.starts_with("CA."));
    refuses("transform --size 6 --transpose", "", "aren't square");
    refuses(
        "transform --swap-rows 2,3 --size 6",
        "",
        "different bands (1-2, 3-4, 5-6)",
    );
    refuses("transform --size 6 --swap-stacks 1,3", "", "a board has 2");
    refuses("canon --size 16 --transform", "", "minlex");
}

#[test]
fn a_manifest_supplies_the_size_of_a_file_that_it_lists() {
    let folder = tempfile::tempdir().unwrap();
    let (lines, part) = (puzzles(Size::Six, 12, ""), "a-b-00001.txt");
    let manifest = serde_json::json!({
        "manifest_version": 1,
        "stream_version": 1,
        "rows": 1,
        "arguments": ["puzzles", "--size", "6"],
        "files": [{"path": part, "first_id": 0, "rows": 1, "bytes": lines.len(), "sha256": ""}],
    });
    let path = folder.path().join(part);
    fs::write(
        folder.path().join("a-b.txt.manifest.json"),
        manifest.to_string(),
    )
    .unwrap();
    fs::write(&path, &lines).unwrap();
    let on_file = |command| format!("{command} {}", path.display());
    for command in [
        "solve",
        "count",
        "canon",
        "sheet",
        "transform --swap-bands 1,3 --swap-rows 1,2",
    ] {
        let expected = stdout(&format!("{command} --size 6"), &lines);
        assert_eq!(stdout(&on_file(command), ""), expected, "{command}");
    }
    refuses(&on_file("transform --swap-rows 1,3"), "", "--swap-rows");
    refuses(&on_file("rate"), "", "only for 9×9");
    refuses(&on_file("solve --size 4"), "", "give --size 6");
    fs::write(&path, lines.repeat(2)).unwrap();
    refuses(&on_file("solve"), "", "give --size 6");
}
