//! `sudoku-bulk score`, on answers that are right and on answers that aren't.

use std::fs;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::Group;
use crate::harness::{Bench, Case, Comparison, Process};

pub const GROUP: Group = Group {
    name: "score",
    about: "sudoku-bulk score, whole process",
    run,
};

const NAME: &str = "answers";
const MEMORY: u64 = 32 << 20;

fn run(bench: &mut Bench) -> Result<()> {
    if !bench.wants(NAME) {
        return Ok(());
    }
    let rows = bench.size(1_000_000, 100_000);
    let make = format!("puzzles -n {} --augment 9 --seed 42 --quiet", rows / 10);
    let table = Process::bulk(&make).words("--columns id,puzzle,solution --no-header");
    let table = table.output()?;
    let write = |name: &str, header: &str, line: fn(&[&str]) -> String| -> Result<_> {
        let lines = (table.lines()).map(|row| line(&Vec::from_iter(row.split(','))) + "\n");
        let path = bench.scratch(name);
        fs::write(&path, header.to_owned() + &lines.collect::<String>())?;
        Ok(path)
    };
    let data = write("data.csv", "id,puzzle,solution\n", |row| row.join(","))?;
    let bare = write("bare.csv", "id,puzzle\n", |row| row[..2].join(","))?;
    let right = write("right.txt", "", |row| row[2].to_owned())?;
    let wrong = write("wrong.csv", "id,prediction\n", |row| {
        format!("{},{}", row[0], row[2].replace('1', "2"))
    })?;
    let replies = write("replies.txt", "", |row| {
        format!("The puzzle is {}. <answer>{}</answer>", row[1], row[2])
    })?;

    let mut comparison = Comparison::new(NAME, "rows");
    for (name, files, solved, is_board) in [
        ("right boards, in order", [&data, &right], rows, true),
        ("wrong boards, by id", [&data, &wrong], 0, true),
        (
            "wrong boards, no stored solutions",
            [&bare, &wrong],
            0,
            false,
        ),
        ("replies with a tag", [&data, &replies], rows, false),
    ] {
        let score = Process::bulk("score --quiet --json --threads 1");
        let score = files.into_iter().fold(score, Process::arg);
        let report: Value = serde_json::from_str(&score.output()?)?;
        ensure!(
            report["solved"] == solved && report["malformed"] == 0,
            "{name} got a wrong score: {report}"
        );
        let case = Case::process(name, rows, score).memory_under(MEMORY);
        comparison = comparison.case(match is_board {
            true => case.time_under(Duration::from_micros(1)),
            false => case,
        });
    }
    bench.run(comparison)?;
    let files = [data, bare, right, wrong, replies];
    Ok(files.into_iter().try_for_each(fs::remove_file)?)
}
