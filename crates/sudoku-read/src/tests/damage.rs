//! Damage is reported with its line and cause, and the records after it keep their places.

use super::*;

#[test]
fn lines() {
    let zeros = expand("$Z");
    check(&[
        (
            &format!("{}\n$P", &PUZZLE[1..]),
            "<1: the board has 80 cells, not 81> P",
        ),
        ("$P\n$P1\n$P", "P <2: the board has 82 cells, not 81> P"),
        (
            "$P\nnone\n#N/A\nhello\n12\n$P",
            "P <2: …> <3: …> <4: \"hello\" is not a board> <5: …> P",
        ),
        (
            "Title\n$P\nNaN\n...6..9...4..72 ED=7.2\n$P",
            "P <3: …> <4: …> P",
        ),
        (
            &PUZZLE.replacen('6', "b", 1),
            "<1: 'b' is neither a digit nor a blank mark>",
        ),
        (&format!("{} 7.2", &PUZZLE[3..]), "<1: …78 cells…>"),
        (&format!("$P\n{}.0", &zeros[2..]), "P <2: …into a number…>"),
        ("#DIV/0!,0,0,6,0,0,9,0,0", "<1: …is not a cell>"),
        ("0,NaN\n1,$P", "<1: …> P"),
        ("Title\na,$P\nb,oops\nc,$P", "P <3: …> P"),
        ("6.009E+77\n", "<1: …into a number…>"),
        (
            &format!("{},$S\n$Z,$S", &zeros[3..]),
            "<1: …leading zeros…> P+S",
        ),
        (
            ",$S\n$P,$S\n$S\n",
            "<1: the puzzle is missing…> P+S <3: the puzzle is missing…>",
        ),
        (&"1.A.".repeat(64), "<1: …give --size…>"),
        ("1..4.4....2.2..3", "<1: …give --size…>"),
        (
            "Dear diary\n",
            "<1: \"Dear diary\" is not a board, and none follows it>",
        ),
        ("12345\n", "<1: …not a board…>"),
        ("ELF9\0\0\0\n$P", "<1: this is not text…>"),
        (
            "$P\n\u{1b}[2Jgotcha",
            "P <2: \"\\u{1b}[2Jgotcha\" is not a board>",
        ),
    ]);
}

#[test]
fn tables() {
    check(&[
        (
            "puzzle,solution\n,$S\n$P,$S\n",
            "<2: column \"puzzle\": the board is missing> P+S",
        ),
        (
            "id,puzzle\n0,NaN\n1,$P\n2\n3,puzzle\nTotal,2\n",
            "<2: …\"NaN\"…> P <4: …missing> <5: …> <6: …>",
        ),
        (
            "source,puzzle\nsudoku,$P\nsudoku,oops\nsudoku,$P\n",
            "P <3: …\"oops\"…> P",
        ),
        ("id,puzzle\n0\n1,$P\n", "<2: …missing> P"),
        ("id;grid\n0;8,27652E+80\n", "<2: …into a number…>"),
        (
            "puzzle,solution\n$P,$S\n$S\n",
            "P+S <3: the row has 1 field, but the header has 2>",
        ),
        (
            "id,puzzle\n0,1,$P\n",
            "<2: the row has 3 fields, but the header has 2>",
        ),
        (
            "puzzle,solution\n$P,12\n",
            "<2: column \"solution\": …2 cells…>",
        ),
        (
            "note,puzzle\n\"a,$P\n\"b\",$P\n",
            "<2: a quote is opened and not closed> P",
        ),
        (
            "puzzle,note\n$P,\"a\n$P,b\n$P,\"c",
            "<2: a quote…> P <4: a quote…>",
        ),
        ("id,puzzle\n\"a\nb\",$P\n#N/A,#N/A\n", "P <4: …>"),
    ]);
}

#[test]
fn damage_to_a_solution_matters_only_to_those_who_want_it() {
    let items = read(expand("puzzle,solution\n$P,8.2E+80\n"), &Options::default());
    assert_eq!(
        items[0].as_ref().unwrap().puzzle.to_puzzle().to_string(),
        PUZZLE
    );
}

