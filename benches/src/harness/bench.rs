//! One run of the benchmarks: its options, its scratch folder and its results so far.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use sudoku_cli::bench::solvers::Entrant;
use sudoku_cli::bench::{Clock, Comparison, Row};
use tempfile::TempDir;

use super::saved;
use crate::options::Options;

/// What a group is given to run its comparisons with.
pub struct Bench {
    pub(crate) options: Options,
    pub(crate) entrants: Vec<Entrant>,
    scratch: TempDir,
    saved: Vec<Row>,
    rows: Vec<Row>,
    group: &'static str,
    started: Instant,
}

impl Bench {
    /// `full`, or `quick` under `--quick`.
    pub fn size<T>(&self, full: T, quick: T) -> T {
        self.options.timing.size(full, quick)
    }

    /// Whether the filters select a comparison. Ask before any costly set-up.
    pub fn wants(&self, comparison: &str) -> bool {
        self.options.selects(self.group, Some(comparison), None)
    }

    /// Whether the filters select a case.
    pub fn wants_case(&self, comparison: &str, case: &str) -> bool {
        self.options
            .selects(self.group, Some(comparison), Some(case))
    }

    /// A path in a folder on disk that is removed when the run ends.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// The clock that was asked for.
    pub fn clock(&self) -> Clock {
        self.options.timing.clock
    }

    /// Times the cases that the filters select, and keeps the results for the group's table.
    pub fn run(&mut self, comparison: Comparison) -> Result<()> {
        let name = comparison.name().to_owned();
        if let Some(comparison) = comparison.only(|case| self.wants_case(&name, case)) {
            eprintln!("   Measuring {}/{name}", self.group);
            self.rows
                .extend(comparison.measure(self.group, self.options.timing)?);
        }
        Ok(())
    }

    pub(crate) fn new(options: Options, entrants: Vec<Entrant>) -> Result<Self> {
        let saved = options.compare.as_deref().map(saved::load).transpose()?;
        // Not the system's temporary folder, which is often in memory.
        let parent = match &options.scratch {
            Some(folder) => folder.clone(),
            None => env::current_exe()?.with_file_name(""),
        };
        let scratch = TempDir::with_prefix_in("bench-", &parent)
            .with_context(|| format!("cannot write in {}", parent.display()))?;
        Ok(Self {
            options,
            entrants,
            scratch,
            saved: saved.unwrap_or_default(),
            rows: Vec::new(),
            group: "",
            started: Instant::now(),
        })
    }

    /// Starts a group, unless the filters leave it out.
    pub(crate) fn enter(&mut self, group: &'static str) -> bool {
        self.group = group;
        self.options.selects(group, None, None)
    }

    /// The results of the current group.
    pub(crate) fn group_rows(&self) -> Vec<Row> {
        let in_group = |row: &&Row| row.group == self.group;
        self.rows.iter().filter(in_group).cloned().collect()
    }

    /// Ends a group, saving the results so far in case a later one fails.
    pub(crate) fn leave(&self) -> Result<Vec<Row>> {
        let rows = self.group_rows();
        if let Some(path) = self.options.csv.as_ref().filter(|_| !rows.is_empty()) {
            saved::save(&self.rows, path)?;
        }
        Ok(rows)
    }

    pub(crate) fn saved(&self) -> &[Row] {
        &self.saved
    }

    pub(crate) fn print(&self, text: &str) -> Result<()> {
        Ok(writeln!(io::stdout(), "{text}")?)
    }

    pub(crate) fn finish(self) -> Result<()> {
        ensure!(!self.rows.is_empty(), "the filters select no case");
        let count = |met| self.rows.iter().filter(|row| row.met == Some(met)).count();
        let (met, missed) = (count(true), count(false));
        let seconds = self.started.elapsed().as_secs();
        self.print(&format!(
            "\nTargets: {met} met, {missed} missed. The run took {seconds} s."
        ))
    }
}
