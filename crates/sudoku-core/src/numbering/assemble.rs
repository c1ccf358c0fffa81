//! Writes a grid once all its choices are known. A band's maps are composed with byte shuffles,
//! and each of its rows then takes two more. With AVX-512, four more write the whole band.

use alloc::boxed::Box;

use fearless_simd::{Simd, prelude::*, u8x16, u8x32};
use once_cell::race::OnceBox;

use super::{
    BATCH,
    classes::KeyMap,
    layout, splits,
    tables::{FILLINGS, Tables},
};
use crate::{
    Grid, order,
    rows::{LANES, shuffle, store_row},
    table::table,
};

// Where the lists start in the assembler's block. But for the last, each entry is one vector.
/// Each layout's listing, with digits from 1.
const FIRST_BOXES: usize = 0;
const MOVES: usize = FIRST_BOXES + layout::COUNT * LANES;
/// Each [`order::of_triples`]. The first 216 are the orders of columns.
const ORDERS: usize = MOVES + splits::MOVES * LANES;
const SHAPE_DIGITS: usize = ORDERS + order::OF_TRIPLES * LANES;
const SHAPE_COLUMNS: usize = SHAPE_DIGITS + 256 * LANES;
/// By shape, the offset of its class's first filling.
const FIRST_FILLINGS: usize = SHAPE_COLUMNS + 256 * LANES;
/// By row order, the byte of its filling at which each row starts.
const ROW_STARTS: usize = FIRST_FILLINGS + 256 * LANES;
const DIGITS: usize = ROW_STARTS + order::WITHIN_TRIPLES * LANES;
const FILLING_BYTES: u16 = 27;

/// A band in a vector of 32 bytes is its first 16 cells and then its last 16, so that neither half
/// spills when it is stored. These are the row and the column of each byte.
const ROW_OF_BYTE: [u8; 32] = table!(0, |byte| ((byte % 16 + byte / 16 * 11) / 9) as u8);
const COLUMN_OF_BYTE: [u8; 32] = table!(0, |byte| ((byte % 16 + byte / 16 * 11) % 9) as u8);

/// A band: a filling of its class, the map to its key, and how that is fitted into the grid.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub(super) filling: u16,
    pub(super) map: KeyMap,
    /// A layout for the top band, and a move for a lower one.
    pub(super) first_box: u16,
    pub(super) column_order: u16,
}

/// The choices of a batch of grids, as offsets into the assembler's lists.
pub(super) struct Offsets {
    bands: [BandOffsets; 3],
    row_order: [u16; BATCH],
}

struct BandOffsets {
    filling: [u16; BATCH],
    shape: [u16; BATCH],
    relabelling: [u16; BATCH],
    key_column_order: [u16; BATCH],
    first_box: [u16; BATCH],
    column_order: [u16; BATCH],
}

impl Offsets {
    pub(super) const ZERO: Self = Self {
        bands: [const {
            BandOffsets {
                filling: [0; _],
                shape: [0; _],
                relabelling: [0; _],
                key_column_order: [0; _],
                first_box: [0; _],
                column_order: [0; _],
            }
        }; _],
        row_order: [0; _],
    };

    #[inline(always)]
    pub(super) fn set(&mut self, nth: usize, bands: [Band; 3], row_order: u16) {
        const ENTRY: u16 = LANES as u16;
        for (offsets, band) in self.bands.iter_mut().zip(&bands) {
            offsets.filling[nth] = band.filling * FILLING_BYTES;
            offsets.shape[nth] = band.map.shape() * ENTRY;
            offsets.relabelling[nth] = band.map.relabelling() * ENTRY;
            offsets.key_column_order[nth] = band.map.column_order() * ENTRY;
            offsets.first_box[nth] = band.first_box * ENTRY;
            offsets.column_order[nth] = band.column_order * ENTRY;
        }
        self.row_order[nth] = row_order * ENTRY;
    }
}

/// Parts of [`Tables`], padded for vector loads. As fields of a struct, the lists would each take
/// a register for their address. There is room for any 16-bit offset, so none needs a check.
#[repr(align(64))]
pub(super) struct Assembler([u8; DIGITS + (1 << 16) + 512]);

