//! Tables that lead from any full band to its minlex form, one of 416.
//!
//! A band is **normal** if each digit is named after its column in the first row, from 0:
//!
//! ```text
//! 012 345 678
//! 346 078 125   one of 12,096 second rows
//! 578 126 034   one of the 216 third rows that fit under it
//! ```
//!
//! One table for all 2.6 million would take too long to derive, so there are two steps. Reordering
//! the columns, and naming the digits anew, brings the second row to one of 15 **openings**. An
//! opening and a third row make an **entry**, which has a class and a list of the **ways** to that
//! class's minlex band.

use alloc::{boxed::Box, vec, vec::Vec};
use core::array;

use once_cell::race::OnceBox;

use crate::{
    bits::Bits,
    order::{self, OF_THREE, OF_TRIPLES, Order, UNMOVED, WITHIN_TRIPLES, inverse, look_up},
    rows::Padded,
    table::table,
};

/// A way to turn an entry's band into its minlex form, in the terms of a `Transform`.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) columns: Padded,
    pub(super) digits: Padded,
    pub(super) rows: [u8; 3],
}

/// An opening's number, above the 11 bits of the column order that leads to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Step(u16);

impl Step {
    pub(super) const UNKNOWN: Self = Self(u16::MAX);

    fn new(opening: usize, column_order: usize) -> Self {
        Self((opening << 11 | column_order) as u16)
    }

    /// A number for [`order::of_triples`].
    #[inline(always)]
    pub(super) fn column_order(self) -> usize {
        usize::from(self.0 & 2047)
    }

    /// The entry of the opening with this third row.
    #[inline(always)]
    pub(super) fn entry(self, third: &[u8]) -> usize {
        let [left, middle, right] = parts(third);
        let orders = left.order * 36 + middle.order * 6 + right.order;
        self.first_entry() + usize::from(orders)
    }

    /// The entry of the opening with its smallest third row.
    #[inline(always)]
    pub(super) fn first_entry(self) -> usize {
        usize::from(self.0 >> 11) * WITHIN_TRIPLES
    }
}

/// What three digits in one box add to the number of their row.
#[derive(Clone, Copy)]
struct Part {
    /// The order of the three by size, below 6.
    order: u8,
    /// In a second row's left box: which of the 20 sets of digits from 3 to 8 they are.
    left_set: u8,
    /// In its middle box: which digits from 0 to 2 are among them. The left box fixes how many,
    /// which leaves 3 choices at most, and fixes the others.
    middle_set: u8,
}

/// By the three digits, as a number in base 9.
static PARTS: [Part; 729] = {
    /// How many smaller sets of bits are of the same size.
    const fn place_among_equals(set: u32) -> u8 {
        let (mut smaller, mut count) = (0u32, 0);
        while smaller < set {
            count += (smaller.count_ones() == set.count_ones()) as u8;
            smaller += 1;
        }
        count
    }
    const fn part(a: usize, b: usize, c: usize) -> Part {
        let set = 1 << a | 1 << b | 1 << c;
        Part {
            order: ((a > b) as u8 + (a > c) as u8) * 2 + (b > c) as u8,
            left_set: place_among_equals(set >> 3),
            middle_set: place_among_equals(set & 7),
        }
    }
    table!(part(0, 0, 0), |code| part(
        code / 81,
        code / 9 % 9,
        code % 9
    ))
};

#[inline(always)]
fn parts(row: &[u8]) -> [Part; 3] {
    let digit = |column: usize| usize::from(row[column]);
    let part = |at: usize| PARTS[digit(at) * 81 + digit(at + 1) * 9 + digit(at + 2)];
    [part(0), part(3), part(6)]
}

/// The place in [`OF_THREE`] of the order by size of the digits in one box of a row.
pub(super) fn order_by_size(row: &Order, at: usize) -> u8 {
    parts(row)[at].order
}

const SECOND_ROWS: usize = 20 * 3 * WITHIN_TRIPLES;

#[inline(always)]
fn number_of_second(row: &[u8]) -> usize {
    let [left, middle, right] = parts(row);
    let sets = usize::from(left.left_set * 3 + middle.middle_set);
    sets * WITHIN_TRIPLES + usize::from(left.order * 36 + middle.order * 6 + right.order)
}

pub(super) struct Bands {
    /// Each column order and its inverse.
    pub(super) orders: Vec<[Padded; 2]>,
    /// By the number of a second row.
    steps: Vec<Step>,
    /// By entry. Classes are numbered in the order of their minlex bands.
    pub(super) classes: Vec<u16>,
    /// By class, the first eight digits of the second and third row of its minlex band, highest first.
    pub(super) minlex: Vec<[u64; 2]>,
    /// By entry, where its ways start; then the end of the last.
    first_ways: Vec<u16>,
    ways: Vec<Way>,
}

/// A second row that no order of the columns makes smaller.
struct Opening {
    row: Order,
    /// The column orders that leave it as it is.
    keeping: Vec<Order>,
}

