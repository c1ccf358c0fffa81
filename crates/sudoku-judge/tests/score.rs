//! Scoring as a function of rows.

use anyhow::Result;
use sudoku_core::{Grid, Method, Puzzle, Stream, Transform};
use sudoku_judge::score::{
    Join, Judge, MAX_GROUPS, Notation, Report, Row, Rows, Settings, Verdict, score,
};
use sudoku_read::{Cells, FieldValue, Prediction, answer_in};
use sudoku_sizes::{Engine, Rules, Size};

fn cells(text: &str) -> Vec<u8> {
    let marks = text.bytes().filter(|&mark| mark != b' ');
    marks.map(|mark| mark.saturating_sub(b'0')).collect()
}

/// `s`olved, `m`alformed, `c`hanged clues, `b`roken rules, then the right blanks.
fn outline(found: Verdict) -> String {
    let flags = [
        found.solved,
        found.malformed,
        found.changed_clues,
        found.broken_rules,
    ];
    let letters = "smcb".chars().zip(flags).filter(|flag| flag.1);
    String::from_iter(letters.map(|flag| flag.0)) + &found.right_blanks.to_string()
}

fn row(puzzle: &[u8], answer: &[u8]) -> Row {
    Row {
        puzzle: Cells::from_cells(puzzle),
        answers: [FieldValue::Numbers(Cells::from_cells(answer))].into(),
        ..Row::default()
    }
}

fn verdict(size: Size, puzzle: &[u8], answer: &[u8], stored: Option<&[u8]>) -> Verdict {
    let rows = [Row {
        solution: stored.map(Cells::from_cells),
        ..row(puzzle, answer)
    }];
    Judge::new(&rows, size, Some(Notation::Digits)).verdicts(&rows, &mut Engine::default())[0]
}

#[test]
fn answers_are_judged_by_the_rules() {
    let size = Size::Four;
    let (puzzle, stored) = (cells("..34 3412 ..43 4321"), cells("1234 3412 2143 4321"));
    for (reply, expected) in [
        ("1234341221434321", "s4"),
        ("The other solution is 2134341212434321.", "s4"),
        ("12343412..434321", "2"),
        ("21343412..434321", "0"),
        ("1134341221434321", "b3"),
        ("123434122143432.", "c4"),
        ("1234341221434322", "cb4"),
        ("1243342121344312", "c4"),
        ("123434122143432", "m0"),
        ("12343412214343211", "m0"),
        ("1234341221434325", "m0"),
        ("", "m0"),
        (
            "<answer>1234341221434321</answer> <answer>12</answer>",
            "m0",
        ),
        (
            "<answer>1234341221434321</answer> not 1134341221434321",
            "s4",
        ),
        ("1234341221434321, or rather 1134341221434321", "b3"),
    ] {
        let found = verdict(
            size,
            &puzzle,
            &answer_in(reply, size).unwrap_or_default(),
            Some(&stored),
        );
        assert_eq!(
            (outline(found).as_str(), found.blanks),
            (expected, 4),
            "{reply}"
        );
    }
}

#[test]
fn any_two_cells_clash_exactly_if_they_share_a_row_column_or_box() {
    for &size in Size::ALL {
        let (height, width) = (size.box_rows(), size.box_columns());
        let (side, all) = (size.side(), size.cells());
        let units = |at: usize| {
            [
                at / side,
                at % side,
                at / side / height * side + at % side / width,
            ]
        };
        for (a, b) in (0..all).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let mut board = vec![0; all];
            (board[a], board[b]) = (side as u8, side as u8);
            let meet = units(a).iter().zip(units(b)).any(|(&a, b)| a == b);
            assert_eq!(
                Rules::new(size).are_broken_by(&board),
                meet,
                "{size} {a} {b}"
            );
        }
    }
}

fn grids(count: usize) -> Vec<Grid> {
    let mut grids = vec![Grid::first(); count];
    Stream::new(Method::Uniform, 1).fill(0, &mut grids).unwrap();
    grids
}

fn without(grid: &Grid, digits: &[u8]) -> Vec<u8> {
    let kept = |&cell: &u8| if digits.contains(&cell) { 0 } else { cell };
    grid.digits().iter().map(kept).collect()
}

#[test]
fn without_a_sound_stored_solution_the_puzzle_is_solved() {
    let (size, grid) = (Size::default(), grids(1)[0]);
    let right = |puzzle: &[u8], answer: &[u8], stored: Option<&[u8]>| {
        verdict(size, puzzle, answer, stored).right_blanks
    };
    let unique = without(&grid, &[1]);
    let wrong = Vec::from_iter(unique.iter().map(|&cell| if cell == 0 { 2 } else { cell }));
    assert_eq!(right(&unique, &without(&grid, &[2]), None), 9);
    assert_eq!(right(&unique, &wrong, Some(&wrong)), 0);

    let several = without(&grid, &[1, 2]);
    let smallest = Puzzle::new(several[..].try_into().unwrap())
        .unwrap()
        .first_solution()
        .unwrap();
    assert_eq!(right(&several, &without(&smallest, &[2]), None), 9);
    assert_eq!(right(&wrong, &without(&grid, &[2]), None), 0);
}

