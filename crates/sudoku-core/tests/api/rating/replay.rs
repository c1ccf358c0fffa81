//! A plain board with pencil marks, on which steps are checked as a person would check them.

use std::collections::{BTreeSet, VecDeque};

use sudoku_core::rating::{Candidate, Chain, Claim, Step, Technique};
use sudoku_core::{Cell, Digit, Grid, Puzzle};

const HOUSES: [fn(Cell) -> usize; 3] = [Cell::block, Cell::row, Cell::column];

#[derive(Clone)]
pub struct Replay {
    solution: Grid,
    marks: BTreeSet<Candidate>,
}

fn excludes(a: Candidate, b: Candidate) -> bool {
    (a.cell == b.cell && a.digit != b.digit) || (a.digit == b.digit && a.cell.sees(b.cell))
}

impl Replay {
    pub fn new(puzzle: &Puzzle) -> Self {
        let all =
            Cell::all().flat_map(|cell| Digit::all().map(move |digit| Candidate { cell, digit }));
        let mut replay = Self {
            solution: puzzle.solve().unique().unwrap(),
            marks: all.collect(),
        };
        for cell in Cell::all() {
            if let Some(digit) = puzzle.get(cell) {
                replay.place(Candidate { cell, digit });
            }
        }
        replay
    }

    pub fn is_solved(&self) -> bool {
        self.marks.is_empty()
    }

    /// Checks a step and takes it.
    pub fn take(&mut self, step: &Step) {
        assert_eq!(
            step.placement().is_some(),
            step.removals().is_empty(),
            "{step}"
        );
        assert!(
            step.technique().ratings().contains(&step.rating()),
            "{step:?}"
        );
        assert!(!step.cells().is_empty(), "{step}");
        assert_eq!(
            step.chains().is_empty(),
            !is_chain(step.technique()),
            "{step}"
        );
        // Inner chains are followed on the board that their outer chain leaves.
        let is_outer = |chain: &&Chain| chain.to_string().starts_with("if ");
        for chain in step.chains().iter().filter(is_outer) {
            self.check_chain(chain, step.technique());
        }
        for removal in step.removals() {
            assert_ne!(self.solution.get(removal.cell), removal.digit, "{step}");
            assert!(self.marks.remove(removal), "{step}");
        }
        if let Some(placement) = step.placement() {
            assert_eq!(self.solution.get(placement.cell), placement.digit, "{step}");
            assert!(self.marks.contains(&placement), "{step}");
            let alone = self.rivals(placement).map(|rivals| rivals.is_empty());
            let is_single = match step.technique() {
                Technique::LastCell | Technique::NakedSingle => alone[0],
                Technique::HiddenSingleInBox => alone[1],
                Technique::HiddenSingleInLine => alone[2] || alone[3],
                _ => true,
            };
            assert!(is_single, "{step}");
            self.place(placement);
        }
    }

    /// The fewest claims in any chain from a candidate being true to its being false.
    pub fn shortest_chain(&self, start: Candidate) -> Option<usize> {
        let mut seen = BTreeSet::from([(start, true)]);
        let mut waiting = VecDeque::from([(start, true, 1)]);
        while let Some((candidate, holds, claims)) = waiting.pop_front() {
            if candidate == start && !holds {
                return Some(claims);
            }
            let linked = self
                .rivals(candidate)
                .into_iter()
                .filter(|rivals| holds || rivals.len() == 1);
            for next in linked.flatten().filter(|&next| seen.insert((next, !holds))) {
                waiting.push_back((next, !holds, claims + 1));
            }
        }
        None
    }

    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        self.marks.iter().copied()
    }

    /// The board without the candidates that some claims deny.
    pub fn supposing(&self, claims: &[Claim]) -> Self {
        let mut board = self.clone();
        for claim in claims.iter().filter(|claim| !claim.holds) {
            board.marks.remove(&claim.candidate);
        }
        board
    }

    /// The chains must refute the goal's denial, or reach the goal from every case.
    pub fn check_proof(&self, chains: &[&Chain], goal: Claim) {
        let ends = |chain: &&Chain| (chain.claims()[0], *chain.claims().last().unwrap());
        let (starts, ends): (Vec<_>, Vec<_>) = chains.iter().map(ends).unzip();
        let clash = |a: Claim, b: Claim| a.candidate == b.candidate && a.holds != b.holds;
        let is_proved = if starts.iter().all(|&start| clash(start, goal)) {
            ends == [goal] || clash(ends[0], ends[1])
        } else {
            let is_case = |&candidate: &Candidate| {
                starts.contains(&Claim {
                    candidate,
                    holds: true,
                })
            };
            let groups = self.rivals(starts[0].candidate);
            ends.iter().all(|&end| end == goal)
                && is_case(&starts[0].candidate)
                && groups.iter().any(|rivals| rivals.iter().all(is_case))
        };
        assert!(is_proved, "{goal} by {chains:?}");
    }

    /// Each claim must follow from earlier ones by a single rule.
    pub fn check_chain(&self, chain: &Chain, technique: Technique) {
        let claims = chain.claims();
        for (index, claim) in claims.iter().enumerate().skip(1) {
            let said = |holds| {
                claims[..index]
                    .iter()
                    .filter(move |c| c.holds == holds)
                    .map(|c| c.candidate)
            };
            let follows = if claim.holds {
                let all_false =
                    |rivals: &Vec<_>| rivals.iter().all(|rival| said(false).any(|c| c == *rival));
                self.rivals(claim.candidate).iter().any(all_false)
            } else {
                let by_pattern = chain.to_string().contains(&format!("{claim} ("));
                said(true).any(|earlier| excludes(earlier, claim.candidate))
                    || (technique >= Technique::DynamicChainsPlus && by_pattern)
            };
            assert!(follows, "{claim} in: {chain}");
        }
    }

    /// The other candidates of the cell, and the digit's other places in its box, row and column.
    fn rivals(&self, of: Candidate) -> [Vec<Candidate>; 4] {
        let mut rivals: [Vec<_>; 4] = Default::default();
        for other in self.candidates().filter(|&other| excludes(of, other)) {
            if other.cell == of.cell {
                rivals[0].push(other);
                continue;
            }
            for (house, rivals) in HOUSES.iter().zip(&mut rivals[1..]) {
                rivals.extend((house(other.cell) == house(of.cell)).then_some(other));
            }
        }
        rivals
    }

    fn place(&mut self, placed: Candidate) {
        self.marks
            .retain(|&other| other != placed && !excludes(placed, other));
    }
}

fn is_chain(technique: Technique) -> bool {
    technique >= Technique::XCycle && technique != Technique::AlignedTripleExclusion
}
