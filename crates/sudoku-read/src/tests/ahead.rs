//! Threads that read ahead find what one reader does, whatever interrupts them.

use std::fmt::Debug;
use std::path::Path;

use super::*;
use crate::PredictionReader;
use crate::parcel::{Item, Parcels};

const ROWS: usize = 16_000;
const ODD_ROW: usize = 7000;

/// A header, the usual row with `$N` for its number, and what stands once among those.
const FILES: &[[&str; 3]] = &[
    ["", "$P\n", "# a remark\n\n123\n"],
    [
        "id,puzzle,solution,prediction\r\n",
        "$N,$P,$S,x\r\n",
        "id,solution,puzzle,prediction\r\n",
    ],
    [
        "id,puzzle,prediction\n",
        "$N,$P,\"a \"\"$N\"\"\"\n",
        "0,$P,\"two\nlines\"\r1,\"\n",
    ],
    ["id,puzzle,prediction\n", "$N,$P,\"$N\n1,$S,x\n\"\n", ""],
    [
        "",
        "{\"id\":$N,\"puzzle\":\"$P\",\"prediction\":\"$S\"}\n",
        "{\"id\":\n[\n{\"puzzle\":\"$S\"}\n]\n",
    ],
];

/// All items, and how many came in parcels.
fn drained<T: Item>(
    mut all: impl Parcels<T>,
    threads: usize,
) -> (Vec<Result<T, ReadError>>, usize) {
    all.read_ahead(threads, None);
    let (mut items, mut ahead) = (Vec::new(), 0);
    loop {
        let some = all
            .parcel()
            .map_or(Vec::new(), |it| it.take(700).into_vec());
        ahead += some.len();
        items.extend(some.into_iter().map(Ok));
        match all.next() {
            Some(item) => items.push(item),
            None => return (items, ahead),
        }
    }
}

fn parcelled<T: Item + Debug + PartialEq, All: Parcels<T>>(open: impl Fn() -> All) -> usize {
    let ((plain, none), (items, ahead)) = (drained(open(), 1), drained(open(), 3));
    assert_eq!((items.len(), none), (plain.len(), 0));
    assert_eq!(items.iter().zip(&plain).find(|(a, b)| a != b), None);
    ahead
}

fn batches(path: &Path, threads: usize) -> Vec<Result<(u64, Vec<u8>), ReadError>> {
    let reader = Reader::open(path, &Options::default()).unwrap();
    let (mut reader, mut all) = (reader.for_batches_on(threads), Vec::new());
    for max in [1500, 4096, 3].into_iter().cycle() {
        match reader.read_batch(max) {
            Ok(batch) if batch.lines.is_empty() => break,
            Ok(crate::Batch { puzzles, lines }) => {
                assert!(lines.len() <= max);
                all.extend(lines.into_iter().zip(puzzles.iter().map(Vec::from)).map(Ok));
            }
            Err(error) => all.push(Err(error)),
        }
    }
    all
}

#[test]
fn records_batches_and_predictions_are_the_same_on_threads() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for [header, usual, odd] in FILES.iter().map(|it| it.map(expand)) {
        let mut rows = Vec::from_iter((0..ROWS).map(|row| usual.replace("$N", &row.to_string())));
        rows.insert(ODD_ROW, odd);
        std::fs::write(&file, header + &rows.concat()).unwrap();
        let (path, options) = (file.path(), options(Detail::Solution, None));
        let records = parcelled(|| Reader::open(path, &options).unwrap());
        let answers = parcelled(|| PredictionReader::open(path, None, Size::Nine).unwrap());
        let least = if usual.lines().count() == 1 {
            ROWS / 4
        } else {
            0
        };
        assert!(
            records.min(answers) >= least,
            "{usual}: {records}, {answers}"
        );
        assert!(batches(path, 3) == batches(path, 1), "{usual}");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_is_read_to_its_own_end() {
    let folder = tempfile::tempdir().unwrap();
    let [path, new] = ["a", "b"].map(|name| folder.path().join(name));
    let text = |later: &str| expand("$P\n") + &expand(later).repeat(ROWS);
    std::fs::write(&path, text("$P\n")).unwrap();
    std::fs::write(&new, text("$S\n")).unwrap();
    let open = || Reader::open(&path, &Options::default()).unwrap();
    let (expected, reader) = (drained(open(), 1).0, open());
    std::fs::rename(&new, &path).unwrap();
    assert!(drained(reader, 3).0 == expected);
}

#[cfg(feature = "parquet")]
#[test]
fn small_row_groups_are_read_many_at_once() {
    let groups = [[0, 3, 40].repeat(60), vec![9000, 0, 5]].concat();
    let ids = Vec::from_iter((0..groups.iter().sum()).map(|id: usize| id.to_string()));
    let columns = [
        ("id", ids.iter().map(String::as_str).collect()),
        ("puzzle", vec![PUZZLE; ids.len()]),
        ("prediction", vec![SOLUTION; ids.len()]),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, counting::parquet_in_groups(&columns, &groups)).unwrap();
    let open = || PredictionReader::open(file.path(), None, Size::Nine).unwrap();
    let found = drained(open(), 1)
        .0
        .into_iter()
        .map(|it| it.unwrap().id.unwrap());
    assert!(found.eq(ids.iter().cloned()));
    assert!(parcelled(open) > 9000);

    let mut reader = open();
    reader.read_ahead(3, None);
    reader.nth(1100);
    assert!(reader.parcel().unwrap().items().len() > 40);
}

#[cfg(feature = "parquet")]
#[test]
fn threads_hold_little_of_a_long_value_that_parquet_stores_once() {
    let (reply, rows) = ("a".repeat(2000), 6000);
    let columns = [("prediction", vec![&*reply; rows])];
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, counting::parquet_in_groups(&columns, &[rows])).unwrap();
    let open = || PredictionReader::open(file.path(), None, Size::Nine).unwrap();
    parcelled(open);

    let mut reader = open();
    reader.read_ahead(3, None);
    reader.nth(1023);
    let parcels = std::iter::from_fn(|| Some(reader.parcel()?.take(rows).items().len()));
    let held = parcels.sum::<usize>() * reply.len();
    assert!(
        (1..=crate::decode::fork::MOST_HELD).contains(&held),
        "{held}"
    );
}
