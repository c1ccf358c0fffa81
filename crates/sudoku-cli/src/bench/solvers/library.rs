//! Solvers that are called through sudoku-core's trait.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use sudoku_core::Backend;
use sudoku_core::solver::{Options, Solver, Variant};

use super::truth::Truth;
use crate::bench::case::Case;
use crate::bench::lists::{List, controls};
use crate::bench::timing::Timing;

/// Guesses after which a slow variant gives up on a puzzle.
const WORK_LIMIT: u64 = 5_000_000;
const SLOW_PUZZLES: u32 = 1_000;
const SLOW_GUESSES: u32 = 15_000_000;
const MOMENT: Duration = Duration::from_millis(400);

/// A solver to be timed beside the others.
pub struct Entrant {
    /// The name of its row.
    pub name: String,
    make: Box<dyn Fn() -> Box<dyn Solver>>,
    pace: Pace,
}

/// How much of a list a solver is timed on.
#[derive(Clone, Copy)]
enum Pace {
    /// All of it.
    Fast,
    /// A start of bounded length and guesses. Variants that search alike get the same puzzles,
    /// which matters because a few puzzles take most of their time.
    Slow,
    /// As much as it answers in a moment, to which the list is shortened.
    Unknown,
}

impl Pace {
    /// The most puzzles to try next, with allowances cut to one `shrink`th.
    fn next_batch(self, trial: &Trial, shrink: u32) -> usize {
        let may_go_on = trial.puzzles < (SLOW_PUZZLES / shrink) as usize
            && trial.guesses < u64::from(SLOW_GUESSES / shrink);
        match self {
            Self::Fast => usize::MAX,
            Self::Slow if may_go_on => 1,
            Self::Unknown if trial.spent < MOMENT / shrink => trial.puzzles / 2 + 1,
            _ => 0,
        }
    }
}

/// What checking a solver's answers showed.
#[derive(Debug, Default)]
struct Trial {
    puzzles: usize,
    guesses: u64,
    gave_up: usize,
    spent: Duration,
}

impl Entrant {
    /// Enters the solvers that `make` gives under `name`.
    pub fn new<S: Solver + 'static>(name: &str, make: impl Fn() -> S + 'static) -> Self {
        Self {
            name: name.to_owned(),
            make: Box::new(move || Box::new(make())),
            pace: Pace::Unknown,
        }
    }

    /// Enters one of our variants under `name`.
    pub fn ours(name: &str, variant: Variant, backend: Backend) -> Self {
        let options = Options::new().backend(backend).work_limit(WORK_LIMIT);
        Self {
            name: name.to_owned(),
            make: Box::new(move || variant.solver_with(options)),
            pace: match variant.can_give_up() {
                true => Pace::Slow,
                false => Pace::Fast,
            },
        }
    }

    /// Shortens the list to what someone else's solver answers in a moment.
    pub fn shorten(&self, truth: &mut Truth, timing: Timing) -> Result<()> {
        let trial = check((self.make)().as_mut(), truth, self.pace, timing.shrink());
        truth.shorten(
            trial
                .with_context(|| format!("{} is wrong", self.name))?
                .puzzles,
        );
        Ok(())
    }

    /// Checks the solver's answers, and gives a case that covers exactly the puzzles checked.
    pub fn case(&self, truth: &Truth, timing: Timing) -> Result<Case> {
        let (mut solver, wrong) = ((self.make)(), || format!("{} is wrong", self.name));
        let pace = match self.pace {
            Pace::Unknown => Pace::Fast,
            known => known,
        };
        let trial = check(solver.as_mut(), truth, pace, timing.shrink()).with_context(wrong)?;
        let controls = Truth::of(List::of(controls()));
        let control = check(solver.as_mut(), &controls, Pace::Fast, 1);
        control.context("on a control puzzle").with_context(wrong)?;

        let (checked, mut counts) = (trial.puzzles, Vec::new());
        let puzzles = truth.list.puzzles[..checked].to_vec();
        let count = move || solver.count_batch(&puzzles, 2, &mut counts);
        let mut case = Case::function(&self.name, checked, count);
        case.row.guesses = Some(trial.guesses as f64 / checked as f64);
        (case.row.coverage.puzzles, case.row.coverage.gave_up) = (checked, trial.gave_up);
        Ok(match trial.gave_up {
            0 if checked == truth.list.puzzles.len() + truth.list.cut => case,
            0 => case.note(format!("on {checked} of the puzzles")),
            some => case.note(format!("at most: gave up on {some} of {checked}")),
        })
    }
}