impl Assembler {
    pub(super) fn get(tables: &Tables) -> &'static Self {
        static ASSEMBLER: OnceBox<Assembler> = OnceBox::new();
        ASSEMBLER.get_or_init(|| Self::new(tables))
    }

    #[cold]
    fn new(tables: &Tables) -> Box<Self> {
        let mut block = Box::new(Self([0; _]));
        let (layouts, shapes) = (tables.layouts.listings.iter(), || tables.keys.shapes.iter());
        let orders = |count| (0..count).map(order::of_triples);
        let row_starts = orders(order::WITHIN_TRIPLES).map(|rows| rows.map(|row| row % 3 * 9));
        let classes = shapes().map(|shape| &tables.classes[usize::from(shape.class)]);
        let first_fillings = classes.map(|class| class.first_filling * FILLING_BYTES);
        block.put(FIRST_BOXES, layouts.map(|it| it.map(|digit| digit + 1)));
        block.put(MOVES, &tables.moves);
        block.put(ORDERS, orders(order::OF_TRIPLES));
        block.put(SHAPE_DIGITS, shapes().map(|shape| shape.digits));
        block.put(SHAPE_COLUMNS, shapes().map(|shape| shape.columns));
        block.put(FIRST_FILLINGS, first_fillings.map(u16::to_le_bytes));
        block.put(ROW_STARTS, row_starts);
        block.put(DIGITS, [FILLINGS.as_flattened().as_flattened()]);
        block
    }

    fn put(&mut self, list: usize, entries: impl IntoIterator<Item: AsRef<[u8]>>) {
        for (start, entry) in (list..).step_by(LANES).zip(entries) {
            self.0[start..][..entry.as_ref().len()].copy_from_slice(entry.as_ref());
        }
    }

    /// Writes the `nth` grid of a batch.
    #[inline(always)]
    pub(super) fn write<S: Simd>(&self, simd: S, offsets: &Offsets, nth: usize, grid: &mut Grid) {
        let [top, middle, bottom] = &offsets.bands;
        let dressed = self.fitting(simd, top, nth, FIRST_BOXES);
        self.write_band(offsets, nth, 0, dressed, grid);
        let whole = self.fitting(simd, middle, nth, MOVES).then(dressed);
        self.write_band(offsets, nth, 1, whole, grid);
        let whole = self.fitting(simd, bottom, nth, MOVES).then(dressed);
        self.write_band(offsets, nth, 2, whole, grid);
    }

    /// From a band's filling to its key, and on to its first box and order of columns.
    #[inline(always)]
    fn fitting<S: Simd>(
        &self,
        simd: S,
        band: &BandOffsets,
        nth: usize,
        first_boxes: usize,
    ) -> Rearrangement<S> {
        let shape = Rearrangement {
            digits: self.load(simd, SHAPE_DIGITS, band.shape[nth]),
            columns: self.load(simd, SHAPE_COLUMNS, band.shape[nth]),
        };
        let to_key = Rearrangement {
            digits: self.load(simd, ORDERS, band.relabelling[nth]),
            columns: self.load(simd, ORDERS, band.key_column_order[nth]),
        };
        let to_grid = Rearrangement {
            digits: self.load(simd, first_boxes, band.first_box[nth]),
            columns: self.load(simd, ORDERS, band.column_order[nth]),
        };
        shape.then(to_key).then(to_grid)
    }

    /// The bands above it must have been written.
    #[inline(always)]
    fn write_band<S: Simd>(
        &self,
        offsets: &Offsets,
        nth: usize,
        band: usize,
        whole: Rearrangement<S>,
        grid: &mut Grid,
    ) {
        let first = FIRST_FILLINGS + usize::from(offsets.bands[band].shape[nth]);
        let first = u16::from_le_bytes([self.0[first], self.0[first + 1]]);
        let filling = DIGITS + usize::from(first + offsets.bands[band].filling[nth]);
        let row_starts = ROW_STARTS + usize::from(offsets.row_order[nth]);
        let simd = whole.digits.simd;
        // Narrower vectors can't move bytes between their halves in one step.
        if S::u8s::LEN == 64 {
            let rows = u8x32::load_array(simd, ROW_OF_BYTE) + 3 * band as u8;
            let sources = widened(self.load(simd, row_starts, 0)).swizzle_dyn(rows)
                + widened(whole.columns).swizzle_dyn(COLUMN_OF_BYTE);
            let cells = u8x32::from_slice(simd, &self.0[filling..][..32]).swizzle_dyn(sources);
            let (first, last) = widened(whole.digits).swizzle_dyn(cells).split();
            first.store_slice(&mut grid.0[27 * band..][..LANES]);
            return last.store_slice(&mut grid.0[27 * band + 11..][..LANES]);
        }
        for row in 3 * band..3 * band + 3 {
            let source = self.load(simd, filling, self.0[row_starts + row].into());
            let digits = shuffle(whole.digits, source);
            store_row(&mut grid.0, row, shuffle(digits, whole.columns));
        }
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, start: usize, offset: u16) -> u8x16<S> {
        u8x16::from_slice(simd, &self.0[start + usize::from(offset)..][..LANES])
    }
}

#[inline(always)]
fn widened<S: Simd>(bytes: u8x16<S>) -> u8x32<S> {
    bytes.combine(u8x16::splat(bytes.simd, 0))
}

/// A relabelling of digits and a reordering of columns.
#[derive(Clone, Copy)]
struct Rearrangement<S: Simd> {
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
