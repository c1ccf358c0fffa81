//! Files that are whole.

use super::*;

#[test]
fn lines() {
    let groups = rows_of(PUZZLE, "");
    check(&[
        ("", ""),
        ("$P\r$Z\r\n  $P \n\n$S", "P P P S"),
        ("```text\n// note\n$P # easy, 7.2\n#$S\n```\n", "P"),
        ("My puzzles\n==========\n$P\nHard ones\n$P\n", "P P"),
        ("1\n$P\n2\n$P\n3\n$P\n", "P P P"),
        ("1. $P\n2) $P\n#3 $P\nNo. 4: $P\n", "P P P P"),
        ("$P:1:$S\n$P:0\n$P:1:$S\n", "P+S P P+S"),
        ("$S $P\n7,$P\n$P,$S\n", "P+S P P+S"),
        ("\"$P\",\n'$Z\n=\"$Z\"\n", "P P P"),
        ("1234567890123456789012345678901234567a9b $P\n", "P"),
        (&groups.join(" "), "P"),
        (&groups.join("/"), "P"),
        (&groups.join("|"), "P"),
        (&rows_of(PUZZLE, " ").join(" "), "P"),
        (&PUZZLE.replace('6', "６"), "P"),
    ]);
    for blank in ["_", "-", "*", "x", "X", "?", "·"] {
        check(&[(&PUZZLE.replace('.', blank), "P")]);
        check(&[(&rows_of(&PUZZLE.replace('.', blank), " ").join("\n"), "P")]);
    }
}

#[test]
fn tables() {
    check(&[
        ("id,grid\n", ""),
        ("grid\n", ""),
        ("grid\n$S\ngrid\n$S\n", "S S"),
        ("id,solution\n0,$S\n", "S"),
        ("puzzle,sol\n$P,$S\n", "P+S"),
        ("puzzle,minlex\n$P,$S\n", "P"),
        ("cells,puzzle_cells\n$S,$P\n", "P+S"),
        ("id,canonical,grid\n0,$Z,$S\n", "S"),
        ("grid,puzzle\n$S,$P\n", "P+S"),
        ("puzzle,board\n17,$P\n", "P"),
        ("Lösung;Rätsel\n$S;$P\n", "P+S"),
        ("solved_grid,start\n$S,$P\n", "P+S"),
        ("solution puzzle\n$S $P\n", "P+S"),
        (
            "sep=;\nSudoku;;\n;;\n ID ; \"Quizzes\" ;Solutions\n1; $Z ;$S\n;;\n",
            "P+S",
        ),
        (
            "note, puzzle\n\"a, \"\"b\"\"\nc\", $P\n#2,$P\n[x],$P\n# $P\n",
            "P P P",
        ),
        ("n, note, puzzle\n1, \"a, b\", $P\n", "P"),
        ("puzzle,solution\n$P,\n$P\n$P,$S,\n", "P P P+S"),
        (
            "id,grid\n0,$S\n\u{feff}id,grid\n1,$S\npuzzle,id\n$P,2\n",
            "S S P",
        ),
        ("| id | Puzzle |\n|---:|:---|\n| 1 | $P |\n", "P"),
        ("Sudoku, easy\n$P\n", "P"),
        ("puzzle,solution\n#$P,$S\n$P,$S\n", "P+S"),
        (
            &format!("id,puzzle\n1,\"{}\"\n", rows_of(PUZZLE, " ").join("\n")),
            "P",
        ),
    ]);
}

#[test]
fn a_cell_to_a_column() {
    let cells = |board: &str| rows_of(board, ",").join(",");
    let names = |stem: &str| {
        let names: Vec<String> = sudoku_core::Cell::all()
            .map(|cell| format!("{stem}{cell}"))
            .collect();
        names.join(",")
    };
    let numbers: Vec<String> = (0..81).map(|number| number.to_string()).collect();
    let (puzzle, solution) = (cells(PUZZLE), cells(SOLUTION));
    check(&[
        (
            &format!("id,{}\n0,{solution}\nid,{0}\n1,{solution}\n", names("")),
            "S S",
        ),
        (
            &format!("{},id\n{},0\n", names(""), puzzle.replace('.', "")),
            "P",
        ),
        (
            &format!(
                "{},{}\n{solution},{puzzle}\n",
                names("solution_"),
                names("")
            ),
            "P+S",
        ),
        (
            &format!(",{}\n0,{}\n", numbers.join(","), puzzle.replace('.', "0.0")),
            "P",
        ),
        (
            &format!(
                "{puzzle}\n{}\n{puzzle},{solution}\n",
                puzzle.replace('.', "")
            ),
            "P P P+S",
        ),
        (&format!("9,{solution}\n10,{solution}\n"), "S S"),
        (
            &format!("id,{}\n0,{}\n", names(""), &solution[2..]),
            "<2: …80 cells…>",
        ),
        (
            &format!("id,{}\n0,1{solution}\n", names("")),
            "<2: column \"r1c1\": \"18\" is not a cell>",
        ),
    ]);
}

