//! `cargo xtask agreement`: our ratings beside published ones.

use std::collections::BTreeMap;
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

/// Pairs of a published rating and ours, with how often each occurs.
type Tally = BTreeMap<(Rating, Rating), usize>;

fn main() -> ExitCode {
    run(&Options::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run(options: &Options) -> Result<ExitCode> {
    let (mut out, mut status) = (io::stdout().lock(), ExitCode::SUCCESS);
    for path in &options.lists {
        let tally = rate_list(path, options.seed).with_context(|| path.display().to_string())?;
        writeln!(out, "## {}\n", path.display())?;
        writeln!(
            out,
            "| published | puzzles |  exact | within 0.2 | ours, where it differs |"
        )?;
        writeln!(out, "|----------:|--------:|-------:|-----------:|---|")?;
        let pairs: Vec<_> = tally.into_iter().collect();
        for row in pairs.chunk_by(|a, b| a.0.0 == b.0.0) {
            let others = row.iter().filter(|((theirs, ours), _)| theirs != ours);
            let others: Vec<String> = others
                .map(|((_, ours), n)| format!("{n} × {ours}"))
                .collect();
            writeln!(
                out,
                "| {:>9} | {} | {} |",
                row[0].0.0,
                Agreement::of(row),
                others.join(", ")
            )?;
        }
        let all = Agreement::of(&pairs);
        writeln!(out, "| {:>9} | {all} | |\n", "all")?;
        if all.exact < options.min_exact || all.near < options.min_near {
            eprintln!(
                "{} falls short of --min-exact or --min-near",
                path.display()
            );
            status = ExitCode::from(1);
        }
    }
    Ok(status)
}

fn rate_list(path: &Path, seed: u64) -> Result<Tally> {
    let text = DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(File::open(path)?);
    let mut tally = Tally::new();
    for (number, line) in (1..).zip(BufReader::new(text).split(b'\n')) {
        let line = String::from_utf8_lossy(&line?).into_owned();
        let transform = Transform::from_seed(seed, number);
        if let Some(pair) =
            rate_line(&line, &transform).with_context(|| format!("line {number}"))?
        {
            *tally.entry(pair).or_default() += 1;
        }
    }
    ensure!(!tally.is_empty(), "the list has no puzzles");
    Ok(tally)
}

/// The published rating and ours, unless the line is empty or a comment.
fn rate_line(line: &str, transform: &Transform) -> Result<Option<(Rating, Rating)>> {
    let content = line.split('#').next().unwrap_or_default();
    let fields = content.split(|c: char| c.is_whitespace() || ",;".contains(c));
    let fields: Vec<&str> = fields.filter(|field| !field.is_empty()).collect();
    match fields[..] {
        [] => Ok(None),
        [puzzle, rating] => {
            let puzzle = transform.apply(&puzzle.parse::<Puzzle>()?);
            Ok(Some((rating.parse()?, puzzle.rate()?.rating)))
        }
        _ => bail!(
            "expected a puzzle and a rating, but found {} fields",
            fields.len()
        ),
    }
}

struct Agreement {
    puzzles: usize,
    /// Percentages.
    exact: f64,
    near: f64,
}

impl Agreement {
    fn of(pairs: &[((Rating, Rating), usize)]) -> Self {
        let count = |tenths: u8| -> usize {
            let is_within = |(theirs, ours): (Rating, Rating)| {
                let both = theirs.tenths().zip(ours.tenths());
                both.is_some_and(|(theirs, ours)| theirs.abs_diff(ours) <= tenths)
            };
            pairs
                .iter()
                .filter(|(pair, _)| is_within(*pair))
                .map(|(_, n)| n)
                .sum()
        };
        let puzzles = pairs.iter().map(|(_, n)| n).sum();
        let percent = |tenths| 100.0 * count(tenths) as f64 / puzzles as f64;
        Self {
            puzzles,
            exact: percent(0),
            near: percent(2),
        }
    }
}

impl std::fmt::Display for Agreement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{:>7} | {:>5.1}% | {:>9.1}%",
            self.puzzles, self.exact, self.near
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_means_two_tenths() {
        let rating = |text: &str| text.parse::<Rating>().unwrap();
        let pairs = [
            ("7.1", "7.1", 4),
            ("7.1", "7.3", 2),
            ("7.1", "6.8", 1),
            ("11.9", "9.0", 1),
        ];
        let agreement =
            Agreement::of(&pairs.map(|(theirs, ours, n)| ((rating(theirs), rating(ours)), n)));
        assert_eq!(
            (agreement.puzzles, agreement.exact, agreement.near),
            (8, 50.0, 75.0)
        );
    }
}
