//! The audit as a function of records.

use std::io::Cursor;

use anyhow::{Result, bail};
use sudoku_core::Grid;
use sudoku_judge::audit::{Fault, Report, Settings, audit};
use sudoku_read::inputs::Input;
use sudoku_read::{Options, Reader};

/// Audits two inputs, which hold one grid twice and once.
fn run(progress: impl FnMut(u64) -> Result<()>) -> Result<Report> {
    let text = Cursor::new(format!("{}\n", Grid::first()));
    let record = Reader::new("", text, &Options::default())?
        .next()
        .unwrap()?;
    let inputs = [("train", 2), ("test", 1)].map(|(name, rows)| {
        Ok(Input {
            name: name.to_owned(),
            records: vec![record.clone(); rows].into_iter().map(Ok).fuse(),
            part_of: None,
            run: None,
        })
    });
    let (ratings, threads) = (false, 2);
    audit(
        inputs,
        &Settings {
            ratings,
            threads,
            ..Settings::default()
        },
        progress,
    )
}

#[test]
fn records_in_memory_show_repeats_and_leaks() {
    let report = run(|_| Ok(())).unwrap();
    assert_eq!(report.files[0].faults[&Fault::Repeats].count, 1);
    assert_eq!(report.leaks[0].files, ["train", "test"]);
}

#[test]
fn progress_can_stop_the_run() {
    let error = run(|rows| bail!("stopped after {rows}")).unwrap_err();
    assert_eq!(error.to_string(), "stopped after 2");
}
