//! Writes a grid once all its choices are known. A band's maps are composed with byte shuffles,
//! and each of its rows then takes two more.

use alloc::boxed::Box;

use fearless_simd::{Simd, prelude::*, u8x16};
use once_cell::race::OnceBox;

use super::{
    Dressing,
    classes::KeyMap,
    tables::{FILLINGS, Tables},
};
use crate::{
    Grid, order,
    rows::{LANES, shuffle, store_row},
};

/// A band, as a filling of its class and the map to its key.
pub(super) struct Band<'a> {
    pub(super) map: &'a KeyMap,
    pub(super) filling: u16,
}

/// A lower band, and how it is fitted under the top one.
pub(super) struct LowerBand<'a> {
    pub(super) band: Band<'a>,
    pub(super) first_move: u8,
    pub(super) column_order: u8,
}

/// A list in the assembler's block. It has room for any value of its index's bits, so that
/// indices need no check.
#[derive(Clone, Copy)]
struct List {
    start: usize,
    entry_bytes: usize,
    room: usize,
}

impl List {
    const fn followed_by(self, room: usize, entry_bytes: usize) -> Self {
        Self {
            start: self.start + self.room * self.entry_bytes,
            entry_bytes,
            room,
        }
    }

    #[inline(always)]
    const fn at(self, index: usize) -> usize {
        self.start + index % self.room * self.entry_bytes
    }
}

/// Each layout's listing, with digits from 1.
const FIRST_BOXES: List = List {
    start: 0,
    entry_bytes: LANES,
    room: 512,
};
const MOVES: List = FIRST_BOXES.followed_by(256, LANES);
/// Each [`order::of_triples`]. The first 216 are the orders of columns.
const ORDERS: List = MOVES.followed_by(2048, LANES);
const SHAPE_DIGITS: List = ORDERS.followed_by(256, LANES);
const SHAPE_COLUMNS: List = SHAPE_DIGITS.followed_by(256, LANES);
/// By row order, the byte of its filling at which each row starts.
const ROW_STARTS: List = SHAPE_COLUMNS.followed_by(256, LANES);
/// By shape, the place of its class's first filling.
const FIRST_FILLINGS: List = ROW_STARTS.followed_by(256, 2);
/// 27 for each filling.
const DIGITS: List = FIRST_FILLINGS.followed_by(1 << 16, 1);

/// Parts of [`Tables`], padded for vector loads. As fields of a struct, the lists would each take
/// a register for their address, and the loop has too few.
#[repr(align(64))]
pub(super) struct Assembler([u8; DIGITS.start + DIGITS.room + 512]);

impl Assembler {
    pub(super) fn get(tables: &Tables) -> &'static Self {
        static ASSEMBLER: OnceBox<Assembler> = OnceBox::new();
        ASSEMBLER.get_or_init(|| Self::new(tables))
    }

    #[cold]
    fn new(tables: &Tables) -> Box<Self> {
        let mut block = Box::new(Self([0; _]));
        let (layouts, shapes) = (tables.layouts.listings.iter(), || tables.shapes.iter());
        let orders = |count| (0..count).map(order::of_triples);
        let row_starts = orders(order::WITHIN_TRIPLES).map(|rows| rows.map(|row| row % 3 * 9));
        let first_fillings = shapes().map(|it| tables.classes[usize::from(it.class)].first_filling);
        block.put(FIRST_BOXES, layouts.map(|it| it.map(|digit| digit + 1)));
        block.put(MOVES, &tables.moves);
        block.put(ORDERS, orders(order::OF_TRIPLES));
        block.put(SHAPE_DIGITS, shapes().map(|shape| shape.digits));
        block.put(SHAPE_COLUMNS, shapes().map(|shape| shape.columns));
        block.put(ROW_STARTS, row_starts);
        block.put(FIRST_FILLINGS, first_fillings.map(u16::to_le_bytes));
        block.put(DIGITS, [FILLINGS.as_flattened().as_flattened()]);
        block
    }

    fn put(&mut self, list: List, entries: impl IntoIterator<Item: AsRef<[u8]>>) {
        for (index, entry) in entries.into_iter().enumerate() {
            self.0[list.at(index)..][..entry.as_ref().len()].copy_from_slice(entry.as_ref());
        }
    }

    /// Writes the top band, and returns what the lower ones go through as well.
    #[inline(always)]
    pub(super) fn write_top<S: Simd>(
        &self,
        simd: S,
        band: &Band,
        dressing: &Dressing,
        grid: &mut Grid,
    ) -> Rearrangement<S> {
        let first_box = FIRST_BOXES.at(dressing.first_box);
        let dressed = self.rearrangement(simd, first_box, dressing.column_order as u8);
        let top = self.to_key(simd, band.map).then(dressed);
        self.write_band(band, top, dressing.row_order, 0, grid);
        top
    }

    /// Writes the band that starts at `first_row`. Those above it must have been written.
    #[inline(always)]
    pub(super) fn write_lower<S: Simd>(
        &self,
        top: Rearrangement<S>,
        lower: &LowerBand,
        dressing: &Dressing,
        first_row: usize,
        grid: &mut Grid,
    ) {
        let (simd, first_box) = (top.digits.simd, MOVES.at(lower.first_move.into()));
        let under_top = self.rearrangement(simd, first_box, lower.column_order);
        let whole = self.to_key(simd, lower.band.map).then(under_top).then(top);
        self.write_band(&lower.band, whole, dressing.row_order, first_row, grid);
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, start: usize) -> u8x16<S> {
        u8x16::from_slice(simd, &self.0[start..start + LANES])
    }

    #[inline(always)]
    fn rearrangement<S: Simd>(&self, simd: S, digits: usize, column_order: u8) -> Rearrangement<S> {
        Rearrangement {
            digits: self.load(simd, digits),
            columns: self.load(simd, ORDERS.at(column_order.into())),
        }
    }

    #[inline(always)]
    fn to_key<S: Simd>(&self, simd: S, map: &KeyMap) -> Rearrangement<S> {
        let shape = Rearrangement {
            digits: self.load(simd, SHAPE_DIGITS.at(map.shape.into())),
            columns: self.load(simd, SHAPE_COLUMNS.at(map.shape.into())),
        };
        let relabelling = ORDERS.at(map.relabelling.into());
        shape.then(self.rearrangement(simd, relabelling, map.column_order))
    }

    #[inline(always)]
    fn write_band<S: Simd>(
        &self,
        band: &Band,
        whole: Rearrangement<S>,
        row_order: usize,
        first_row: usize,
        grid: &mut Grid,
    ) {
        let first = FIRST_FILLINGS.at(band.map.shape.into());
        let first = u16::from_le_bytes([self.0[first], self.0[first + 1]]);
        let filling = DIGITS.at(((first + band.filling) * 27).into());
        for row in first_row..first_row + 3 {
            let start = filling + usize::from(self.0[ROW_STARTS.at(row_order) + row]);
            let digits = shuffle(whole.digits, self.load(whole.digits.simd, start));
            store_row(&mut grid.0, row, shuffle(digits, whole.columns));
        }
    }
}

/// A relabelling of digits and a reordering of columns.
#[derive(Clone, Copy)]
pub(super) struct Rearrangement<S: Simd> {
    digits: u8x16<S>,
    columns: u8x16<S>,
}

impl<S: Simd> Rearrangement<S> {
    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self {
            digits: shuffle(next.digits, self.digits),
            columns: shuffle(self.columns, next.columns),
        }
    }
}
