//! `sudoku bench`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use sudoku_core::Backend;
use sudoku_core::solver::Variant;
use sudoku_program::output::{Inputs, Output};
use sudoku_program::report::{self, Answer};

use crate::bench::lists::{self, List, Source};
use crate::bench::solvers::{Entrant, Peers, Truth, check_program, program_case};
use crate::bench::{Case, Timing, compare, table};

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
        let inputs = Inputs::new(sources.iter().filter_map(|it| it.file.as_deref()));
        let mut out = Output::create(None, false, &inputs)?;
        if !self.print && !self.check {
            writeln!(out, "{}", self.timing.conditions())?;
        }
        for source in sources {
            let done = self.use_list(&source, &mut out);
            done.with_context(|| format!("list {}", source.name))?;
        }
        out.finish().map(|()| Answer::Fine)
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

    fn use_list(&self, source: &Source, out: &mut Output) -> Result<()> {
        let (name, timing) = (&source.name, self.timing);
        let list = match &source.file {
            Some(path) if self.check => List::read(path)?,
            _ => source.load(timing)?,
        };
        if self.print {
            out.write_all(&lists::text(&list.puzzles))?;
        } else if self.check {
            let truth = Truth::of(list);
            for peer in self.peers.iter() {
                let verdict = format!("list {name}: {}", check_program(&peer, &truth, timing)?);
                writeln!(out, "{}", report::printable(&verdict))?;
            }
        } else {
            let mut rows = compare(name, "puzzles", self.cases(&Truth::of(list))?, timing)?;
            rows.sort_by(|a, b| b.per_second.total_cmp(&a.per_second));
            writeln!(out, "\n{}", table::render(&rows, &[]))?;
        }
        Ok(())
    }

    /// Peers are checked first, so that a wrong one is told at once.
    fn cases(&self, truth: &Truth) -> Result<Vec<Case>> {
        let peers = (self.peers.iter()).map(|peer| program_case(peer, truth, self.timing));
        let ours = Variant::ALL.iter().map(|&variant| {
            let entrant = Entrant::ours(variant.name(), variant, Backend::best());
            let mut case = entrant.case(truth, self.timing)?;
            case.is_baseline = variant == Variant::default();
            Ok(case)
        });
        peers.chain(ours).collect()
    }
}

fn names(sources: impl IntoIterator<Item = Source>) -> String {
    Vec::from_iter(sources.into_iter().map(|source| source.name)).join(", ")
}
