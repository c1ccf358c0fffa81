//! Every solver against the `sudoku` crate, on one thread, searching on to a second solution.

use std::path::Path;

use anyhow::Result;
use sudoku_cli::bench::launch::Ended;
use sudoku_cli::bench::meter::Meter;
use sudoku_cli::bench::solvers::{Entrant, Program, Truth, program_case};
use sudoku_core::solver::Variant;
use sudoku_core::{Backend, Puzzle};

use super::Group;
use crate::harness::{Bench, Case, Comparison, Process};
use crate::lists::{self, List};

pub const GROUP: Group = Group {
    name: "solvers",
    about: "counting up to two solutions in batches, one thread",
    run: batches,
};

pub const LATENCY: Group = Group {
    name: "latency",
    about: "counting up to two solutions, one puzzle a call",
    run: one_at_a_time,
};

/// The name of the baseline.
pub const CRATE: &str = "sudoku crate";
/// The name of our own program's case.
pub const PROGRAM: &str = "sudoku count";

/// Ratios to the crate that `sudoku count` aims for with AVX-512, by the name of the list.
const AVX512_TARGETS: [(&str, f64); 6] = [
    ("typical", 5.0),
    ("17-clue", 5.0),
    ("top1465", 3.5),
    ("hard", 3.0),
    ("hardest-11plus", 3.0),
    ("multiple", 3.0),
];

fn batches(bench: &mut Bench) -> Result<()> {
    for source in lists::sources(bench)? {
        if !bench.wants(&source.name) {
            continue;
        }
        let (list, name) = (lists::load(bench, &source)?, source.name);
        let (truth, mut comparison) = against_crate(&name, &list);
        let (timing, wants) = (bench.options.timing, |case: &str| {
            bench.wants_case(&name, case)
        });
        for (entrant, should_match) in variants().iter().filter(|it| wants(&it.0.name)) {
            let case = entrant.batch_case(&truth, timing)?;
            comparison = comparison.case(match should_match {
                true => case.at_least(1.0),
                false => case,
            });
        }
        for entrant in bench.entrants.iter().filter(|it| wants(&it.name)) {
            comparison = comparison.case(entrant.batch_case(&truth, timing)?);
        }
        if wants(PROGRAM) {
            let case = program_case(Count, &truth, timing)?;
            comparison = comparison.case(with_program_target(case, &name));
        }
        for peer in bench
            .options
            .peers
            .iter(Some(Meter))
            .filter(|it| wants(it.name()))
        {
            comparison = comparison.case(program_case(peer, &truth, timing)?);
        }
        bench.run(comparison)?;
    }
    Ok(())
}

/// The crate gives the right answers, as it shares no code with any other solver that is timed. It
/// is the baseline too, for which its puzzles are already parsed and it prints nothing.
fn against_crate<'a>(name: &str, list: &'a List) -> (Truth<'a>, Comparison<'a>) {
    let count = |puzzle: &Puzzle| lists::to_peer(puzzle).solutions_count_up_to(2) as u64;
    let parsed = lists::for_peer(&list.puzzles);
    let baseline = Case::function(CRATE, parsed.len() as u64, move || {
        parsed.iter().filter(|it| it.is_uniquely_solvable()).count()
    });
    let comparison = Comparison::new(name, "puzzles").baseline(baseline);
    (Truth::by(list, count), comparison)
}

struct Count;

impl Program for Count {
    fn name(&self) -> &str {
        PROGRAM
    }

    fn run(&self, file: &Path, output: Option<u64>) -> Result<Ended> {
        let count = Process::sudoku("count --limit 2 --threads 1 --");
        count.arg(file).execute(output)
    }
}

fn with_program_target<'a>(case: Case<'a>, list: &str) -> Case<'a> {
    let listed = AVX512_TARGETS.iter().find(|(name, _)| *name == list);
    match (listed, Backend::best().name()) {
        (Some(&(_, ratio)), "avx512") => case.at_least(ratio),
        (Some(&(_, ratio)), _) => case
            .at_least(1.0)
            .note(format!("{ratio}× is the target with AVX-512")),
        (None, _) => case.at_least(1.0),
    }
}

/// Our solvers, and whether each should match the crate. The fast ones, which use vectors, enter
/// once for each back end.
fn variants() -> Vec<(Entrant, bool)> {
    let mut entrants = Vec::new();
    for &variant in Variant::ALL {
        if variant.can_give_up() {
            entrants.push((
                Entrant::ours(variant.name(), variant, Backend::best()),
                false,
            ));
            continue;
        }
        for backend in Backend::available() {
            let name = format!("{variant} {}", backend.name());
            let is_wide = backend.name().starts_with("avx");
            entrants.push((Entrant::ours(&name, variant, backend), is_wide));
        }
    }
    entrants
}

fn one_at_a_time(bench: &mut Bench) -> Result<()> {
    for name in ["easy", "typical"] {
        if !bench.wants(name) {
            continue;
        }
        let mut list = lists::named(bench, name)?;
        list.puzzles.truncate(10_000);
        let (truth, mut comparison) = against_crate(name, &list);
        for &variant in Variant::ALL.iter().filter(|variant| !variant.can_give_up()) {
            let entrant = Entrant::ours(variant.name(), variant, Backend::best());
            comparison = comparison.case(entrant.single_case(&truth)?);
        }
        bench.run(comparison)?;
    }
    Ok(())
}
