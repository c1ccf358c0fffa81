//! Each output format of `sudoku-bulk`, as a whole process.

use anyhow::Result;
use sudoku_cli::bench::table::MB;

use crate::comparison::{Bench, Cases, Comparison};

const FORMATS: &str =
    "csv txt jsonl csv.gz txt.gz jsonl.gz csv.zst txt.zst jsonl.zst parquet npy npz";

pub fn all(_: &Bench) -> Result<Vec<Comparison>> {
    let grids = Comparison::new("grids to a file on two threads", "rows", grids);
    let puzzles = Comparison::new("puzzles to a file on two threads", "rows", puzzles);
    Ok(vec![
        grids.wall_clock().repeats(2),
        puzzles.wall_clock().repeats(1),
        Comparison::new("verify", "rows", verify),
    ])
}

fn grids(bench: &Bench) -> Cases {
    let (rows, folder) = (bench.size(2_000_000, 10_000), bench.scratch("out"));
    let case = |format| {
        let make = bench.bulk(&format!("grids -n {rows} --seed 42 --threads 2"));
        let mut case = make
            .writing(&folder, &format!("a.{format}"))
            .case(format, rows);
        case.is_baseline = format == "csv";
        case.memory_under(64 * MB)
    };
    Ok(FORMATS.split(' ').map(case).collect())
}

/// Rows that come slowly and still go into large row groups need the most memory.
fn puzzles(bench: &Bench) -> Cases {
    let (rows, folder) = (bench.size(200_000, 10_000), bench.scratch("out"));
    let case = |name, options| {
        let make = bench.bulk(&format!(
            "puzzles -n {rows} --seed 42 --threads 2 {options}"
        ));
        let case = make.writing(&folder, "a").case(name, rows);
        case.memory_under(100 * MB)
    };
    Ok(vec![
        case("csv", "").baseline(),
        case("parquet", "--format parquet"),
        case("--layout hrm", "--layout hrm"),
    ])
}

fn verify(bench: &Bench) -> Cases {
    let rows = bench.size(2_000_000, 100_000);
    let file = bench.dataset(&format!("grids -n {rows} --seed 42"))?;
    let verify = bench.bulk("verify").arg(&file);
    Ok(vec![verify.case("one CSV file", rows)])
}
