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
    Grid,
    order::{self, Order},
    rows::{ORDERS_WITHIN_TRIPLES, Padded, shuffle, store_row},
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

/// Parts of [`Tables`], padded for vector loads, and so that indices need no check.
pub(super) struct Assembler {
    /// Each layout's listing, with digits from 1.
    first_boxes: [Padded; 512],
    moves: [Padded; 64],
    relabellings: [Padded; 2048],
    /// Each shape's digits and columns.
    shapes: [[Padded; 2]; 256],
    /// By shape, the place of its class's first filling.
    first_fillings: [u16; 256],
    /// 27 bytes a filling.
    fillings: [u8; (1 << 16) + 512],
    /// By row order, the byte of its filling at which each row starts.
    row_starts: [[u8; 9]; 256],
}

fn padded<const N: usize>(orders: impl Iterator<Item = Order>) -> [Padded; N] {
    let mut table = [Padded([0; 16]); N];
    for (entry, order) in table.iter_mut().zip(orders) {
        *entry = Padded::new(&order);
    }
    table
}

impl Assembler {
    pub(super) fn get(tables: &Tables) -> &'static Self {
        static ASSEMBLER: OnceBox<Assembler> = OnceBox::new();
        ASSEMBLER.get_or_init(|| Self::new(tables))
    }

    #[cold]
    fn new(tables: &Tables) -> Box<Self> {
        let listings = tables.layouts.listings.iter();
        let mut assembler = Box::new(Self {
            first_boxes: padded(listings.map(|listing| listing.map(|digit| digit + 1))),
            moves: padded(tables.moves.iter().copied()),
            relabellings: padded((0..order::OF_TRIPLES).map(order::of_triples)),
            shapes: [[Padded([0; 16]); 2]; 256],
            first_fillings: [0; 256],
            fillings: [0; _],
            row_starts: ORDERS_WITHIN_TRIPLES
                .map(|rows| core::array::from_fn(|row| rows.0[row] % 3 * 9)),
        });
        for (index, shape) in tables.shapes.iter().enumerate() {
            assembler.shapes[index] = [Padded::new(&shape.digits), Padded::new(&shape.columns)];
            assembler.first_fillings[index] =
                tables.classes[usize::from(shape.class)].first_filling;
        }
        let fillings = FILLINGS.as_flattened().as_flattened();
        assembler.fillings[..fillings.len()].copy_from_slice(fillings);
        assembler
    }

    /// `lower_bands` are in their final order.
    #[inline(always)]
    pub(super) fn assemble<S: Simd>(
        &self,
        simd: S,
        top_band: &Band,
        lower_bands: &[LowerBand; 2],
        dressing: &Dressing,
        grid: &mut Grid,
    ) {
        let first_box = &self.first_boxes[dressing.first_box % 512];
        let dressed = Rearrangement::new(simd, first_box, dressing.column_order as u8);
        let top = self.to_key(simd, top_band.map).then(dressed);
        let row_starts = self.row_starts[dressing.row_order % 256].as_chunks().0;
        self.write_band(top_band, top, &row_starts[0], 0, grid);

        for (nth, lower) in lower_bands.iter().enumerate() {
            let first_box = &self.moves[usize::from(lower.first_move) % 64];
            let under_top = Rearrangement::new(simd, first_box, lower.column_order);
            let whole = self.to_key(simd, lower.band.map).then(under_top).then(top);
            self.write_band(&lower.band, whole, &row_starts[nth + 1], 3 + nth * 3, grid);
        }
    }

    #[inline(always)]
    fn to_key<S: Simd>(&self, simd: S, map: &KeyMap) -> Rearrangement<S> {
        let [digits, columns] = &self.shapes[usize::from(map.shape)];
        let shape = Rearrangement {
            digits: digits.load(simd),
            columns: columns.load(simd),
        };
        let relabelling = &self.relabellings[usize::from(map.relabelling) % 2048];
        shape.then(Rearrangement::new(simd, relabelling, map.column_order))
    }

    #[inline(always)]
    fn write_band<S: Simd>(
        &self,
        band: &Band,
        whole: Rearrangement<S>,
        row_starts: &[u8; 3],
        first_row: usize,
        grid: &mut Grid,
    ) {
        let filling = (self.first_fillings[usize::from(band.map.shape)] + band.filling) * 27;
        for (nth, &row_start) in row_starts.iter().enumerate() {
            let start = usize::from(filling) + usize::from(row_start);
            let row = u8x16::from_slice(whole.digits.simd, &self.fillings[start..start + 16]);
            store_row(
                &mut grid.0,
                first_row + nth,
                shuffle(shuffle(whole.digits, row), whole.columns),
            );
        }
    }
}

/// A relabelling of digits and a reordering of columns.
#[derive(Clone, Copy)]
struct Rearrangement<S: Simd> {
    digits: u8x16<S>,
    columns: u8x16<S>,
}

impl<S: Simd> Rearrangement<S> {
    #[inline(always)]
    fn new(simd: S, digits: &Padded, column_order: u8) -> Self {
        Self {
            digits: digits.load(simd),
            columns: ORDERS_WITHIN_TRIPLES[usize::from(column_order)].load(simd),
        }
    }

    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self {
            digits: shuffle(next.digits, self.digits),
            columns: shuffle(self.columns, next.columns),
        }
    }
}
