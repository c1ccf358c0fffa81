//! Which rows `grids` writes.

use std::collections::HashSet;

use sudoku_core::{Grid, Method, Stream};

use crate::sandbox::{Sandbox, stderr};

#[test]
fn the_csv_crate_reads_back_the_stream() {
    for method in [Method::Uniform, Method::Shuffle] {
        let args = format!("grids -n 600 --seed 42 --method {method} --columns id,grid,rank,cells");
        let text = Sandbox::new().stdout(&args);
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let header = reader.headers().unwrap().clone();
        let names = [0, 1, 2, 3, 4, 83].map(|field| &header[field]);
        assert_eq!(names, ["id", "grid", "rank", "r1c1", "r1c2", "r9c9"]);

        let mut distinct = HashSet::new();
        for (id, record) in (0..).zip(reader.records()) {
            let record = record.unwrap();
            let grid: Grid = record[1].parse().unwrap();
            assert_eq!(record[0], id.to_string());
            assert_eq!(grid, Stream::new(method, 42).get(id).unwrap());
            assert_eq!(record[2], grid.rank().to_string());
            assert_eq!(record.iter().skip(3).collect::<String>(), record[1]);
            distinct.insert(*grid.digits());
        }
        assert_eq!(distinct.len(), 600);
    }
}

#[test]
fn bytes_depend_on_neither_threads_nor_shards_nor_a_larger_count() {
    let sandbox = Sandbox::new();
    let whole = sandbox.stdout("grids -n 30k --seed 7 --threads 1");
    assert!(whole.starts_with("id,grid\n0,"));
    assert!(whole == sandbox.stdout("grids -n 30_000 --seed 7 --threads 5"));
    assert!(whole.starts_with(&sandbox.stdout("grids -n 777 --seed 7")));
    assert!(whole.ends_with(&sandbox.stdout("grids -n 10 --start 29990 --seed 7 --no-header")));

    let mut joined = "id,grid\n".to_owned();
    for shard in 1..=7 {
        let text = sandbox.stdout(&format!("grids -n 30k --seed 7 --shard {shard}/7"));
        joined += text.strip_prefix("id,grid\n").unwrap();
    }
    assert!(joined == whole);
}

#[test]
fn a_drawn_seed_is_reported_even_when_quiet() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("grids -n 3 --quiet");
    let message = stderr(&first);
    let seed = message.strip_prefix("seed: ").unwrap();
    let again = sandbox.stdout(&format!("grids -n 3 --seed {seed}"));
    assert_eq!(again.as_bytes(), first.stdout);
    assert_ne!(again, sandbox.stdout("grids -n 3"));
}

#[test]
fn a_shard_without_a_seed_gets_a_warning() {
    let sandbox = Sandbox::new();
    for (args, warns) in [
        ("--shard 1/2", true),
        ("--shard 1/2 -o a.csv", true),
        ("--shard 1/2 --seed 1", false),
    ] {
        let output = sandbox.run(&format!("grids -n 4 --quiet {args}"));
        assert!(output.status.success());
        assert_eq!(stderr(&output).contains("other shards"), warns, "{args}");
    }
}

#[test]
fn logs_get_one_plain_line() {
    let sandbox = Sandbox::new();
    let log = stderr(&sandbox.run("grids -n 2k --seed 1"));
    assert!(log.starts_with("wrote 2,000 rows to standard output in "));
    assert_eq!(log.matches(char::is_control).collect::<Vec<_>>(), ["\n"]);
    assert_eq!(stderr(&sandbox.run("grids -n 2k --seed 1 --quiet")), "");
}

#[test]
fn the_first_and_last_rows_are_in_reach() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.stdout("grids -n 0 --seed 1"), "id,grid\n");
    for method in [Method::Uniform, Method::Shuffle] {
        let last = method.rows() - 1;
        let args = format!("grids --seed 1 --method {method} --start {last} --no-header");
        let grid = Stream::new(method, 1).get(last).unwrap();
        let row = sandbox.stdout(&format!("{args} -n 1"));
        assert_eq!(row, format!("{last},{grid}\n"));
        sandbox.refuses(&format!("{args} -n 2"), "rows");
    }
}

#[test]
fn impossible_requests_are_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        ("-n 17G --method shuffle", "16,930,529,280 rows"),
        ("-n 9 --shard 5/4", "1/4 to 4/4"),
        ("-n -9", "whole number"),
        ("-n 9 --threads 100000", "1 to 1024"),
        ("-n 9 --columns id,gird", "no column \"gird\""),
        ("-n 9 --columns id,id", "twice"),
        ("-n 9 --method magic", "uniform"),
    ] {
        sandbox.refuses(&format!("grids {args} -o out.csv"), cause);
    }
    assert!(sandbox.files().is_empty());
}
