//! A comparison, which is set up only if it is selected, and what it is set up with.

use std::fs;
use std::hint::black_box;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use sudoku_cli::bench::lists::{List, Source};
use sudoku_cli::bench::solvers::Entrant;
use sudoku_cli::bench::{Case, Clock, Row, compare};
use tempfile::TempDir;

use crate::options::Options;
use crate::process::Process;

/// One run of the benchmarks.
pub struct Bench {
    pub options: Options,
    pub entrants: Vec<Entrant>,
    /// Those of `--corpus` or, without it, the seeded ones.
    pub lists: Vec<Source>,
    /// The folder of the programs to time.
    pub programs: PathBuf,
    pub scratch: TempDir,
}

impl Bench {
    /// `full`, or `quick` under `--quick`.
    pub fn size<T>(&self, full: T, quick: T) -> T {
        self.options.timing.size(full, quick)
    }

    /// A path on disk, in a folder that is emptied after each comparison.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// `sudoku-bulk` with the words of `arguments`, quietly.
    pub fn bulk(&self, arguments: &str) -> Process {
        let program = Process::new(self.programs.join("sudoku-bulk"));
        program.words(arguments).words("--quiet")
    }

    /// Has `sudoku-bulk` write a dataset to the scratch folder, and gives its path.
    pub fn dataset(&self, arguments: &str) -> Result<PathBuf> {
        let file = self.scratch("a.csv");
        self.bulk(arguments).arg("-o").arg(&file).output()?;
        Ok(file)
    }

    pub fn sudoku(&self, arguments: &str) -> Process {
        Process::new(self.programs.join("sudoku")).words(arguments)
    }

    /// The `--corpus` list of this name if there is one, else the seeded one.
    pub fn list(&self, name: &str) -> Result<List> {
        let seeded = Vec::from_iter(Source::seeded());
        let source = self.lists.iter().chain(&seeded).find(|it| it.name == name);
        let source = source.with_context(|| format!("no list {name}"))?;
        source.load(self.options.timing)
    }
}

/// Cases that count the same kind of item.
pub struct Comparison {
    name: String,
    unit: &'static str,
    set_up: Box<dyn FnOnce(&Bench) -> Cases>,
    clock: Option<Clock>,
    repeats: Option<NonZeroUsize>,
}

pub type Cases = Result<Vec<Case>>;

impl Comparison {
    /// `unit` is a plural, such as "grids".
    pub fn new(
        name: &str,
        unit: &'static str,
        set_up: impl FnOnce(&Bench) -> Cases + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            unit,
            set_up: Box::new(set_up),
            clock: None,
            repeats: None,
        }
    }

    /// Ignores `--clock cpu`, where waiting for a disk or sharing work among threads is the point.
    pub fn wall_clock(mut self) -> Self {
        self.clock = Some(Clock::Wall);
        self
    }

    /// Fixes the number of repeats, for cases that are very long or very short.
    pub fn repeats(mut self, repeats: usize) -> Self {
        self.repeats = NonZeroUsize::new(repeats);
        self
    }

    /// Times the cases that the filters select, beside the baseline.
    pub fn run(self, group: &str, bench: &Bench) -> Result<Vec<Row>> {
        let (name, options, mut rows) = (&*self.name, &bench.options, Vec::new());
        if !options.selects(&[group, name]) {
            return Ok(rows);
        }
        eprintln!("   Measuring {group}/{name}");
        let mut cases = (self.set_up)(bench)?;
        cases.retain(|case| case.is_baseline || options.selects(&[group, name, &case.row.case]));
        if cases.iter().any(|case| !case.is_baseline) {
            let mut timing = options.timing;
            timing.clock = self.clock.unwrap_or(timing.clock);
            timing.repeats = self.repeats.or(timing.repeats);
            rows = compare(name, self.unit, cases, timing)?;
        }
        rows.iter_mut().for_each(|row| row.group = group.to_owned());
        fs::remove_dir_all(&bench.scratch)?;
        fs::create_dir(&bench.scratch)?;
        Ok(rows)
    }
}

/// A case that calls `work` on each item of a list.
pub fn over<T: 'static, R>(
    name: &str,
    items: Vec<T>,
    mut work: impl FnMut(&T) -> R + 'static,
) -> Case {
    Case::function(name, items.len(), move || {
        items.iter().for_each(|item| drop(black_box(work(item))));
    })
}
