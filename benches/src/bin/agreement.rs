//! `cargo xtask agreement`: our ratings beside published ones.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use encoding_rs_io::DecodeReaderBytesBuilder;
use sudoku_core::rating::Rating;
use sudoku_core::{Puzzle, Transform};

/// Rates randomly transformed puzzles, and compares the ratings with published ones.
///
/// The exit status is 1 if a list falls short of --min-exact or --min-near.
#[derive(Parser)]
#[command(bin_name = "cargo xtask agreement")]
struct Options {
    /// Lists whose lines hold a puzzle of 81 characters and then its rating
    #[arg(value_name = "FILE", required = true)]
    lists: Vec<PathBuf>,

    /// Seed of the transforms
    #[arg(long, default_value_t = 1)]
    seed: u64,

    /// The share of ratings that must be equal
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0)]
    min_exact: f64,

    /// The share of ratings that must be within 0.2
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0)]
    min_near: f64,
}

const HEADER: &str = "\
| published | puzzles |  exact | within 0.2 | ours, where it differs |
|----------:|--------:|-------:|-----------:|---|";

/// A published rating, and ours.
type Pair = (Rating, Rating);

fn main() -> ExitCode {
    run(&Options::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run(options: &Options) -> Result<ExitCode> {
    let (mut out, mut status) = (io::stdout().lock(), ExitCode::SUCCESS);
    for path in &options.lists {
        let name = path.display().to_string();
        let pairs = rate_list(path, options.seed).context(name.clone())?;
        writeln!(out, "## {name}\n\n{HEADER}")?;
        for row in pairs.chunk_by(|a, b| a.0 == b.0) {
            let runs = row.chunk_by(Pair::eq).filter(|run| run[0].0 != run[0].1);
            let others = Vec::from_iter(runs.map(|run| format!("{} × {}", run.len(), run[0].1)));
            let (published, others) = (row[0].0, others.join(", "));
            writeln!(out, "| {published:>9} | {} | {others} |", cells(row))?;
        }
        writeln!(out, "|       all | {} | |\n", cells(&pairs))?;
        if percent(&pairs, 0) < options.min_exact || percent(&pairs, 2) < options.min_near {
            eprintln!("{name} falls short of --min-exact or --min-near");
            status = ExitCode::from(1);
        }
    }
    Ok(status)
}

/// The pairs of a list, in order.
fn rate_list(path: &Path, seed: u64) -> Result<Vec<Pair>> {
    let (file, mut pairs) = (File::open(path)?, Vec::new());
    let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    for (number, line) in (1..).zip(BufReader::new(text).split(b'\n')) {
        let transform = Transform::from_seed(seed, number);
        let pair = rate_line(&String::from_utf8_lossy(&line?), &transform);
        pairs.extend(pair.with_context(|| format!("line {number}"))?);
    }
    ensure!(!pairs.is_empty(), "the list has no puzzles");
    pairs.sort();
    Ok(pairs)
}

/// None for a line that is empty or a comment.
fn rate_line(line: &str, transform: &Transform) -> Result<Option<Pair>> {
    let content = line.split('#').next().unwrap_or_default();
    let fields = content.split(|c: char| c.is_whitespace() || ",;".contains(c));
    let fields: Vec<&str> = fields.filter(|field| !field.is_empty()).collect();
    match fields[..] {
        [] => Ok(None),
        [puzzle, rating] => {
            let puzzle = transform.apply(&puzzle.parse::<Puzzle>()?);
            Ok(Some((rating.parse()?, puzzle.rate()?.rating)))
        }
        _ => bail!("expected a puzzle and a rating, and nothing else"),
    }
}

/// How many of the pairs are at most so many tenths apart.
fn percent(pairs: &[Pair], tenths: u8) -> f64 {
    let gap = |(theirs, ours): &Pair| Some(theirs.tenths()?.abs_diff(ours.tenths()?));
    let near = pairs.iter().filter_map(gap).filter(|&gap| gap <= tenths);
    100.0 * near.count() as f64 / pairs.len() as f64
}

fn cells(pairs: &[Pair]) -> String {
    let (exact, near) = (percent(pairs, 0), percent(pairs, 2));
    format!("{:>7} | {exact:>5.1}% | {near:>9.1}%", pairs.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_means_two_tenths() {
        let pairs = [(71, 71), (71, 73), (71, 68), (119, 90)];
        let pairs = pairs.map(|(a, b)| (Rating::from_tenths(a), Rating::from_tenths(b)));
        assert_eq!(cells(&pairs), "      4 |  25.0% |      50.0%");
    }
}
