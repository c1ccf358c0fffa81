//! `sudoku bench`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::{Value, json};
use sudoku_core::Backend;
use sudoku_core::solver::Variant;
use sudoku_program::output::{Inputs, Output};
use sudoku_program::report::{self, Answer};

use crate::bench::lists::{self, List, Source};
use crate::bench::solvers::{Entrant, Peers, Truth, check_program, program_cases, verdict};
use crate::bench::{Coverage, Row, Timing, compare, table};

/// Check and time your own solver beside ours
///
/// Your solver is called a peer, and ours are called variants. Each counts solutions up to two, on
/// one thread. Each list of puzzles gets a table, with ratios to the default variant. A peer that
/// answers wrongly, fails or hangs ends the run with status 2. A race times peers and variants on
/// the same puzzles, as many as the slowest peer answers in a second or so. --check tries them all.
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

    /// Print one JSON report at the end, in place of the tables or verdicts
    #[arg(long, conflicts_with = "print")]
    json: bool,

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
        if !self.print && !self.check && !self.json {
            writeln!(out, "{}", self.timing.conditions())?;
        }
        let mut lists = Vec::new();
        for source in sources {
            let found = self.use_list(&source);
            let (text, json) = found.with_context(|| format!("list {}", source.name))?;
            match self.json {
                true => lists.push(json),
                false => out.write_all(&text)?,
            }
        }
        if self.json {
            let conditions = (!self.check).then(|| self.timing.json());
            let version = env!("CARGO_PKG_VERSION");
            let report = json!({"version": version, "conditions": conditions, "lists": lists});
            writeln!(out, "{report:#}")?;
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

    /// What there is to say of a list, to people and in the report.
    fn use_list(&self, source: &Source) -> Result<(Vec<u8>, Value)> {
        let (name, timing) = (&source.name, self.timing);
        let list = match &source.file {
            Some(path) if self.check => List::read(path)?,
            _ => source.load(timing)?,
        };
        if self.print {
            return Ok((lists::text(&list.puzzles), Value::Null));
        }
        let (listed, mut truth) = (list.puzzles.len(), Truth::of(list));
        let (mut text, mut solvers) = (Vec::new(), Vec::new());
        if self.check {
            for peer in self.peers.iter() {
                let coverage = check_program(&peer, &truth, timing)?;
                let verdict = format!("list {name}: {}", verdict(&peer, coverage, &truth));
                writeln!(text, "{}", report::printable(&verdict))?;
                solvers.push(self.describe(&peer.name, coverage, None));
            }
        } else {
            let rows = self.race(name, &mut truth)?;
            writeln!(text, "\n{}", table::render(&rows, &[]))?;
            solvers
                .extend((rows.iter()).map(|row| self.describe(&row.case, row.coverage, Some(row))));
        }
        let used = truth.puzzles().len();
        let json = json!({"name": name, "listed": listed, "puzzles": used, "solvers": solvers});
        Ok((text, json))
    }

    /// The fastest first. Peers are checked first, so that a wrong one is told at once.
    fn race(&self, name: &str, truth: &mut Truth) -> Result<Vec<Row>> {
        let mut cases = program_cases(self.peers.iter().collect(), truth, self.timing)?;
        for &variant in Variant::ALL {
            let entrant = Entrant::ours(variant.name(), variant, Backend::best());
            let mut case = entrant.case(truth, self.timing)?;
            case.is_baseline = variant == Variant::default();
            cases.push(case);
        }
        let mut rows = compare(name, "puzzles", cases, self.timing)?;
        rows.sort_by(|a, b| b.per_second.total_cmp(&a.per_second));
        Ok(rows)
    }

    /// A solver in the report. It has a row if it was timed.
    fn describe(&self, name: &str, coverage: Coverage, row: Option<&Row>) -> Value {
        json!({
            "name": name,
            "peer": self.peers.iter().any(|peer| peer.name == name),
            "puzzles": coverage.puzzles,
            "gave_up": coverage.gave_up,
            "stops_at_first_solution": coverage.stops_at_first_solution,
            "per_second": row.map(|row| row.per_second),
            "ratio": row.and_then(|row| row.ratio),
            "guesses": row.and_then(|row| row.guesses),
        })
    }
}

fn names(sources: impl IntoIterator<Item = Source>) -> String {
    Vec::from_iter(sources.into_iter().map(|source| source.name)).join(", ")
}
