//! `sudoku-bulk score`, on answers that are right and on answers that aren't.

use std::fs;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::comparison::{Bench, Cases, Comparison};

pub fn all(_: &Bench) -> Result<Vec<Comparison>> {
    Ok(vec![Comparison::new("answers", "rows", answers)])
}

fn answers(bench: &Bench) -> Cases {
    let rows = bench.size(1_000_000, 100_000);
    let make = bench.bulk(&format!("puzzles -n {} --augment 9 --seed 42", rows / 10));
    let table = (make.words("--columns id,puzzle,solution --no-header")).output()?;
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

    let case = |name, data, answers, solved| {
        let score = bench
            .bulk("score --json --threads 1")
            .arg(data)
            .arg(answers);
        let report: Value = score.output()?.parse()?;
        let is_right = report["solved"] == solved && report["malformed"] == 0;
        ensure!(is_right, "{name} got a wrong score: {report}");
        Ok(score.case(name, rows).memory_under(32 << 20))
    };
    Ok(vec![
        case("right boards, in order", &data, &right, rows)?.seconds_under(1e-6),
        case("wrong boards, by id", &data, &wrong, 0)?.seconds_under(1e-6),
        case("wrong boards, no stored solutions", &bare, &wrong, 0)?,
        case("replies with a tag", &data, &replies, rows)?,
    ])
}