/// Puzzles that lack their ones, each with the numbers that `answer` gives.
fn rows(count: usize, answer: impl Fn(usize, &Grid) -> Vec<u8>) -> Vec<Row> {
    let row = |(at, grid): (usize, &Grid)| Row {
        id: Some(at.to_string()),
        number: at as u64 + 1,
        label: Some(at.to_string()),
        ..row(&without(grid, &[1]), &answer(at, grid))
    };
    grids(count).iter().enumerate().map(row).collect()
}

fn report(rows: &[Row], by: Option<&str>) -> Report {
    let settings = Settings {
        by: by.map(str::to_owned),
        threads: 2,
        ..Settings::default()
    };
    let mut rows = rows.to_vec();
    (1..).zip(&mut rows).for_each(|(at, row)| row.number = at);
    score(&mut rows.into_iter(), &settings, |_, _| Ok(())).unwrap()
}

#[test]
fn one_notation_holds_for_a_file() {
    let raised = |cells: &[u8]| Vec::from_iter(cells.iter().map(|cell| cell + 1));
    for tokens in [1, 4] {
        let rows = rows(5, |at, grid| match at < tokens {
            true => raised(grid.digits()),
            false => grid.digits().to_vec(),
        });
        let found = report(&rows, None);
        assert_eq!((found.tokens, found.total.counts.solved), (tokens == 4, 4));
    }
    // No 10 shows these to be tokens, but the clues do. One cell is padding.
    let found = report(
        &rows(1, |_, grid| {
            [vec![0], raised(&without(grid, &[9])[1..])].concat()
        }),
        None,
    );
    assert_eq!((found.tokens, found.total.counts.malformed), (true, 0));
}

#[test]
fn many_rows_get_the_verdicts_of_single_ones_and_bounded_groups() {
    let answer = |at: usize, grid: &Grid| without(grid, &[(at % 4) as u8]);
    let (rows, mut all) = (rows(2500, answer), Vec::new());
    let each = |_: &[Row], verdicts: &[Verdict]| {
        all.extend_from_slice(verdicts);
        Ok(())
    };
    score(&mut rows.clone().into_iter(), &Settings::default(), each).unwrap();
    for (at, (row, grid)) in rows.iter().zip(grids(2500)).enumerate() {
        let alone = verdict(Size::default(), &row.puzzle, &answer(at, &grid), None);
        assert_eq!(all[at], alone);
        assert_eq!(outline(all[at]), ["s9", "0", "c9", "c9"][at % 4]);
    }
    let found = report(&rows, Some("n"));
    assert_eq!(found.total.blank_accuracy, Some(0.75));
    let by = found.by.unwrap();
    assert_eq!(
        (by.groups.len(), by.groups[10].value.as_str()),
        (MAX_GROUPS, "10")
    );
    assert_eq!(by.others.unwrap().counts.rows, 1500);
}

#[test]
fn rows_are_one_draw_by_way_of_others_too() {
    let mut rows = rows(9, |_, grid| grid.digits().to_vec());
    let name = |name: &str| Some(name.to_owned());
    (rows[0].group, rows[2].group) = (name("7"), name("7.0"));
    (rows[2].family, rows[4].family) = (name("a"), name("a"));
    rows[6].id = rows[4].id.clone();
    rows[8].puzzle = rows[6].puzzle.clone();
    // Neither missing values nor the same value in different columns join rows.
    (rows[1].group, rows[3].group, rows[5].family) = (name("nan"), name("nan"), name("7"));
    for (at, row) in rows.iter_mut().enumerate() {
        row.label = Some((at / 5).to_string());
    }
    let found = report(&rows, Some("half"));
    assert_eq!(found.total.independent_rows, 5);
    let groups = found.by.unwrap().groups;
    assert_eq!([0, 1].map(|at| groups[at].score.independent_rows), [3, 3]);
}

#[test]
fn ids_tie_rows_whether_or_not_they_count_up() {
    for (ids, draws) in [
        ("5 6 7 8", 4),
        ("5 6 5 7 6 7", 3),
        ("5 6 9 7 8 9 8", 5),
        ("a 0 1 0 a", 3),
        ("0 - 1 2 1.0", 4),
        (
            "18446744073709551614 18446744073709551615 18446744073709551615",
            2,
        ),
    ] {
        let mut rows = rows(ids.split(' ').count(), |_, grid| grid.digits().to_vec());
        for (row, id) in rows.iter_mut().zip(ids.split(' ')) {
            row.id = (id != "-").then(|| id.to_owned());
        }
        assert_eq!(report(&rows, None).total.independent_rows, draws, "{ids}");
    }
}

