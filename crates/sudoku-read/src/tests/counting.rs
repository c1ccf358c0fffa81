//! Rows in are rows out plus errors, in every format, and no solution is taken for a puzzle.

use super::properties::Dice;
use super::typed::{npy, npz, open, strings};
use super::*;

/// A file for each format. A row without a puzzle has the text `junk`, or the number `number`.
fn files(has_puzzle: &[bool], junk: &str, number: f32, tag: &str) -> Vec<Vec<u8>> {
    let texts = Vec::from_iter(
        has_puzzle
            .iter()
            .map(|&has| if has { PUZZLE } else { junk }),
    );
    let rows = |write: &dyn Fn(&str) -> String, between: &str| {
        Vec::from_iter(texts.iter().map(|text| write(text))).join(between)
    };
    let json = |text: &str| {
        if text.is_empty() {
            "null".into()
        } else {
            format!("{text:?}")
        }
    };
    let object = |text: &str| {
        format!(
            r#"{{"tag":"{tag}","puzzle":{},"solution":"$S"}}"#,
            json(text)
        )
    };
    let chat = |text: &str| {
        format!(
            r#"{{"messages":[{{"role":"user","content":"Solve {text} now"}},{{"role":"assistant","content":"$S"}}]}}"#
        )
    };
    let cell = |has: bool, byte: u8| {
        if has {
            byte.saturating_sub(b'0').into()
        } else {
            number
        }
    };
    let cells =
        (has_puzzle.iter()).flat_map(|&has| PUZZLE.bytes().map(move |byte| cell(has, byte)));
    let count = texts.len();
    let floats = npy(
        "<f4",
        &format!("({count}, 81)"),
        &Vec::from_iter(cells.flat_map(f32::to_le_bytes)),
    );
    let (tags, solutions) = (strings(&vec![tag; count]), strings(&vec![SOLUTION; count]));
    let texts_of = [
        format!(
            "tag,puzzle,solution\n{}",
            rows(&|text| format!("{tag},{text},$S"), "\n")
        ),
        format!(
            "prompt\tcompletion\n{}",
            rows(&|text| format!("Solve {text} now\t$S"), "\n")
        ),
        rows(&object, "\n"),
        rows(&chat, "\n"),
        format!("[{}]", rows(&object, ",")),
        format!("[{}]", rows(&json, ",")),
        format!(
            r#"{{"puzzle":[{}],"solution":[{}]}}"#,
            rows(&json, ","),
            rows(&|_| json("$S"), ",")
        ),
    ];
    let mut files = Vec::from_iter(texts_of.map(|text| expand(&text).into_bytes()));
    files.push(strings(&texts));
    files.push(npz(&[
        ("tag", tags),
        ("x", floats.clone()),
        ("y", solutions),
    ]));
    files.push(floats);
    #[cfg(feature = "parquet")]
    files.push(parquet(&[
        ("tag", vec![tag; count]),
        ("puzzle", texts.clone()),
        ("solution", vec![SOLUTION; count]),
    ]));
    files
}

#[cfg(feature = "parquet")]
fn parquet(columns: &[(&str, Vec<&str>)]) -> Vec<u8> {
    parquet_in_groups(columns, &[columns[0].1.len()])
}

/// Columns of text, in which an empty one is a null, in row groups of these lengths.
#[cfg(feature = "parquet")]
pub(super) fn parquet_in_groups(columns: &[(&str, Vec<&str>)], groups: &[usize]) -> Vec<u8> {
    use parquet::data_type::{ByteArray, ByteArrayType};
    use parquet::file::writer::SerializedFileWriter;

    let declare = |(name, _): &(&str, _)| format!("optional binary {name} (UTF8);");
    let schema = format!(
        "message m {{ {} }}",
        String::from_iter(columns.iter().map(declare))
    );
    let schema = parquet::schema::parser::parse_message_type(&schema).unwrap();
    let mut file =
        SerializedFileWriter::new(Vec::new(), schema.into(), Default::default()).unwrap();
    let mut start = 0;
    for length in groups {
        let mut group = file.next_row_group().unwrap();
        for (_, texts) in columns {
            let texts = &texts[start..][..*length];
            let given = texts.iter().filter(|text| !text.is_empty());
            let values = Vec::from_iter(given.map(|&text| ByteArray::from(text)));
            let levels = Vec::from_iter(texts.iter().map(|text| i16::from(!text.is_empty())));
            let mut column = group.next_column().unwrap().unwrap();
            (column
                .typed::<ByteArrayType>()
                .write_batch(&values, Some(&levels), None))
            .unwrap();
            column.close().unwrap();
        }
        group.close().unwrap();
        start += length;
    }
    file.into_inner().unwrap()
}

#[test]
fn every_row_is_its_puzzle_or_an_error() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let mut has_puzzle = Vec::from_iter((0..1 + dice.below(12)).map(|_| dice.below(2) == 0));
        has_puzzle.insert(dice.below(has_puzzle.len() + 1), true);
        let junk = dice.pick(&["", "NaN", "# note", "// note", "oops", &PUZZLE[2..]]);
        let number = dice.pick(&[f32::NAN, 255.0, 0.5, -2.0, f32::INFINITY]);
        let tag = dice.pick(&["a", "#a", "// b", ""]);
        for (format, file) in files(&has_puzzle, junk, number, tag).iter().enumerate() {
            let detail = dice.pick(&[Detail::Puzzle, Detail::Solution, Detail::Source]);
            let items = open(file, &options(detail, None)).unwrap();
            let found = items.map(|item| Some(item.ok()?.puzzle.to_puzzle().to_string()));
            let expected = has_puzzle.iter().map(|has| has.then(|| PUZZLE.to_owned()));
            let (found, expected) = (Vec::from_iter(found), Vec::from_iter(expected));
            assert_eq!(found, expected, "seed {seed}, format {format}, {junk:?}");
        }
    }
}

#[cfg(feature = "parquet")]
#[test]
fn a_fat_parquet_value_is_refused_only_if_it_is_needed() {
    let fat = "a".repeat(9 << 20);
    let file = parquet(&[("note", vec![&fat, ""]), ("puzzle", vec![PUZZLE; 2])]);
    let found = |detail| outline(open(&file, &options(detail, None)).unwrap());
    assert_eq!(found(Detail::Solution), "P P");
    assert!(found(Detail::Source).contains("longer than the limit"));
}
