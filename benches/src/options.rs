//! The command line.

use std::path::PathBuf;

use clap::Parser;
use sudoku_cli::bench::{Timing, solvers::Peers};

use crate::groups;

/// Measures speed and memory, and prints them beside their targets.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench", after_help = groups::listing())]
pub struct Options {
    /// Run only these groups, or only those of their comparisons and cases whose names contain
    /// TEXT, as in `solvers/hard` or `solvers/hard/lanes`
    #[arg(value_name = "GROUP[/TEXT[/TEXT]]", value_parser = parse_filter)]
    filters: Vec<String>,

    #[command(flatten)]
    pub timing: Timing,

    /// Time the solvers on this list of puzzles, or folder of lists, instead of the seeded ones
    #[arg(long, value_name = "PATH")]
    pub corpus: Vec<PathBuf>,

    #[command(flatten)]
    pub peers: Peers,

    /// Save a chart of the solvers' results
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,

    /// Save the results as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,

    /// Show the change from results saved with --csv
    #[arg(long, value_name = "FILE")]
    pub compare: Option<PathBuf>,

    /// Time the programs in this folder [default: those of the working tree, once they are built]
    #[arg(long, value_name = "DIR")]
    pub programs: Option<PathBuf>,

    /// Write temporary datasets under this folder [default: beside the built programs]
    #[arg(long, value_name = "DIR")]
    pub scratch: Option<PathBuf>,
}

fn parse_filter(filter: &str) -> Result<String, String> {
    let group = filter.split('/').next();
    match groups::ALL.iter().any(|known| Some(known.0) == group) {
        true => Ok(filter.to_owned()),
        false => Err(format!("no such group\n\n{}", groups::listing())),
    }
}

impl Options {
    /// Whether any filter lets through the names of a group and, if given, a comparison and a case.
    pub fn selects(&self, names: &[&str]) -> bool {
        let lets_through = |filter: &String| {
            let mut pairs = names.iter().zip(filter.splitn(3, '/'));
            pairs.next().is_some_and(|(name, group)| *name == group)
                && pairs.all(|(name, text)| name.contains(text))
        };
        self.filters.is_empty() || self.filters.iter().any(lets_through)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filters_narrow_by_group_comparison_and_case() {
        let options = Options::parse_from(["bench", "core", "grids/memory/100M"]);
        assert!(options.selects(&["core", "filler", "first"]));
        assert!(options.selects(&["grids"]));
        assert!(options.selects(&["grids", "peak memory", "100M rows"]));
        assert!(!options.selects(&["grids", "peak memory", "10M rows"]));
        assert!(!options.selects(&["grids", "cold start"]));
    }

    #[test]
    fn an_unknown_group_is_refused() {
        assert!(Options::try_parse_from(["bench", "grid"]).is_err());
    }
}