#[test]
fn blocks() {
    let rows = rows_of(PUZZLE, "");
    let bands = |rule: &str| {
        rows.chunks(3)
            .map(|band| band.join("\n"))
            .collect::<Vec<_>>()
            .join(rule)
    };
    let plain = rows.join("\n");
    let sheet = rows_of(PUZZLE, ",").join("\n").replace('.', "");
    let numpy = rows_of(&expand("$Z"), " ").join("]\n [");
    let markdown = rows_of(PUZZLE, " | ").join(" |\n| ").replace('.', " ");
    check(&[
        (&format!("{plain}\n{plain}\n\n{plain}"), "P P P"),
        (
            &format!("[Puzzle]\nNo. 12345\n{plain}\n2026-12-25\n{plain}\n\n{plain}"),
            "P P P",
        ),
        (&format!("Puzzle, easy\n{plain}\n$P\n{plain}"), "P P P"),
        (&format!("{0}\n\n{0}", bands("\n\n")), "P P"),
        (
            &format!("123456789\n---------\n{}", rows.join("\n---------\n")),
            "P",
        ),
        (&rows_of(PUZZLE, " | ").join("\n").replace('.', " "), "P"),
        (&format!("17\n{plain}\n18.\n{plain}"), "P P"),
        (&bands("\n---------\n"), "P"),
        (&bands("\n- - - + - - - + - - -\n").replace('.', "-"), "P"),
        (
            &format!("[[{}.]]", rows_of(&expand("$Z"), ". ").join(".]\n [")),
            "P",
        ),
        (&rows_of(&expand("$Z"), ".000e+00 ").join("\n"), "P"),
        (&bands("\n---+---+---\n").replace('.', "-"), "P"),
        (&bands("\n- - - - - - - - - - -\n"), "P"),
        (
            &format!(
                ".---.---.---.\n{}\n'---'---'---'",
                bands("\n:---+---+---:\n")
            ),
            "P",
        ),
        (&format!("{0}\n\n{0}", rows.join("\n\n")), "P P"),
        (
            &format!("{}\n\n{plain}", plain.replacen('\n', "\n \n", 1)),
            "P P",
        ),
        (
            &format!("{sheet}\n,,,,,,,,\n{sheet}\n,,,,,,,,\n,,,,,,,,\n{sheet}\n,,,,,,,,\n"),
            "P P P",
        ),
        (&format!("Easy,,,,,,,,\n,,,,,,,,\n{sheet}\n{sheet}"), "P P"),
        (&format!("[[{numpy}]]"), "P"),
        (
            &format!("|A|B|C|D|E|F|G|H|I|\n{}|\n| {markdown} |", "|---".repeat(9)),
            "P",
        ),
    ]);
}

#[test]
fn an_empty_row_counts_where_the_board_writes_its_blanks_that_way() {
    for empty_row in [0, 4, 8] {
        let mut board = PUZZLE.to_owned();
        board.replace_range(empty_row * 9..empty_row * 9 + 9, ".........");
        let dashes = rows_of(&board, "").join("\n").replace('.', "-");
        let sheet = rows_of(&board, ",").join("\n").replace('.', "");
        for text in [
            format!("{dashes}\n{dashes}"),
            format!("{sheet}\n,,,,,,,,\n{sheet}"),
        ] {
            let found = read(&text, &Options::default())
                .into_iter()
                .map(|item| item.unwrap().puzzle.to_puzzle().to_string());
            assert_eq!(found.collect::<Vec<_>>(), [board.as_str(); 2], "{text}");
        }
    }
}

#[test]
fn json() {
    let zeros = rows_of(&expand("$Z"), ", ");
    let nested = format!("[[{}]]", zeros.join("],\n["));
    let strings = format!("[\"{}\"]", rows_of(PUZZLE, "").join("\",\""));
    check(&[
        ("[]", ""),
        ("[\"$P\", \"$Z\"] [\"$S\"]", "P P S"),
        (&nested, "P"),
        (
            &format!(
                "// boards\n[{nested}, {}, {strings}]",
                nested.replace('0', "null")
            ),
            "P P P",
        ),
        (&format!("[{}]", zeros.join(", ")), "P"),
        (&format!("[{}]", zeros.join("]\n[")), "P"),
        (&format!("board = [\n[{}],\n]", zeros.join("],\n[")), "P"),
        (
            "{\"Solution\": $S, \"id\": 1, \"Puzzle\": \"$P\"}\n\n{\"grid\": \"$S\"}",
            "P+S S",
        ),
        (
            "{\"puzzle\": \"$P\", \"solution\": null, \"steps\": [{\"grid\": \"$S\"}, {}]}",
            "P",
        ),
        (
            "{\"about\": {\"input\": \"a.txt\"}, \"puzzles\": [\"$P\"], \"solutions\": [\"$S\"]}",
            "P+S",
        ),
        (
            "{\"new\": {\"grids\": [{\"value\": \"$P\", \"solution\": \"$S\"}], \"count\": 1}}",
            "P+S",
        ),
        (
            "{\"id\": {\"0\": 5, \"1\": 6}, \"puzzle\": {\"0\": \"$P\", \"1\": \"$P\"}}",
            "P P",
        ),
        (
            "{\"easy\": [\"$P\"], \"tags\": [\"a\"], \"hard\": [\"$P\"]}",
            "P P",
        ),
    ]);
}
