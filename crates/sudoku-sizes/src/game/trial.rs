//! Deductions that keep their grounds: the plain twin of those that define depths 0 and 1.

use alloc::collections::VecDeque;
use alloc::{vec, vec::Vec};

use smallvec::SmallVec;

use super::layout::{Digits, each};
use super::position::{Need, Position};
use crate::Board;
use crate::variant::Deductions;

#[derive(Clone, Copy)]
pub(super) enum Event {
    /// A digit is placed, as the last candidate of some need, or else as the assumption.
    Link((usize, u8), Option<Need>),
    /// One of the layout's parts takes candidates from its cells.
    Narrowing(usize),
}

/// Where a line of deductions ends.
#[derive(Clone, Copy)]
pub(super) enum End {
    /// The need has only this candidate left.
    Single((usize, u8), Need),
    Unmet(Need),
    /// One of the layout's parts can't be kept.
    Broken(usize),
}

/// The events on which an end rests, each with the candidates that it takes.
pub(super) struct Proof {
    pub(super) events: Vec<(Event, Vec<(usize, u8)>)>,
    pub(super) end: End,
}

/// On a board without singles, the shortest way to one by the marks, or else the shortest
/// refutation. Those that leave a single come first, or an explanation would fill up with removals
/// that lead nowhere.
pub(super) fn shortest_proof(position: &Position, solution: &Board) -> Option<Proof> {
    let (rules, parts) = (position.board.rules(), &position.layout.parts);
    let marks = (!parts.is_empty()).then(|| Deductions::new(rules.size(), rules.marks(), parts));
    let mut known = Trial::new(position, marks.as_ref());
    while known.narrow_next().ok()? {}
    let singles = known.events.iter().enumerate();
    let singles = singles.filter_map(|(time, event)| match *event {
        Event::Link(candidate, need) => Some(known.proof(End::Single(candidate, need?), time)),
        Event::Narrowing(_) => None,
    });
    if let Some(proof) = singles.min_by_key(|proof| proof.events.len()) {
        return Some(proof);
    }
    let cells = known.open.iter().enumerate();
    let all = cells.flat_map(|(cell, &open)| each(open).map(move |digit| (cell, digit)));
    // No trial refutes the truth, so this only saves time.
    let wrong = all.filter(|&(cell, digit)| solution.cells[cell] != digit);
    let (useful, others): (Vec<_>, Vec<_>) = wrong.partition(|&candidate| {
        (position.needs(candidate)).any(|need| position.left(&known.open, need).count() == 2)
    });
    let shortest = |candidates: Vec<(usize, u8)>| {
        let proofs = (candidates.into_iter()).filter_map(|it| known.clone().refute(it));
        proofs.min_by_key(|proof| proof.events.len())
    };
    shortest(useful).or_else(|| shortest(others))
}

#[derive(Clone)]
struct Trial<'a> {
    position: &'a Position<'a>,
    marks: Option<&'a Deductions>,
    /// Here a cell that is filled keeps its digit.
    open: Vec<Digits>,
    /// In the order in which they were seen, so that short chains come first. An event's place in
    /// this list is its **time**.
    events: Vec<Event>,
    /// Each candidate that has gone, and when.
    removed: Vec<((usize, u8), usize)>,
    /// For each cell, the digits that are among the links.
    linked: Vec<Digits>,
    /// The parts whose cells have changed since they were last asked.
    waiting: VecDeque<usize>,
}

impl<'a> Trial<'a> {
    fn new(position: &'a Position, marks: Option<&'a Deductions>) -> Self {
        Self {
            position,
            marks,
            open: position.open.clone(),
            events: Vec::new(),
            removed: Vec::new(),
            linked: vec![0; position.open.len()],
            waiting: (0..position.layout.parts.len()).collect(),
        }
    }

    fn refute(mut self, candidate: (usize, u8)) -> Option<Proof> {
        let start = self.events.len();
        self.link(candidate, None);
        let end = self.follow(start).err()?;
        Some(self.proof(end, self.events.len()))
    }

    fn follow(&mut self, mut time: usize) -> Result<(), End> {
        while time < self.events.len() || self.narrow_next()? {
            if let Event::Link(candidate, _) = self.events[time] {
                self.place(candidate, time)?;
            }
            time += 1;
        }
        Ok(())
    }

    fn link(&mut self, (cell, digit): (usize, u8), forced_by: Option<Need>) {
        if self.linked[cell] >> digit & 1 == 0 {
            self.linked[cell] |= 1 << digit;
            self.events.push(Event::Link((cell, digit), forced_by));
        }
    }

    /// Removes a link's rivals.
    fn place(&mut self, candidate: (usize, u8), time: usize) -> Result<(), End> {
        let (position, (cell, digit)) = (self.position, candidate);
        let needs = position.needs(candidate);
        let apart = position.layout.kept_apart(cell).map(|other| (other, digit));
        for rival in (needs.flat_map(|need| position.left(&position.open, need))).chain(apart) {
            if rival != candidate && self.open[rival.0] >> rival.1 & 1 == 1 {
                self.remove(rival, time)?;
            }
        }
        Ok(())
    }