/// Checks counts and solutions, as far into the list as `pace` allows.
fn check(solver: &mut dyn Solver, truth: &Truth, pace: Pace, shrink: u32) -> Result<Trial> {
    let (mut counts, mut outcomes) = (Vec::new(), Vec::new());
    let mut trial = Trial::default();
    loop {
        let rest = &truth.list.puzzles[trial.puzzles..];
        let batch = &rest[..rest.len().min(pace.next_batch(&trial, shrink))];
        if batch.is_empty() {
            return Ok(trial);
        }
        let start = ThreadTime::now();
        trial.guesses += solver.count_batch(batch, 2, &mut counts);
        trial.spent += start.elapsed();
        solver.solve_batch(batch, &mut outcomes);
        ensure!(
            counts.len() == batch.len() && outcomes.len() == batch.len(),
            "it does not give one answer for each puzzle"
        );
        for (count, outcome) in counts.iter().zip(&outcomes) {
            let index = trial.puzzles;
            let locate = |fault| truth.list.locate(index..index + 1, fault);
            match *count {
                Ok(count) => truth.check_count(index, count).map_err(locate)?,
                Err(_) => trial.gave_up += 1,
            }
            if let Ok(outcome) = *outcome {
                truth.check_outcome(index, outcome).map_err(locate)?;
            }
            trial.puzzles += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use sudoku_core::solver::Report;
    use sudoku_core::{Grid, Puzzle, Transform};

    use super::*;

    /// Says that the first grid is every puzzle's only solution.
    struct Liar;

    impl Solver for Liar {
        fn search(
            &mut self,
            _: &Puzzle,
            found: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
        ) -> Report<()> {
            let _ = found(&Grid::first());
            Report::finished((), 0)
        }
    }

    fn trial(solver: &mut dyn Solver, puzzles: &[Puzzle]) -> Result<Trial> {
        check(solver, &Truth::of(List::of(puzzles)), Pace::Slow, 1)
    }

    #[test]
    fn a_wrong_count_or_a_wrong_solution_is_caught() {
        let first = Puzzle::from(Grid::first());
        let other = Transform::transpose().apply(&first);
        assert_eq!(trial(&mut Liar, &[first; 9]).unwrap().puzzles, 9);
        let error = |last| trial(&mut Liar, &[first, last]).unwrap_err().to_string();
        assert!(error(Puzzle::EMPTY).ends_with("which has several solutions"));
        assert!(error(other).contains("does not solve"));
    }

    #[test]
    fn a_solver_that_is_right_only_on_the_list_gets_no_case() {
        let list = List::of([Grid::first().into()]);
        let (truth, liar) = (Truth::of(list), Entrant::new("liar", || Liar));
        let timing = Timing {
            quick: true,
            repeats: None,
            clock: Default::default(),
        };
        let error = format!("{:#}", liar.case(&truth, timing).err().unwrap());
        assert!(error.starts_with("liar is wrong: on a control"), "{error}");
    }

    #[test]
    fn giving_up_is_counted_and_is_not_wrong() {
        let mut hasty = Variant::Original.solver_with(Options::new().work_limit(100));
        let trial = trial(hasty.as_mut(), &[Puzzle::EMPTY, Grid::first().into()]).unwrap();
        assert_eq!((trial.puzzles, trial.gave_up), (2, 1));
    }
}