#[test]
fn copies_are_found_in_any_order_and_past_the_rows_that_wait() {
    let (originals, copies) = (9001, 2);
    let grids = grids(originals);
    let puzzle = |at: usize| {
        // Unrelated grids show which cells are blank.
        let cells = grids[at]
            .digits()
            .iter()
            .zip(grids[(at + 1) % originals].digits());
        let cells = Vec::from_iter(cells.map(|(&cell, &mark)| cell * u8::from(mark > 5)));
        Puzzle::new(cells[..].try_into().unwrap()).unwrap()
    };
    let all = originals * copies;
    let copy = |at: usize| Transform::from_seed(1, at as u64).apply(&puzzle(at / copies));
    let rows = Vec::from_iter((0..all).map(|at| row(copy(at).digits(), &[])));
    let in_turn = |at: usize| at % originals * copies + at / originals;
    let mut shuffled = Vec::from_iter(0..all);
    shuffled.sort_by_cached_key(|&at| rows[at].puzzle[40..].to_vec());
    for order in [
        (0..all).collect(),
        (0..all).map(in_turn).collect(),
        shuffled,
    ] {
        let rows = Vec::from_iter(order.iter().map(|&at: &usize| rows[at].clone()));
        assert_eq!(report(&rows, None).total.independent_rows, originals as u64);
    }
}

#[test]
fn a_draw_that_outweighs_the_others_widens_the_interval() {
    let mut rows = rows(21, |_, grid| grid.digits().to_vec());
    rows.extend(vec![rows[0].clone(); 979]);
    let total = report(&rows, None).total;
    // All are solved, so Wilson's lower end is n / (n + z²).
    let n = 1000.0 * 1000.0 / (980.0 * 980.0 + 20.0);
    assert_eq!(total.independent_rows, 21);
    assert!((total.solved_interval[0] - n / (n + 3.8415)).abs() < 1e-5);
}

#[test]
fn our_columns_describe_puzzles_with_one_solution() {
    let mut rows = rows(3, |_, grid| grid.digits().to_vec());
    (rows[0].puzzle, rows[0].label) = (Cells::from_cells(&[0; 81]), None);
    let values = |column| {
        let groups = report(&rows, Some(column)).by.unwrap().groups;
        let group = |group: &sudoku_judge::score::Group| {
            format!("{}:{}", group.value, group.score.counts.solved)
        };
        Vec::from_iter(groups.iter().map(group)).join(" ")
    };
    assert_eq!(values("clues"), "0:1 72:2");
    assert_eq!(values("rating"), "1.0:2 no single solution:1");
    assert_eq!(values("Difficulty"), "easy:2 no single solution:1");
}

/// The places of the predictions that rows get. The id `-` is none, and `!` a lost prediction.
fn joined(rows: &str, predictions: &str) -> Result<String> {
    let id = |id: &str| (!["-", "!"].contains(&id)).then(|| id.to_owned());
    let rows = rows.split(' ').zip(1..).map(|(name, number)| Row {
        number,
        id: id(name),
        ..Row::default()
    });
    let predictions = predictions
        .split(' ')
        .zip(1..)
        .map(|(name, line): (_, u64)| {
            let text = if name == "!" {
                String::new()
            } else {
                line.to_string()
            };
            Ok(Prediction {
                id: id(name),
                ..Prediction::new(FieldValue::Text(text), line)
            })
        });
    let mut joined = Vec::new();
    Join::new(Vec::from_iter(rows).into_iter(), predictions.fuse(), false)?
        .add_rest(&mut joined)?;
    let place = |row: &Row| format!("{:_<1}", row.answers[0].text());
    Ok(joined.iter().map(place).collect())
}

#[test]
fn rows_meet_their_predictions_by_id_or_in_order() {
    for (rows, predictions, expected) in [
        ("a b c", "c a b", "231"),
        ("a b c", "- - -", "123"),
        ("- - -", "c a b", "123"),
        ("a b a", "b a a", "213"),
        ("1 2", "2.0 1.0", "21"),
        ("a b", "b ! a !", "31"),
        ("- -", "! - ! !", "_2"),
        ("a b c", "! c a", "3_2"),
    ] {
        assert_eq!(joined(rows, predictions).unwrap(), expected);
    }
    for (rows, predictions, cause) in [
        ("a b c", "c a", "3 rows, but 2 predictions"),
        ("a b", "a b a", "2 rows, but 3 predictions"),
        ("- - -", "-", "3 rows, but 1 prediction"),
        ("- -", "- ! -", "2 rows, but 3 predictions"),
        ("a b", "a a", "left for the id \"b\""),
        ("a b", "a -", "line 2 has no id"),
        ("a -", "a b", "row 2 of the dataset has no id"),
    ] {
        let error = joined(rows, predictions).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
