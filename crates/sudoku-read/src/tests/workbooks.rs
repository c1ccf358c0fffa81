//! Workbooks, and files that are only told for what they are.

use std::io::{Cursor, Write};

use super::typed::open;
use super::*;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(expand(text).as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn workbook(first: &str, second: &str) -> Vec<u8> {
    let strings = "<sst><si><r><t>puz</t></r><r><t>zle</t></r><rPh><t>x</t></rPh></si>\
                   <si><t/></si><si><t>$P</t></si></sst>";
    let [first, second] =
        [first, second].map(|rows| format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"));
    zipped(&[
        ("xl/workbook.xml", ""),
        ("xl/sharedStrings.xml", strings),
        ("xl/worksheets/sheet1.xml", &first),
        ("xl/worksheets/sheet2.xml", &second),
    ])
}

fn refusal(file: &[u8]) -> String {
    open(file, &Options::default()).err().unwrap().to_string()
}

const TABLE: &str = r#"<row r="1"><c r="A1" t="str"><v>note</v></c><c r="C1" t="s"><v>0</v></c>
    <c t="inlineStr"><is><t>solution</t></is></c></row>
    <row><c r="A2" t="str"><f>1</f><v>"a",&#10;b &amp; c</v></c><c r="C2" t="s"><v>2</v></c>
    <c r="D2" t="str"><v>$S</v></c></row><row r="3"><c r="C3" t="s"><v>2</v></c></row>"#;

#[test]
fn a_workbook_is_the_csv_file_of_its_sheet() {
    let options = Options {
        keep: vec!["note".into()],
        ..options(Detail::Solution, None)
    };
    let csv = expand("note,,puzzle,solution\n\"\"\"a\"\",\nb & c\",,$P,$S\n,,$P,\n");
    let expected = read(csv, &options);
    assert_eq!(expected.iter().flatten().count(), 2);
    let file = workbook(r#"<row r="9"><c r="B9" s="1"/></row>"#, TABLE);
    assert_eq!(Vec::from_iter(open(&file, &options).unwrap()), expected);
}

#[test]
fn the_cells_that_a_sheet_leaves_out_are_blanks() {
    let row = |row: usize| {
        let clues = PUZZLE[9 * row..][..9]
            .chars()
            .zip('A'..)
            .filter(|it| it.0 > '0');
        let cells =
            clues.map(|(digit, column)| format!("<c r=\"{column}{}\"><v>{digit}</v></c>", row + 1));
        format!("<row>{}</row>", String::from_iter(cells))
    };
    let file = workbook(&String::from_iter((0..9).map(row)), "");
    assert_eq!(outline(open(&file, &Options::default()).unwrap()), "P");
}

#[test]
fn a_workbook_in_doubt_or_past_the_limit_is_refused() {
    assert!(refusal(&workbook(TABLE, TABLE)).contains("several sheets"));
    let vast = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    assert!(refusal(&workbook(vast, "")).contains("512 MiB"));
    let unknown = r#"<row><c t="s"><v>3</v></c></row>"#;
    assert!(refusal(&workbook(unknown, "")).contains("missing"));
}

#[test]
fn other_formats_are_named_in_a_file_and_in_a_pipe() {
    for (bytes, name) in [
        (&b"BZh91AY&SY"[..], "bzip2 -dc"),
        (b"\xfd7zXZ\0\0\x04", "xz -dc"),
        (b"\x80\x02\x8a\x0al\xfc\x9cF\xf9 j\xa8P\x19.", "torch.save"),
        (b"\x80\x04\x95\x10\0\0\0", "pickle"),
        (
            &zipped(&[("boards/data.pkl", "."), ("boards/version", "3")]),
            "torch.save",
        ),
    ] {
        let piped = Reader::new("a", Cursor::new(bytes.to_vec()), &Options::default());
        assert!(piped.err().unwrap().to_string().contains(name), "{name}");
        assert!(refusal(bytes).contains(name), "{name}");
    }
}