impl Bands {
    pub(super) fn get() -> &'static Self {
        static BANDS: OnceBox<Bands> = OnceBox::new();
        BANDS.get_or_init(|| Box::new(Self::derive()))
    }

    /// The step from a normal band with this second row.
    #[inline(always)]
    pub(super) fn step(&self, second: &[u8]) -> Step {
        self.steps[number_of_second(second)]
    }

    #[inline(always)]
    pub(super) fn ways(&self, entry: usize) -> &[Way] {
        &self.ways[self.first_ways[entry].into()..self.first_ways[entry + 1].into()]
    }

    fn derive() -> Self {
        let orders = (0..OF_TRIPLES).map(order::of_triples);
        let orders: Vec<[Order; 2]> = orders.map(|order| [order, inverse(&order)]).collect();
        let (steps, openings) = find_openings(&orders);

        // Bands come in ascending order, so the first that is met of a class is its minlex form.
        let mut classes = vec![0; openings.len() * WITHIN_TRIPLES];
        let mut ways = vec![Vec::new(); classes.len()];
        let mut minlex = Vec::new();
        for (number, opening) in openings.iter().enumerate() {
            for third in rows_under(&[UNMOVED, opening.row]) {
                if ways[Step::new(number, 0).entry(&third)].is_empty() {
                    let band = [UNMOVED, opening.row, third];
                    for (entry, way) in entries_of_class(band, &steps, &openings) {
                        classes[entry] = minlex.len() as u16;
                        ways[entry].push(way);
                    }
                    let key = |row: Order| u64::from_be_bytes(array::from_fn(|column| row[column]));
                    minlex.push([opening.row, third].map(key));
                }
            }
        }

        let mut first_ways = vec![0];
        for (entry, ways) in ways.iter().enumerate() {
            first_ways.push(first_ways[entry] + ways.len() as u16);
        }
        let padded = |pair: &[Order; 2]| pair.each_ref().map(Padded::new);
        Self {
            orders: orders.iter().map(padded).collect(),
            steps,
            classes,
            minlex,
            first_ways,
            ways: ways.concat(),
        }
    }
}

/// A row of a normal band, once the columns are reordered and the band is normal again.
pub(super) fn reordered(row: &Order, order: &Order, inverse: &Order) -> Order {
    look_up(inverse, &look_up(row, order))
}

fn find_openings(orders: &[[Order; 2]]) -> (Vec<Step>, Vec<Opening>) {
    let mut steps = vec![Step::UNKNOWN; SECOND_ROWS];
    let mut openings = Vec::new();
    for row in rows_under(&[UNMOVED]) {
        if steps[number_of_second(&row)] != Step::UNKNOWN {
            continue;
        }
        let mut keeping = Vec::new();
        for (number, [order, inverse]) in orders.iter().enumerate() {
            let before = reordered(&row, inverse, order);
            steps[number_of_second(&before)] = Step::new(openings.len(), number);
            if before == row {
                keeping.push(*order);
            }
        }
        openings.push(Opening { row, keeping });
    }
    (steps, openings)
}

/// Every way in which a band can become an entry, turned round to lead back to the band.
fn entries_of_class<'a>(
    band: [Order; 3],
    steps: &'a [Step],
    openings: &'a [Opening],
) -> impl Iterator<Item = (usize, Way)> + 'a {
    OF_THREE.into_iter().flat_map(move |row_order| {
        let rows = row_order.map(|row| band[usize::from(row)]);
        let names = inverse(&rows[0]);
        let [_, second, third] = rows.map(|row| look_up(&names, &row));
        let step = steps[number_of_second(&second)];
        let to_opening = order::of_triples(step.column_order());
        let keeping = &openings[usize::from(step.0 >> 11)].keeping;
        keeping.iter().map(move |keeping| {
            let columns = look_up(&to_opening, keeping);
            let back = inverse(&columns);
            let place_of = |row| row_order.iter().take_while(|&&old| old != row).count() as u8;
            let way = Way {
                columns: Padded::new(&back),
                digits: Padded::new(&look_up(&rows[0], &columns)),
                rows: array::from_fn(|row| place_of(row as u8)),
            };
            (step.entry(&reordered(&third, &columns, &back)), way)
        })
    })
}

/// The rows that can follow these in a band, ascending.
pub(super) fn rows_under(above: &[Order]) -> Vec<Order> {
    fn extend(row: &mut Order, column: usize, unused: u16, open: [u16; 3], all: &mut Vec<Order>) {
        if column == 9 {
            return all.push(*row);
        }
        for digit in (unused & open[column / 3]).ones() {
            row[column] = digit as u8;
            extend(row, column + 1, unused ^ 1 << digit, open, all);
        }
    }
    let open = [0, 3, 6].map(|at| {
        let in_box = above.iter().flat_map(|row| &row[at..at + 3]);
        in_box.fold(511, |open, digit| open & !(1 << digit))
    });
    let mut all = Vec::new();
    extend(&mut [0; 9], 0, 511, open, &mut all);
    all
}
