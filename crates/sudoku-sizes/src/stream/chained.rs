//! Rows of 12×12 and 16×16. Each attempt runs a chain of its own, and each row has a first line
//! that no other has.

use super::plan::{Plan, Row};
use crate::random::{Purpose, Shuffle};
use crate::{Board, Error, Size, Symmetry, Transform, chain, order};

/// The puzzles of the depth asked for that a trial has to find.
const TRIAL_HITS: usize = 3;

#[derive(Debug)]
pub(super) struct Chained {
    pub(super) rows: u64,
    first_lines: Shuffle,
}

impl Chained {
    pub(super) fn new(plan: &Plan) -> Result<Self, Error> {
        let rows = order::count(plan.size.side());
        let first_lines = Shuffle::new(rows, plan.generator(Purpose::Rows, 0, 0));
        if plan.depth.is_some() {
            try_depth(&plan.for_trial())?;
        }
        Ok(Self { rows, first_lines })
    }

    pub(super) fn get(&self, plan: &Plan, row: u64) -> Row {
        let side = plan.size.side();
        let first_line = order::numbered(side, self.first_lines.get(row));
        let found = (0..).find_map(|attempt| {
            let solution = grid(plan, row, attempt, &first_line);
            if !plan.within.admits(|| solution.class_hash()) {
                return None;
            }
            let order = plan.generator(Purpose::Carving, row, attempt);
            let puzzle = match plan.has_puzzles {
                true => plan.carve(&solution, plan.target(row), order)?,
                false => solution,
            };
            Some(Row { puzzle, solution })
        });
        found.expect("attempts never run out")
    }
}

fn grid(plan: &Plan, row: u64, attempt: u64, first_line: &order::Order) -> Board {
    let mut generator = plan.generator(Purpose::Chain, row, attempt);
    let grid = chain::walk(plan.size, chain::MOVES, &mut generator);
    let moves = Transform::moves(plan.size, Symmetry::None, &mut generator);
    moves.showing(&grid, first_line).apply(&grid)
}

/// Singles are seldom enough with the fewest clues, and seldom too little with the most.
fn try_depth(plan: &Plan) -> Result<(), Error> {
    let targets = plan.targets.iter().copied();
    let rarest = match plan.depth {
        Some(0) => targets.min(),
        _ => targets.max(),
    };
    let rarest = rarest.unwrap_or(0);
    let attempts = match (plan.size, rarest) {
        (Size::Sixteen, ..110) => 24,
        _ => 1000,
    };
    let fits = |&row: &u64| {
        let order = plan.generator(Purpose::Carving, row, 0);
        plan.carve(&grid(plan, row, 0, &order::UNMOVED), rarest, order)
            .is_some()
    };
    match (0..attempts).filter(fits).nth(TRIAL_HITS - 1) {
        Some(_) => Ok(()),
        None => Err(plan.too_rare(rarest)),
    }
}