    /// Asks the waiting parts until one takes candidates, and tells whether one did.
    fn narrow_next(&mut self) -> Result<bool, End> {
        while let Some(part) = self.waiting.pop_front() {
            let kept = self.narrowed(part, &self.open).ok_or(End::Broken(part))?;
            let cells = self.position.layout.cells_of[part].iter().zip(kept);
            let taken = Vec::from_iter(cells.flat_map(|(&cell, kept)| {
                each(self.open[cell] & !kept).map(move |digit| (cell, digit))
            }));
            if !taken.is_empty() {
                let time = self.events.len();
                self.events.push(Event::Narrowing(part));
                (taken.into_iter()).try_for_each(|it| self.remove(it, time))?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What a part leaves of the candidates of each of its cells, if it can be kept.
    fn narrowed(&self, part: usize, open: &[Digits]) -> Option<SmallVec<[Digits; 16]>> {
        let (cells, board) = (&self.position.layout.cells_of[part], self.position.board);
        let own = |&cell: &usize| ((open[cell] | 1 << board.cells()[cell]) >> 1) as u16;
        let mut digits = SmallVec::<[u16; 16]>::from_iter(cells.iter().map(own));
        let is_kept = self.marks?.narrow(part, cells, &mut digits);
        is_kept.then(|| digits.iter().map(|&it| Digits::from(it) << 1).collect())
    }

    fn remove(&mut self, (cell, digit): (usize, u8), time: usize) -> Result<(), End> {
        self.open[cell] &= !(1 << digit);
        self.removed.push(((cell, digit), time));
        for &part in &self.position.layout.parts_of[cell] {
            if !self.waiting.contains(&part) {
                self.waiting.push_back(part);
            }
        }
        for need in self.position.needs((cell, digit)) {
            let mut rest = self.position.left(&self.open, need);
            let (first, is_last) = (rest.next().ok_or(End::Unmet(need))?, rest.next().is_none());
            drop(rest);
            if is_last {
                self.link(first, Some(need));
            }
        }
        Ok(())
    }

    /// Goes back from an end that was reached before `time`.
    fn proof(&self, end: End, time: usize) -> Proof {
        // For each event, the cells in which its work matters.
        let mut matters = vec![Vec::new(); time];
        let (mut events, mut grounds) = match end {
            End::Single(_, need) | End::Unmet(need) => (Vec::new(), self.starving(need, time)),
            End::Broken(part) => (Vec::new(), self.feeding(part, time, None)),
        };
        for time in (0..time).rev() {
            (grounds.drain(..)).for_each(|(cell, when)| matters[when].push(cell));
            if matters[time].is_empty() {
                continue;
            }
            let (event, removed) = (self.events[time], self.removed.iter());
            let is_told = |cell| matches!(event, Event::Link(..)) || matters[time].contains(&cell);
            let taken = removed.filter(|&&((cell, _), when)| when == time && is_told(cell));
            let taken = Vec::from_iter(taken.map(|it| it.0));
            grounds = match event {
                Event::Link(_, need) => need.map_or(Vec::new(), |it| self.starving(it, time)),
                Event::Narrowing(part) => self.feeding(part, time, Some(&taken)),
            };
            events.push((event, taken));
        }
        events.reverse();
        Proof { events, end }
    }

    /// Where and when, before `time`, a need lost candidates.
    fn starving(&self, need: Need, time: usize) -> Vec<(usize, usize)> {
        let all = self.position.left(&self.position.open, need);
        let lost = all.filter_map(|candidate| self.removed.iter().find(|it| it.0 == candidate));
        Vec::from_iter(lost.filter(|it| it.1 < time).map(|it| (it.0.0, it.1)))
    }

    /// The same for the losses without which a part wouldn't take these candidates, or break.
    fn feeding(
        &self,
        part: usize,
        time: usize,
        taken: Option<&[(usize, u8)]>,
    ) -> Vec<(usize, usize)> {
        let cells = &self.position.layout.cells_of[part];
        let lost = self.removed.iter().copied();
        let lost = Vec::from_iter(lost.filter(|it| it.1 < time && cells.contains(&it.0.0)));
        let flip = |open: &mut [Digits], losses: &[((usize, u8), usize)]| {
            (losses.iter()).for_each(|&((cell, digit), _)| open[cell] ^= 1 << digit);
        };
        let (mut open, mut needed) = (self.position.open.clone(), Vec::new());
        flip(&mut open, &lost);
        for losses in lost.chunk_by(|a, b| (a.0.0, a.1) == (b.0.0, b.1)).rev() {
            flip(&mut open, losses);
            let still_follows = self.narrowed(part, &open).is_none_or(|kept| {
                let left = |cell| kept[cells.partition_point(|&other| other < cell)];
                taken.is_some_and(|all| all.iter().all(|it| left(it.0) >> it.1 & 1 == 0))
            });
            if !still_follows {
                flip(&mut open, losses);
                needed.push((losses[0].0.0, losses[0].1));
            }
        }
        needed
    }
}
