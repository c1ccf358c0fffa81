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
    #[arg(value_name = "GROUP[/TEXT[/TEXT]]", value_parser = Filter::parse)]
    pub filters: Vec<Filter>,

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

    /// Write temporary datasets under this folder [default: beside the built programs]
    #[arg(long, value_name = "DIR")]
    pub scratch: Option<PathBuf>,
}

/// A group, and text that the names of its comparisons and cases must contain.
#[derive(Clone, Debug)]
pub struct Filter {
    group: String,
    comparison: String,
    case: String,
}

impl Filter {
    fn parse(text: &str) -> Result<Self, String> {
        let mut parts = text.splitn(3, '/');
        let mut next = || parts.next().unwrap_or_default().to_owned();
        let filter = Self {
            group: next(),
            comparison: next(),
            case: next(),
        };
        if groups::ALL.iter().any(|group| group.name == filter.group) {
            Ok(filter)
        } else {
            Err(format!("no such group\n\n{}", groups::listing()))
        }
    }
}

impl Options {
    /// Whether any filter lets these names through. `None` stands for some name or other.
    pub fn selects(&self, group: &str, comparison: Option<&str>, case: Option<&str>) -> bool {
        self.filters.is_empty()
            || self.filters.iter().any(|filter| {
                filter.group == group
                    && comparison.is_none_or(|name| name.contains(&filter.comparison))
                    && case.is_none_or(|name| name.contains(&filter.case))
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn filters_narrow_by_group_comparison_and_case() {
        let options = Options::parse_from(["bench", "core", "grids/memory/100M"]);
        assert!(options.selects("core", Some("filler"), Some("first")));
        assert!(options.selects("grids", None, None));
        assert!(options.selects("grids", Some("peak memory"), Some("100M rows")));
        assert!(!options.selects("grids", Some("peak memory"), Some("10M rows")));
        assert!(!options.selects("grids", Some("cold start"), None));
    }

    #[test]
    fn an_unknown_group_is_refused() {
        assert!(Options::try_parse_from(["bench", "grid"]).is_err());
    }
}
