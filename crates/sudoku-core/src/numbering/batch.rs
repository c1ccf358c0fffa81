//! Unranking at full speed, checked against [`unrank`](super::unrank).
//!
//! A grid needs a chain of loads from tables too large for the near caches. So a batch goes
//! through one short stage at a time, which lets the misses of many grids overlap, and each stage
//! prefetches what is furthest away.

use fearless_simd::Simd;

use super::{
    Dressing, Rank,
    assemble::{Assembler, Band, LowerBand},
    buckets::Completion,
    classes::KeyMap,
    splits::{Lower, opposites},
    tables::{Class, Details, Tables},
};
use crate::{Grid, prefetch::prefetch};

/// The most grids that are made at once.
pub(crate) const BATCH: usize = 64;

/// A grid in the making. Each stage fills in the next group of fields.
#[derive(Clone, Copy)]
struct Work<'a> {
    details: &'a Details,
    top_map: &'a KeyMap,
    top_filling: u16,
    completion_number: u32,
    guide: u8,

    completion: Completion<'a>,

    lower: [Lower; 2],
    first_moves: [u8; 2],

    lower_maps: [KeyMap; 2],
}

/// Room for unranking one batch after another.
pub(crate) struct Unranker {
    tables: &'static Tables,
    assembler: &'static Assembler,
    work: Option<[Work<'static>; BATCH]>,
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
        let all = self
            .work
            .get_or_insert_with(|| [Work::placeholder(tables, first); BATCH]);
        let batch = &mut all[..grids.len()];
        let classes = tables.class_finder();
        for (work, rank) in batch.iter_mut().zip(ranks.clone()) {
            work.find_top_band(tables, classes.at(rank.structure), rank.structure);
        }
        for work in &mut *batch {
            work.find_split(tables);
        }
        for work in &mut *batch {
            work.find_lower_bands();
        }
        let maps = &*tables.maps;
        for work in &mut *batch {
            work.lower_maps = [maps[work.lower[0].key()], maps[work.lower[1].key()]];
        }
        for ((work, rank), grid) in batch.iter().zip(ranks).zip(grids) {
            work.finish(simd, assembler, rank.dressing, grid);
        }
    }
}

impl Work<'static> {
    /// It borrows from a class that is needed anyway, since each takes time to derive.
    #[inline(always)]
    fn placeholder(tables: &'static Tables, rank: Rank) -> Self {
        Self {
            details: tables.details(tables.class_at(rank.structure)),
            top_map: &tables.maps[0],
            top_filling: 0,
            completion_number: 0,
            guide: 0,
            completion: Completion::placeholder(),
            lower: [Lower::NONE; 2],
            first_moves: [0; 2],
            lower_maps: [KeyMap::default(); 2],
        }
    }

    #[inline(always)]
    fn find_top_band(&mut self, tables: &'static Tables, class: &'static Class, structure: u64) {
        let details = tables.details(class);
        let (completion, top_band) = class.top_bands.divide(structure - class.start);
        let (key, filling) = class.weight.divide(top_band);
        self.details = details;
        self.top_map = &details.maps[key as usize];
        self.top_filling = filling as u16;
        self.completion_number = completion as u32;
        self.guide = details.buckets.guide_for(completion as u32);
        prefetch(self.top_map);
    }

    #[inline(always)]
    fn find_split(&mut self, tables: &Tables) {
        let buckets = &self.details.buckets;
        self.completion = buckets.find(self.guide, self.completion_number, &tables.weights);
        prefetch(self.completion.low_bits);
    }

    #[inline(always)]
    fn find_lower_bands(&mut self) {
        let split = self.completion.split();
        self.lower = self.details.shares.lower_bands(split);
        self.first_moves = opposites(split.moves()[0]).map(|number| number as u8);
    }

    #[inline(always)]
    fn finish<S: Simd>(&self, simd: S, assembler: &Assembler, dressing: u32, grid: &mut Grid) {
        let dressing = Dressing::from_number(dressing);
        let middle = usize::from(dressing.lower_bands_swapped);
        let top = Band {
            map: self.top_map,
            filling: self.top_filling,
        };
        let top = assembler.write_top(simd, &top, &dressing, grid);
        assembler.write_lower(top, &self.lower_band(middle), &dressing, 3, grid);
        assembler.write_lower(top, &self.lower_band(1 - middle), &dressing, 6, grid);
    }

    #[inline(always)]
    fn lower_band(&self, band: usize) -> LowerBand<'_> {
        LowerBand {
            band: Band {
                map: &self.lower_maps[band],
                filling: self.completion.fillings[band],
            },
            first_move: self.first_moves[band],
            column_order: self.lower[band].column_order() as u8,
        }
    }
}
