//! A board's marks one by one, for a game, which has to say which of them it means.

use alloc::borrow::Cow;
use alloc::{format, string::String, vec::Vec};

use super::geometry::Setting;
use super::mark::Mark;
use super::marked::{Marked, parts_of};
use crate::Size;

/// A mark that is no region, or one part of a rule for the whole board.
pub(crate) struct Part {
    pub(crate) mark: Mark,
    setting: Setting,
}

impl Marked {
    pub(crate) fn parts(&self, size: Size) -> Vec<Part> {
        let parts = parts_of(&self.0, size).filter(|part| !part.is_region());
        let setting = (!self.is_empty()).then(|| Setting::new(size, &self.0));
        let parts = parts.map(Cow::into_owned).zip(setting.into_iter().cycle());
        (parts.map(|(mark, setting)| Part { mark, setting })).collect()
    }

    /// The box or region of each cell.
    pub(crate) fn regions(&self, size: Size) -> Vec<usize> {
        let own_box = |cell| size.houses_of(cell)[2] - 2 * size.side();
        match self.has_regions() {
            true => (Setting::new(size, &self.0).regions[..size.cells()].iter())
                .map(|&region| region.into())
                .collect(),
            false => (0..size.cells()).map(own_box).collect(),
        }
    }
}

impl Part {
    /// In reading order, each once.
    pub(crate) fn cells(&self) -> Vec<usize> {
        let mut cells = Vec::from_iter(self.mark.each());
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    pub(crate) fn key(&self) -> &'static str {
        self.mark.kind.key
    }

    pub(crate) fn has_no_repeats(&self) -> bool {
        self.mark.kind.has_no_repeats
    }

    pub(crate) fn is_broken_by(&self, board: &[u8]) -> bool {
        self.mark.is_broken_by(board, &self.setting)
    }

    /// The heading of its rule and what it demands, as `Killer cages: r1c1 + r1c2 = 4`.
    pub(crate) fn words(&self) -> String {
        let (kind, size) = (self.mark.kind, self.setting.size);
        let heading = kind.words.split_once(':').map_or(kind.key, |it| it.0);
        format!("{heading}: {}", (kind.says)(&self.mark, size))
    }
}
