//! Every solver against the `sudoku` crate, on one thread, searching on to a second solution.

use anyhow::{Result, ensure};
use sudoku_cli::bench::lists::controls;
use sudoku_cli::bench::solvers::{Entrant, Peer, Truth, program_cases, whole_list_case};
use sudoku_core::Backend;
use sudoku_core::solver::Variant;

use super::rival;
pub use super::rival::CRATE;
use crate::comparison::{Bench, Cases, Comparison, over};

/// The name of our own program's case.
pub const PROGRAM: &str = "sudoku count";

pub fn batches(bench: &Bench) -> Result<Vec<Comparison>> {
    let of = |list: String| Comparison::new(&list.clone(), "puzzles", move |it| race(it, &list));
    Ok(bench.lists.iter().map(|it| of(it.name.clone())).collect())
}

pub fn latency(_: &Bench) -> Result<Vec<Comparison>> {
    let of = |list| Comparison::new(list, "puzzles", move |bench| one_at_a_time(bench, list));
    Ok(vec![of("easy"), of("typical")])
}

fn race(bench: &Bench, name: &str) -> Cases {
    let (list, options) = (bench.list(name)?, &bench.options);
    // The crate gives the right answers, as it shares no code with any other solver that is timed.
    let mut truth = Truth::by(list, rival::count);
    // Checking a solver takes about as long as timing it.
    let wants = |case: &str| options.selects(&["solvers", name, case]);
    for entrant in bench.entrants.iter().filter(|it| wants(&it.name)) {
        entrant.shorten(&mut truth, options.timing)?;
    }
    let metered = |mut peer: Peer| {
        peer.has_meter = true;
        peer
    };
    let peers = options.peers.iter().filter(|peer| wants(&peer.name));
    let peers = program_cases(peers.map(metered).collect(), &mut truth, options.timing)?;

    let mut cases = vec![rival::solving(CRATE, truth.puzzles())];
    for entrant in variants().iter().chain(&bench.entrants) {
        if wants(&entrant.name) {
            let case = entrant.case(&truth, options.timing)?;
            let is_wide = entrant.name.contains(" avx");
            cases.push(if is_wide { case.at_least(1.0) } else { case });
        }
    }
    // Only other people's solvers shorten a list.
    if wants(PROGRAM) {
        let program = bench.programs.join("sudoku").display().to_string();
        let command = format!(
            "{} count --limit 2 --threads 1 {{}}",
            shlex::try_quote(&program)?
        );
        let ours = metered(Peer::new(PROGRAM, &command));
        cases.push(whole_list_case(ours, &truth, options.timing)?.at_least(program_target(name)));
    }
    cases.extend(peers);
    Ok(cases)
}

/// The ratio to the crate that `sudoku count` aims for.
fn program_target(list: &str) -> f64 {
    match list {
        _ if Backend::best().name() != "avx512" => 1.0,
        "typical" | "17-clue" => 5.0,
        "top1465" => 3.5,
        "hard" | "hardest-11plus" | "multiple" => 3.0,
        _ => 1.0,
    }
}

/// Our solvers. The fast ones, which use vectors, enter once for each back end.
fn variants() -> Vec<Entrant> {
    let mut entrants = Vec::new();
    for &variant in Variant::ALL {
        let on = |it: Backend| Entrant::ours(&format!("{variant} {}", it.name()), variant, it);
        match variant.can_give_up() {
            true => entrants.push(Entrant::ours(variant.name(), variant, Backend::best())),
            false => entrants.extend(Backend::available().into_iter().map(on)),
        }
    }
    entrants
}

fn one_at_a_time(bench: &Bench, list: &str) -> Cases {
    let mut puzzles = bench.list(list)?.puzzles;
    puzzles.truncate(10_000);
    let mut cases = vec![rival::solving(CRATE, &puzzles)];
    for variant in Variant::ALL.iter().filter(|variant| !variant.can_give_up()) {
        let mut solver = variant.solver();
        for puzzle in puzzles.iter().chain(&controls()) {
            let is_right = solver.count(puzzle, 2).answer == Ok(rival::count(puzzle));
            ensure!(is_right, "{variant} is wrong about {puzzle}");
        }
        let name = variant.name();
        cases.push(over(name, puzzles.clone(), move |it| solver.count(it, 2)));
    }
    Ok(cases)
}
