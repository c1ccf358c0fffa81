//! Canonical forms, and the splits and transforms that stand on them.

use anyhow::{Result, ensure};
use sudoku::Sudoku;
use sudoku_core::{Grid, Method, Puzzle, Stream};

use super::rival::{self, CRATE};
use crate::comparison::{Bench, Cases, Comparison, over};

pub fn all(_: &Bench) -> Result<Vec<Comparison>> {
    let empty = over("Puzzle::canonical", vec![Puzzle::EMPTY], Puzzle::canonical);
    Ok(vec![
        Comparison::new("grid forms", "grids", grid_forms),
        Comparison::new("puzzle forms", "puzzles", puzzle_forms),
        Comparison::new("the empty board's form", "puzzles", |_| Ok(vec![empty])),
        Comparison::new("grids to files", "rows", datasets),
    ])
}

fn grid_forms(bench: &Bench) -> Cases {
    let mut grids = vec![Grid::first(); bench.size(50_000, 10_000)];
    Stream::new(Method::Uniform, 42).fill(0, &mut grids)?;
    let few = Vec::from_iter(grids[..500].iter().map(|&it| rival::board(&it.into())));
    for (grid, board) in grids.iter().zip(&few) {
        let (ours, theirs) = (grid.canonical(), board.canonicalized());
        let theirs = theirs.map(|(form, ties)| (form.to_bytes(), ties as u64));
        ensure!(
            theirs == Some((*ours.form.digits(), ours.automorphisms)),
            "the sudoku crate gives {grid} another form"
        );
    }
    Ok(vec![
        over(CRATE, few, Sudoku::canonicalized).baseline(),
        over("Grid::canonical", grids.clone(), Grid::canonical).at_least(20.0),
        over("Grid::class_hash", grids, Grid::class_hash),
    ])
}

fn puzzle_forms(bench: &Bench) -> Cases {
    let puzzles = bench.list("typical")?.puzzles;
    Ok(vec![
        rival::solving("sudoku crate, solving", &puzzles),
        over("Puzzle::canonical", puzzles, Puzzle::canonical).at_least(1.0),
    ])
}

fn datasets(bench: &Bench) -> Cases {
    let (rows, folder) = (bench.size(1_000_000, 100_000), bench.scratch("out"));
    let case = |name, options: String, output| {
        let make = bench.bulk(&format!("grids --seed 42 --threads 1 {options}"));
        make.writing(&folder, output).case(name, rows)
    };
    let [train, rest, tenth] = [rows / 20 * 18, rows / 20, rows / 10];
    let splits = format!("--split train={train},val={rest},test={rest}");
    Ok(vec![
        case("plain", format!("-n {rows}"), "a.csv").baseline(),
        case("--split 90:5:5", splits, "a"),
        case("--augment 9", format!("-n {tenth} --augment 9"), "a.csv"),
    ])
}
