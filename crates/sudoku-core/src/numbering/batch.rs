//! Unranking at full speed, checked against [`unrank`](super::unrank).
//!
//! A grid needs a chain of loads from tables too large for the near caches. So a batch goes
//! through one short stage at a time, which lets the misses of many grids overlap.
//!
//! The arithmetic between the loads has loops of its own. They cover the whole batch even if it
//! isn't full, since the compiler vectorises them only then.

use fearless_simd::Simd;

use super::{
    BATCH, Dressing, Rank,
    assemble::{Assembler, Band, Offsets},
    buckets::ListedSplit,
    classes::KeyMap,
    splits::{Lower, Split, opposites},
    tables::{Details, Tables},
};
use crate::{Grid, prefetch::prefetch};

/// Grids in the making, with an array for each field.
#[repr(align(64))]
struct Work {
    details: [&'static Details; BATCH],
    completion_numbers: [u32; BATCH],
    guides: [u8; BATCH],
    dressings: [u32; BATCH],
    /// Of the top band, and of the first and second lower band. So are `maps`.
    fillings: [[u16; BATCH]; 3],
    listed_splits: [ListedSplit<'static>; BATCH],
    splits: [Split; BATCH],
    /// Of the second and third box.
    shares: [[[u16; 2]; BATCH]; 2],
    lower: [[Lower; BATCH]; 2],
    maps: [[KeyMap; BATCH]; 3],
    offsets: Offsets,
}

/// Room for unranking one batch after another.
pub(crate) struct Unranker {
    tables: &'static Tables,
    assembler: &'static Assembler,
    work: Option<Work>,
}

impl Unranker {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        let tables = Tables::get();
        Self {
            tables,
            assembler: Assembler::get(tables),
            work: None,
        }
    }

    /// Writes the grid of each rank. There are as many ranks as grids, and at most [`BATCH`].
    #[inline(always)]
    pub(crate) fn unrank<S: Simd>(
        &mut self,
        simd: S,
        ranks: impl Iterator<Item = Rank> + Clone,
        grids: &mut [Grid],
    ) {
        let (tables, assembler) = (self.tables, self.assembler);
        let Some(first) = ranks.clone().next() else {
            return;
        };
        let work = (self.work).get_or_insert_with(|| Work::placeholder(tables, first));
        let count = grids.len().min(BATCH);
        work.find_top_bands(tables, count, ranks.clone());
        for (dressing, rank) in work.dressings.iter_mut().zip(ranks) {
            *dressing = rank.dressing;
        }
        work.find_completions(tables, count);
        work.find_lower_bands(count);
        work.find_maps(tables, count);
        work.find_offsets();
        for (nth, grid) in (0..count).zip(grids) {
            assembler.write(simd, &work.offsets, nth, grid);
        }
    }
}

impl Work {
    /// It borrows from a class that is needed anyway, since each takes time to derive.
    #[inline(always)]
    fn placeholder(tables: &'static Tables, rank: Rank) -> Self {
        Self {
            details: [tables.details(tables.class_at(rank.structure)); _],
            completion_numbers: [0; _],
            guides: [0; _],
            dressings: [0; _],
            fillings: [[0; _]; _],
            listed_splits: [ListedSplit::placeholder(); _],
            splits: [Split(0); _],
            shares: [[[0; _]; _]; _],
            lower: [[Lower::NONE; _]; _],
            maps: [[KeyMap::default(); _]; _],
            offsets: Offsets::ZERO,
        }
    }

    #[inline(always)]
    fn find_top_bands(
        &mut self,
        tables: &'static Tables,
        count: usize,
        ranks: impl Iterator<Item = Rank>,
    ) {
        let classes = tables.class_finder();
        for (nth, rank) in (0..count).zip(ranks) {
            let class = classes.at(rank.structure);
            let details = tables.details(class);
            let (completion, top_band) = class.top_bands.divide(rank.structure - class.start);
            let (key, filling) = class.weight.divide(top_band);
            self.details[nth] = details;
            self.maps[0][nth] = details.maps[key as usize];
            self.fillings[0][nth] = filling as u16;
            self.completion_numbers[nth] = completion as u32;
        }
    }

    #[inline(always)]
    fn find_completions(&mut self, tables: &Tables, count: usize) {
        for nth in 0..count {
            self.guides[nth] = (self.details[nth].buckets).guide_for(self.completion_numbers[nth]);
        }
        for nth in 0..count {
            let (guide, number) = (self.guides[nth], self.completion_numbers[nth]);
            let completion = (self.details[nth].buckets).find(guide, number, &tables.weights);
            prefetch(completion.split.low_bits);
            self.listed_splits[nth] = completion.split;
            [self.fillings[1][nth], self.fillings[2][nth]] = completion.fillings;
        }
    }

    #[inline(always)]
    fn find_lower_bands(&mut self, count: usize) {
        for nth in 0..count {
            let split = self.listed_splits[nth].fetch();
            self.splits[nth] = split;
            [self.shares[0][nth], self.shares[1][nth]] = self.details[nth].shares.of(split);
        }
        for nth in 0..BATCH {
            let shares = [self.shares[0][nth], self.shares[1][nth]];
            [self.lower[0][nth], self.lower[1][nth]] = Lower::both(shares);
        }
    }

    #[inline(always)]
    fn find_maps(&mut self, tables: &Tables, count: usize) {
        let maps = &*tables.keys.maps;
        for nth in 0..count {
            self.maps[1][nth] = maps[self.lower[0][nth].key()];
            self.maps[2][nth] = maps[self.lower[1][nth].key()];
        }
    }

    #[inline(always)]
    fn find_offsets(&mut self) {
        for nth in 0..BATCH {
            let dressing = Dressing::from_number(self.dressings[nth]);
            let top = Band {
                filling: self.fillings[0][nth],
                map: self.maps[0][nth],
                first_box: dressing.first_box as u16,
                column_order: dressing.column_order as u16,
            };
            let (first, second) = (self.lower_band(nth, 0), self.lower_band(nth, 1));
            let bands = match dressing.lower_bands_swapped {
                false => [top, first, second],
                true => [top, second, first],
            };
            self.offsets.set(nth, bands, dressing.row_order as u16);
        }
    }

    #[inline(always)]
    fn lower_band(&self, nth: usize, band: usize) -> Band {
        Band {
            filling: self.fillings[1 + band][nth],
            map: self.maps[1 + band][nth],
            first_box: opposites(self.splits[nth].moves()[0])[band] as u16,
            column_order: self.lower[band][nth].column_order() as u16,
        }
    }
}
