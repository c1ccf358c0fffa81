//! Boards of every size, in every form.

use sudoku_sizes::Size;

use super::typed::{npy, open, saved};
use super::{options, read};
use crate::{Batch, Detail, Options, Reader, find_boards};

/// A puzzle and its solution for each shape.
pub(super) fn samples() -> impl Iterator<Item = (Options, Vec<u8>, Vec<u8>)> {
    Size::ALL.iter().map(|&size| {
        let shape = size;
        let (height, width) = (size.box_rows() as u8, size.box_columns() as u8);
        let side = height * width;
        let digit =
            |row: u8, column: u8| (row % height * width + row / height + column + 1) % side + 1;
        let rows = (0..side).flat_map(|row| (0..side).map(move |column| digit(row, column)));
        let solution: Vec<u8> = rows.collect();
        assert!(!crate::board::has_clash(&solution, shape));
        let mut puzzle = solution.clone();
        puzzle
            .iter_mut()
            .skip(1)
            .step_by(3)
            .for_each(|cell| *cell = 0);
        (
            Options {
                size,
                ..options(Detail::Solution, None)
            },
            puzzle,
            solution,
        )
    })
}

pub(super) fn marks(cells: &[u8]) -> String {
    cells
        .iter()
        .map(|&cell| char::from(b".123456789ABCDEFG"[usize::from(cell)]))
        .collect()
}

pub(super) fn numbers(cells: &[u8], between: &str) -> String {
    cells
        .iter()
        .map(u8::to_string)
        .collect::<Vec<_>>()
        .join(between)
}

#[test]
fn text_of_every_shape_is_read() {
    for (options, puzzle, solution) in samples() {
        let (shape, p, s) = (options.size, marks(&puzzle), marks(&solution));
        let rows: Vec<&[u8]> = puzzle.chunks(shape.side()).collect();
        let block = |rows: &[&[u8]], write: fn(&[u8]) -> String| -> String {
            rows.iter().map(|row| write(row) + "\n").collect()
        };
        let bands = rows
            .chunks(shape.box_rows())
            .map(|band| block(band, marks) + "\n");
        let names: Vec<String> = (0..shape.cells()).map(|cell| format!("c{cell}")).collect();
        let forms = [
            ("", format!("{p}\n"), false),
            ("", numbers(&puzzle, " ") + "\n", false),
            ("", block(&rows, marks), false),
            ("", bands.collect(), false),
            ("", block(&rows, |row| numbers(row, " ")) + "\n", false),
            ("", block(&rows, |row| numbers(row, ",")), false),
            ("", format!("{p},{s}\n"), true),
            ("id,solution,puzzle\n", format!("7,{s},{p}\n"), true),
            (
                &(names.join(",") + "\n"),
                numbers(&puzzle, ",") + "\n",
                false,
            ),
            (
                "",
                format!("{{\"puzzle\":{p:?},\"solution\":{s:?}}}\n"),
                true,
            ),
            (
                "",
                format!("{{\"puzzle\":{rows:?},\"solution\":{solution:?}}}\n"),
                true,
            ),
            ("", format!("{rows:?}\n"), false),
        ];
        for (header, form, has_solution) in forms {
            let text = header.to_owned() + &form.repeat(3);
            let records = read(&text, &options);
            assert_eq!(records.len(), 3, "{text}{records:?}");
            for record in records {
                let record = record.unwrap_or_else(|error| panic!("{text}{error}"));
                assert_eq!(*record.puzzle, puzzle, "{text}");
                assert_eq!(
                    record.solution.as_deref(),
                    has_solution.then_some(&*solution),
                    "{text}"
                );
            }
            let mut reader = Reader::new("f", std::io::Cursor::new(text), &options).unwrap();
            let batch: Batch = reader.read_batch(9).unwrap();
            assert_eq!(batch.puzzles.iter().collect::<Vec<_>>(), [&puzzle; 3]);
        }
    }
}

#[test]
fn large_boards_may_have_small_letters_or_padded_numbers() {
    for (options, puzzle, _) in samples().filter(|(options, ..)| options.size.side() > 9) {
        let rows = puzzle.chunks(options.size.side());
        let padded = |row: &[u8]| {
            Vec::from_iter(row.iter().map(|cell| format!("{cell:02}"))).join(" ") + "\n"
        };
        let block = String::from_iter(rows.map(padded));
        for text in [
            marks(&puzzle).to_lowercase(),
            block.replace("00", ".."),
            block.replace("00", "--"),
            block,
        ] {
            let records = read(&text, &options);
            assert_eq!(*records[0].as_ref().unwrap().puzzle, puzzle, "{text}");
        }
    }
}

#[test]
fn arrays_of_every_shape_are_read() {
    for (options, puzzle, _) in samples() {
        let (side, cells) = (options.size.side(), options.size.cells());
        let too_large = vec![side as u8 + 1; cells];
        for sizes in [format!("(2, {cells})"), format!("(2, {side}, {side})")] {
            let file = npy("|u1", &sizes, &[&puzzle[..], &too_large].concat());
            let records: Vec<_> = open(&file, &options).unwrap().collect();
            assert_eq!(*records[0].as_ref().unwrap().puzzle, puzzle);
            assert_eq!(records[1].as_ref().unwrap_err().line(), Some(2));
        }
    }
}