#[test]
fn blocks() {
    let rows = rows_of(PUZZLE, "");
    let (whole, eight, six) = (rows.join("\n"), rows[..8].join("\n"), rows[..6].join("\n"));
    let sheet = rows_of(PUZZLE, ",").join("\n").replace('.', "");
    let after_first = |board: &str| board.split_once('\n').unwrap().1.to_owned();
    check(&[
        (&format!("{eight}\n\n{whole}"), "<1: …ends after 8 rows…> P"),
        (
            &format!("{six}\n\n{whole}\n\n{whole}"),
            "<1: …ends after 6 rows…> P P",
        ),
        (
            &format!("Grid 1\n{eight}\nGrid 2\n{whole}"),
            "<2: …8 rows…> P",
        ),
        (&format!("#A\n{eight}\n#B\n{whole}"), "<2: …8 rows…> P"),
        (&format!("{eight}\n$P"), "<1: …8 rows…> P"),
        (&format!("{whole}\n{}", rows[0]), "P <10: …after 1 row…>"),
        (
            &format!("{eight}\n..856.7.\n{whole}"),
            "<9: the line has 8 cells…> P",
        ),
        (
            &format!("{eight}\n8560709\n{whole}"),
            "<9: the line has 7 cells…> P",
        ),
        (
            &format!("{}\n{whole}", whole.replacen('6', "G", 1)),
            "<1: 'G' is neither…> P",
        ),
        (
            "1 2 3 4 5 6\n4 5 6 1 2 3\n",
            "<1: the row has 6 cells, not 9; for 6×6 boards, give --size 6>",
        ),
        (
            &format!("{sheet}\n,,,,,,,,\n{}\n{sheet}", after_first(&sheet)),
            "P <11: …may be a gap…>",
        ),
    ]);
}

#[test]
fn json() {
    let rows = rows_of(&expand("$Z"), ",");
    let nested = |rows: &[String]| format!("[[{}]]", rows.join("],["));
    let (whole, eight) = (nested(&rows), nested(&rows[1..]));
    let record = "{\"puzzle\": \"$P\", \"solution\": \"$S\"}";
    check(&[
        (
            &format!("[{whole},\n{eight},\n{whole}]"),
            "P <2: …8 rows…> P",
        ),
        (&whole.replacen("0,", "", 1), "<1: row 1 has 8 cells…>"),
        (&whole.replacen('6', "16", 1), "<1: …82 cells…>"),
        (
            "[[1,0,0,4],[0,4,0,0],[0,0,2,0],[2,0,0,3]]",
            "<1: …give --size…>",
        ),
        (
            "[null,\n\"$P\",\n\"oops\",\n{}]",
            "<1: …> P <3: …> <4: no column holds…>",
        ),
        (
            &format!("[{{\"puzzle\": 6.0e77}},\n{record}]"),
            "<1: column \"puzzle\": …number…> P+S",
        ),
        (
            &format!("[{{\"puzzle\": \"\"}},\n{record}]"),
            "<1: column \"puzzle\": …missing> P+S",
        ),
        (
            &format!("{record}\n{{\"solution\": \"$S\"}}"),
            "P+S <2: the puzzle is missing…>",
        ),
        (
            "{\"puzzle\": null, \"solution\": \"$S\"}",
            "<1: column \"puzzle\": the board is missing>",
        ),
        (
            &format!("{{\"puzzle\": \"12\n{record}\n{{\"id\": 1,\n{record}"),
            "<1: …malformed…> P+S <3: …> P+S",
        ),
        (
            &format!("{{\"id\": oops}}\n$P\n{record}"),
            "<1: …malformed…> P P+S",
        ),
        (
            &format!("[{record},\n{record}\n{record}]"),
            "P+S P+S <3: …malformed…>",
        ),
        (&format!("[{record},\n"), "P+S <2: …end of file>"),
    ]);
}
