//! The reference deductions, kept apart by the mark that they come from.

use alloc::vec::Vec;
use core::mem;

use smallvec::SmallVec;
use sudoku_core::kernel::Bits;

use super::filter::Filter;
use super::model::{Builder, Model};
use super::position::Position;

/// What follows from each of a board's parts alone.
pub(crate) struct Deductions {
    model: Model,
    /// For each part, the candidates that it allows at all, and its filters.
    by_part: Vec<(Position, Vec<Filter>)>,
}

impl Deductions {
    /// `model` says which cells see each other, on which a filter's deductions depend. `tell` says
    /// what the part of a number demands.
    pub(crate) fn told(model: Model, parts: usize, tell: impl Fn(usize, &mut Builder)) -> Self {
        let mut by_part = Vec::new();
        let model = model.told(|builder| {
            for part in 0..parts {
                builder.model.start = Position::open(builder.model.size());
                tell(part, builder);
                by_part.push((builder.model.start, mem::take(&mut builder.model.filters)));
            }
        });
        Self { model, by_part }
    }

    /// Narrows the `digits` of a part's ascending `cells`, where bit 0 stands for 1, and tells
    /// whether each has some left.
    pub(crate) fn narrow(&self, part: usize, cells: &[usize], digits: &mut [u16]) -> bool {
        let (start, filters) = &self.by_part[part];
        let place = |cell: &u8| cells.partition_point(|&other| other < usize::from(*cell));
        (cells.iter().zip(&mut *digits)).for_each(|(&cell, own)| *own &= start.cells[cell]);
        let count = |digits: &[u16]| digits.iter().map(|own| own.size()).sum::<usize>();
        loop {
            let before = count(digits);
            for (nth, &cell) in cells.iter().enumerate() {
                let (only, peers) = (digits[nth], self.model.peers[cell]);
                if !only.has_several() {
                    let seen = cells.iter().zip(&mut *digits).filter(|it| peers.has(*it.0));
                    seen.for_each(|(_, own)| *own &= !only);
                }
            }
            for filter in filters {
                if digits.contains(&0) {
                    break;
                }
                let own = filter.cells.iter().map(|cell| digits[place(cell)]);
                let mut kept = SmallVec::<[u16; 16]>::from_iter(own);
                filter.test.narrow(&mut kept, &self.model.relations);
                (filter.cells.iter().zip(kept))
                    .for_each(|(cell, kept)| digits[place(cell)] &= kept);
            }
            if digits.contains(&0) || count(digits) == before {
                return !digits.contains(&0);
            }
        }
    }
}