#[test]
fn messages_name_the_expected_size() {
    let (options, puzzle, _) = samples().next().unwrap();
    let cause = |line: &str| {
        let records = read(format!("{}\n{line}\n", marks(&puzzle)), &options);
        records[1].clone().unwrap_err().cause().to_owned()
    };
    assert_eq!(cause("1..2..3..4..1.."), "the board has 15 cells, not 16");
    assert_eq!(cause("1..2..3..4..1..5"), "5 is too large for a 4×4 board");
    assert!(cause(super::PUZZLE).contains("81 cells, not 16; for 9×9 boards, give --size 9"));
    for (cells, expected) in [(81, "give --size 9"), (79, "N×16 or N×4×4")] {
        let file = npy("|u1", &format!("(1, {cells})"), &vec![0; cells]);
        let error = open(&file, &options).err().unwrap();
        assert!(error.cause().contains(expected), "{error}");
    }
}

#[test]
fn digits_from_zero_are_refused_in_every_form() {
    for (options, puzzle, _) in samples().filter(|(options, ..)| options.size.side() == 12) {
        let side = options.size.side();
        let from_zero = marks(&puzzle).replace(&marks(&[side as u8]), "0");
        for blank in [".", "-", "x"] {
            let line = from_zero.replace('.', blank);
            let rows = Vec::from_iter((0..side).map(|row| &line[row * side..][..side]));
            let apart = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(",");
            let labelled =
                (rows.iter().zip(0..)).map(|(row, label)| format!("Row {label}: {row}\n"));
            for text in [
                line.clone(),
                rows.join("\n"),
                labelled.collect(),
                String::from_iter(rows.iter().map(|row| apart(row).replace(blank, "") + "\n")),
                apart(&line),
                format!("id,puzzle\n1,{line}"),
                format!("{{\"puzzle\":{line:?}}}"),
                format!("{{\"puzzle\":{rows:?}}}"),
                format!("{rows:?}"),
                format!("{:?}", [&rows, &rows]),
                format!("{{\"prompt\":\"Solve this:\\n{}\"}}", rows.join("\\n")),
            ] {
                let error = read(&text, &options).remove(0).expect_err(&text);
                assert!(error.cause().contains("start at 0"), "{text}\n{error}");
            }
            let file = npy(&format!("|S{}", line.len()), "(1,)", line.as_bytes());
            let error = open(&file, &options).unwrap().next().unwrap().unwrap_err();
            assert!(error.cause().contains("start at 0"), "{error}");
        }
        // Zeros may be all the blanks, and other columns may hold anything.
        let zeros = marks(&puzzle).replace('.', "0");
        let records = read(format!("puzzle,prediction\n{zeros},{from_zero}"), &options);
        assert_eq!(*records[0].as_ref().unwrap().puzzle, puzzle);
    }
}

#[test]
fn sixteen_small_boards_are_no_large_one() {
    let (_, small, _) = samples().next().unwrap();
    let (options, ..) = samples().last().unwrap();
    for file in [
        npy("|u1", "(16, 16)", &small.repeat(16)),
        format!("{:?}", [&small; 16]).into_bytes(),
        (marks(&small) + "\n").repeat(16).into_bytes(),
    ] {
        let file = saved(&file);
        let open = || Reader::open(file.path(), &options).unwrap();
        for error in [
            open().next().unwrap().unwrap_err(),
            open().read_batch(9).unwrap_err(),
        ] {
            assert!(error.cause().contains("give --size 4"), "{error}");
        }
    }
    assert!(read(format!("{:.<256}", 11), &options)[0].is_ok());
}

#[test]
fn rows_may_be_numbered_lettered_or_bold_at_every_size() {
    for (options, _, solution) in samples() {
        let rows = || {
            solution
                .chunks(options.size.side())
                .map(|row| numbers(row, " "))
        };
        let lettered = String::from_iter(
            rows()
                .zip('A'..)
                .map(|(row, label)| format!("{label} {row}\n")),
        );
        assert_eq!(
            *read(&lettered, &options).remove(0).unwrap().puzzle,
            solution
        );
        for text in [
            lettered,
            rows()
                .zip(1..)
                .map(|(row, label)| format!("{label}. {row}\n"))
                .collect(),
            rows()
                .map(|row| format!("**{}**\n", row.replace(' ', "** **")))
                .collect(),
        ] {
            let found = find_boards(&format!("It is:\n{text}"), options.size);
            assert_eq!(
                found.first().map(|board| &*board.cells),
                Some(&*solution),
                "{text}"
            );
        }
    }
}

#[test]
fn spaces_may_part_the_names_of_cells() {
    for (options, puzzle, _) in samples() {
        let names = String::from_iter((0..puzzle.len()).map(|cell| format!("c{cell} ")));
        let text = format!("{names}group\n{} 3\n", numbers(&puzzle, " "));
        let record = read(text, &options).remove(0).unwrap();
        assert_eq!(
            (&*record.puzzle, record.group.as_deref()),
            (&*puzzle, Some("3"))
        );
    }
}
