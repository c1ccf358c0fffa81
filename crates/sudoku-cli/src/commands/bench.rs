//! `sudoku bench`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use sudoku_core::Backend;
use sudoku_core::solver::Variant;
use sudoku_program::output::Inputs;
use sudoku_program::report::{self, Answer};

use crate::answers::print;
use crate::bench::lists::{self, Source};
use crate::bench::solvers::{Entrant, Peers, Truth, check_program, program_case};
use crate::bench::{Comparison, Timing, table};

/// Check and time your own solver beside ours
///
/// Your solver is called a peer, and ours are called variants. Each counts solutions up to two, on
/// one thread. Each list of puzzles gets a table, with ratios to the default variant. A peer that
/// answers wrongly, fails or hangs ends the run with status 2. A race checks a peer on the puzzles
/// that it is timed on, and --check on all.
#[derive(Args, Debug)]
#[command(after_help = format!("The seeded lists are {}.", names(Source::seeded())))]
pub struct Bench {
    /// The lists to use, by name [default: all]
    #[arg(value_name = "LIST")]
    lists: Vec<String>,

    #[command(flatten)]
    peers: Peers,

    /// Use this file of puzzles, or folder of such files, instead of the seeded lists
    #[arg(long, value_name = "PATH")]
    corpus: Vec<PathBuf>,

    /// Time nothing, and check the peers on every puzzle of the lists
    #[arg(long, requires = "peer", conflicts_with_all = ["print", "repeats", "clock"])]
    check: bool,

    /// Time nothing, and print the puzzles of the lists, one a line
    #[arg(long, conflicts_with_all = ["peer", "timeout", "repeats", "clock"])]
    print: bool,

    #[command(flatten)]
    timing: Timing,
}

impl Bench {
    pub fn run(self) -> Result<Answer> {
        let variants = Vec::from_iter(Variant::ALL.iter().map(|variant| variant.name()));
        self.peers.check_names(&variants)?;
        let sources = self.sources()?;
        Inputs::new(sources.iter().filter_map(Source::file)).check_stdout()?;
        if !self.print && !self.check {
            print(format!("{}\n", self.timing.conditions()).as_bytes())?;
        }
        for source in sources {
            let done = if self.print {
                print(&lists::text(&source.load(self.timing)?.puzzles))
            } else if self.check {
                self.check(&source)
            } else {
                self.race(&source)
            };
            done.with_context(|| format!("list {}", source.name))?;
        }
        Ok(Answer::Fine)
    }

    fn sources(&self) -> Result<Vec<Source>> {
        let mut sources = Source::all(&self.corpus)?;
        for name in &self.lists {
            let is_known = sources.iter().any(|source| source.name == *name);
            ensure!(
                is_known,
                "there is no list {name}, only {}; a file goes after --corpus",
                names(sources)
            );
        }
        sources.retain(|source| self.lists.is_empty() || self.lists.contains(&source.name));
        Ok(sources)
    }

    fn check(&self, source: &Source) -> Result<()> {
        let list = source.load_whole(self.timing)?;
        let truth = Truth::of(&list);
        for peer in self.peers.iter(None) {
            let verdict = check_program(&peer, &truth, self.timing)?;
            let line = report::printable(&format!("list {}: {verdict}", source.name));
            print(format!("{line}\n").as_bytes())?;
        }
        Ok(())
    }

    fn race(&self, source: &Source) -> Result<()> {
        let list = source.load(self.timing)?;
        let truth = Truth::of(&list);
        let mut comparison = Comparison::new(&source.name, "puzzles");
        // Peers are checked first, so that a wrong one is told at once.
        for peer in self.peers.iter(None) {
            comparison = comparison.case(program_case(peer, &truth, self.timing)?);
        }
        for &variant in Variant::ALL {
            let entrant = Entrant::ours(variant.name(), variant, Backend::best());
            let case = entrant.batch_case(&truth, self.timing)?;
            comparison = match variant == Variant::default() {
                true => comparison.baseline(case),
                false => comparison.case(case),
            };
        }
        let mut rows = comparison.measure("solvers", self.timing)?;
        rows.sort_by(|a, b| b.per_second.total_cmp(&a.per_second));
        for row in &mut rows {
            row.comparison = report::printable(&row.comparison);
            row.case = report::printable(&row.case);
        }
        print(format!("\n{}\n", table::render(&rows, &[])).as_bytes())
    }
}

fn names(sources: impl IntoIterator<Item = Source>) -> String {
    Vec::from_iter(sources.into_iter().map(|source| source.name)).join(", ")
}
