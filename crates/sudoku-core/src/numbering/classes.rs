//! Sorts the keys into classes, and finds how each key is reached from its class's first.

use alloc::{boxed::Box, vec, vec::Vec};

use super::layout::{self, Layouts, Placed};
use super::splits::KEY_ROOM;
use crate::order::{self, OF_THREE, Order, inverse, look_up};

pub(super) const KEYS: usize = layout::COUNT * layout::COUNT;

/// A class's first key with its boxes reordered, and relabelled so that the first has layout 0.
pub(super) struct Shape {
    pub(super) class: u8,
    /// The new label of each digit.
    pub(super) digits: Order,
    /// The old column that each new column comes from.
    pub(super) columns: Order,
}

/// How a band of a class's first key becomes a band of another key: it takes a shape, then is
/// relabelled in a way that keeps layout 0, then has its columns sorted within boxes.
///
/// ```text
/// bit  31            24 23     16 15             0
///     ┌────────────────┬─────────┬────────────────┐
///     │  column order  │  shape  │  relabelling   │   both orders are for `order::of_triples`
///     └────────────────┴─────────┴────────────────┘
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct KeyMap(u32);

impl KeyMap {
    fn new(shape: u8, relabelling: u16, column_order: u8) -> Self {
        Self(u32::from(column_order) << 24 | u32::from(shape) << 16 | u32::from(relabelling))
    }

    #[inline(always)]
    pub(super) fn shape(self) -> u16 {
        (self.0 >> 16 & 255) as u16
    }

    #[inline(always)]
    pub(super) fn relabelling(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    pub(super) fn column_order(self) -> u16 {
        (self.0 >> 24) as u16
    }
}

pub(super) struct Classified {
    pub(super) shapes: Vec<Shape>,
    /// For each key.
    pub(super) maps: Box<[KeyMap; KEY_ROOM]>,
    /// For each key.
    pub(super) class_of: Vec<u8>,
    /// For each class, its first key and its number of keys.
    pub(super) classes: Vec<(usize, u64)>,
}

/// The layouts of a key's three boxes.
pub(super) fn boxes_of(key: usize) -> [usize; 3] {
    [0, key / layout::COUNT, key % layout::COUNT]
}

pub(super) fn key_of(second: Placed, third: Placed) -> usize {
    usize::from(second.layout) * layout::COUNT + usize::from(third.layout)
}

const NO_CLASS: u8 = u8::MAX;

impl Classified {
    /// Each key that has no class yet founds one. Every order of its boxes, with every relabelling
    /// that gives the first box layout 0, reaches the class's other keys. The first way to reach a
    /// key is its map.
    pub(super) fn derive(layouts: &Layouts) -> Self {
        let relabellings = (0..order::OF_TRIPLES).map(order::of_triples);
        let powers: Vec<[u16; 9]> = relabellings.map(|digits| layout::powers(&digits)).collect();
        let maps = vec![KeyMap::default(); KEY_ROOM].try_into();
        let mut found = Self {
            shapes: Vec::new(),
            maps: maps.expect("the length is right"),
            class_of: vec![NO_CLASS; KEYS],
            classes: Vec::new(),
        };
        for first_key in 0..KEYS {
            if found.class_of[first_key] == NO_CLASS {
                let shapes = 0..OF_THREE.len();
                let keys = shapes.map(|boxes| found.add_shape(layouts, &powers, first_key, boxes));
                let keys = keys.sum();
                found.classes.push((first_key, keys));
            }
        }
        found
    }

    /// Maps the keys that one order of the boxes reaches, and returns how many were new.
    fn add_shape(
        &mut self,
        layouts: &Layouts,
        powers: &[[u16; 9]],
        first_key: usize,
        box_order: usize,
    ) -> u64 {
        /// The number of each order of three's inverse.
        const INVERSES: [u8; 6] = [0, 1, 2, 4, 3, 5];

        let boxes = boxes_of(first_key);
        let listings = OF_THREE[box_order].map(|at| layouts.listings[boxes[usize::from(at)]]);
        let digits = inverse(&listings[0]);
        let [_, second, third] = listings.map(|listing| look_up(&digits, &listing));
        let class = self.classes.len() as u8;
        let shape = self.shapes.len() as u8;

        let mut keys = 0;
        for (relabelling, powers) in (0..).zip(powers) {
            let (second, third) = (layouts.find(&second, powers), layouts.find(&third, powers));
            let key = key_of(second, third);
            if self.class_of[key] == NO_CLASS {
                let first_order = (relabelling / order::WITHIN_TRIPLES as u16) as u8;
                let undo = |order: u8| INVERSES[usize::from(order)];
                self.class_of[key] = class;
                let columns = (undo(first_order) * 6 + undo(second.order)) * 6 + undo(third.order);
                self.maps[key] = KeyMap::new(shape, relabelling, columns);
                keys += 1;
            } else if relabelling == 0 {
                // The relabellings form a group, so an earlier shape has reached all the rest too.
                return 0;
            }
        }
        self.shapes.push(Shape {
            class,
            digits,
            columns: order::of_triples(box_order * order::WITHIN_TRIPLES),
        });
        keys
    }
}
