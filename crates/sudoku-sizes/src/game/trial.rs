//! Trial and error that tells its way: the plain twin of the trials that define depth 1.

use alloc::{format, string::String, vec, vec::Vec};

use sudoku_core::rating::Chain;

use super::houses::{Digits, each};
use super::parts::{Digit, Step, Technique};
use super::position::Position;
use crate::Board;

/// Something that needs one of its candidates.
#[derive(Clone, Copy)]
enum Need {
    Cell(usize),
    /// A house, by its place in the position's list, and a digit.
    Place(usize, u8),
}

#[derive(Clone, Copy)]
struct Link {
    cell: usize,
    digit: u8,
    /// What has only this candidate left. The assumption has none.
    forced_by: Option<Need>,
}

/// The assumption, the singles that matter, and what they leave without a candidate.
type Proof = (Vec<Link>, Need);

/// The shortest refutation on a board without singles. Those that leave a single come first, or an
/// explanation would fill up with removals that lead nowhere.
pub(super) fn refutation(position: &Position, solution: &Board) -> Option<Step> {
    let cells = position.open.iter().enumerate();
    let all = cells.flat_map(|(cell, &open)| each(open).map(move |digit| (cell, digit)));
    // No trial refutes the truth, so this only saves time.
    let wrong = all.filter(|&(cell, digit)| solution.cells[cell] != digit);
    let (useful, others): (Vec<_>, Vec<_>) = wrong.partition(|&(cell, digit)| {
        needs(position, cell, digit).any(|need| left(position, &position.open, need).count() == 2)
    });
    let shortest = |candidates: Vec<(usize, u8)>| {
        let proofs = (candidates.into_iter()).filter_map(|it| Trial::refute(position, it));
        proofs.min_by_key(|(links, _)| links.len())
    };
    Some(tell(
        position,
        shortest(useful).or_else(|| shortest(others))?,
    ))
}

/// All that a candidate could serve.
fn needs(position: &Position, cell: usize, digit: u8) -> impl Iterator<Item = Need> {
    let houses = position.houses_of[cell].iter();
    let places = houses.map(move |&house| Need::Place(house, digit));
    [Need::Cell(cell)].into_iter().chain(places)
}

/// The candidates in `open` that could serve a need.
fn left(position: &Position, open: &[Digits], need: Need) -> impl Iterator<Item = (usize, u8)> {
    let (cell, digits, cells, digit) = match need {
        Need::Cell(cell) => (cell, open[cell], &[][..], 0),
        Need::Place(house, digit) => (0, 0, &position.houses[house].1[..], digit),
    };
    let places = cells.iter().filter(move |&&it| open[it] >> digit & 1 == 1);
    (each(digits).map(move |digit| (cell, digit))).chain(places.map(move |&cell| (cell, digit)))
}

struct Trial<'a> {
    position: &'a Position<'a>,
    /// Here a cell that is filled keeps its digit.
    open: Vec<Digits>,
    /// The singles in the order in which they were seen, so that short chains come first.
    links: Vec<Link>,
    /// Each candidate that has gone, and the link that removed it.
    removed: Vec<((usize, u8), usize)>,
    /// For each cell, the digits that are among the links.
    linked: Vec<Digits>,
}

impl<'a> Trial<'a> {
    fn refute(position: &'a Position, candidate: (usize, u8)) -> Option<Proof> {
        let mut trial = Self {
            position,
            open: position.open.clone(),
            links: Vec::new(),
            removed: Vec::new(),
            linked: vec![0; position.open.len()],
        };
        trial.link(candidate, None);
        let mut next = 0;
        while next < trial.links.len() {
            if let Err(unmet) = trial.place(next) {
                return Some((trial.links_to(unmet), unmet));
            }
            next += 1;
        }
        None
    }

    fn link(&mut self, (cell, digit): (usize, u8), forced_by: Option<Need>) {
        if self.linked[cell] >> digit & 1 == 0 {
            self.linked[cell] |= 1 << digit;
            self.links.push(Link {
                cell,
                digit,
                forced_by,
            });
        }
    }

    /// Removes a link's rivals, unless that leaves a need unmet.
    fn place(&mut self, link: usize) -> Result<(), Need> {
        let (position, Link { cell, digit, .. }) = (self.position, self.links[link]);
        for need in needs(position, cell, digit) {
            for rival in left(position, &position.open, need) {
                if rival != (cell, digit) && self.open[rival.0] >> rival.1 & 1 == 1 {
                    self.remove(rival, link)?;
                }
            }
        }
        Ok(())
    }

    fn remove(&mut self, (cell, digit): (usize, u8), link: usize) -> Result<(), Need> {
        self.open[cell] &= !(1 << digit);
        self.removed.push(((cell, digit), link));
        for need in needs(self.position, cell, digit) {
            let mut rest = left(self.position, &self.open, need);
            let (first, is_last) = (rest.next().ok_or(need)?, rest.next().is_none());
            drop(rest);
            if is_last {
                self.link(first, Some(need));
            }
        }
        Ok(())
    }

    /// Only the links on which a contradiction rests.
    fn links_to(&self, unmet: Need) -> Vec<Link> {
        let (mut matters, mut waiting) = (vec![false; self.links.len()], vec![unmet]);
        while let Some(need) = waiting.pop() {
            for candidate in left(self.position, &self.position.open, need) {
                if let Some(&(_, link)) = self.removed.iter().find(|it| it.0 == candidate)
                    && !core::mem::replace(&mut matters[link], true)
                {
                    waiting.extend(self.links[link].forced_by);
                }
            }
        }
        let links = self.links.iter().zip(matters);
        links.filter(|it| it.1).map(|it| *it.0).collect()
    }
}

fn tell(position: &Position, (links, unmet): Proof) -> Step {
    let house = |place: usize| position.houses[place].0;
    let claims = Vec::from_iter(
        links
            .iter()
            .map(|it| position.claim(it.cell, it.digit, true)),
    );
    let lack = match unmet {
        Need::Cell(cell) => format!("no digit for {}", position.cell(cell)),
        Need::Place(place, digit) => format!("no place for {} in {}", Digit(digit), house(place)),
    };
    let told = links
        .iter()
        .zip(&claims)
        .map(|(link, claim)| match link.forced_by {
            None => format!("if {claim}, then "),
            Some(Need::Cell(_)) => format!("{claim} (last candidate), "),
            Some(Need::Place(place, _)) => format!("{claim} (last place in {}), ", house(place)),
        });
    let and = if links.len() > 1 { "and " } else { "" };
    let text = format!("{}{and}there is {lack}", String::from_iter(told));

    let starved = left(position, &position.open, unmet).map(|(cell, _)| cell);
    let cells = links.iter().map(|link| link.cell).chain(starved);
    let mut cells = Vec::from_iter(cells.map(|cell| position.cell(cell)));
    cells.sort();
    cells.dedup();
    let reason = format!("{} would leave {lack}", claims[0]);
    let removal = position.claim(links[0].cell, links[0].digit, false);
    let chains = vec![Chain::new(claims, text)];
    Step::new(removal, (Technique::Trial, None), cells, reason, chains)
}
