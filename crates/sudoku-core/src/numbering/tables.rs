//! The numbering's tables, derived once. A class's large ones wait until it is first met.

use alloc::{boxed::Box, vec::Vec};

use once_cell::race::OnceBox;

use super::{
    STRUCTURES,
    buckets::{Buckets, WEIGHTS, bucket_of},
    classes::{self, Classified, KeyMap},
    divisor::Divisor,
    layout::{self, Band, Layouts, Listing},
    splits::{self, ClassShares, Lower, Shares},
};
use crate::order::{self, Order, look_up};

/// Each class's number of fillings, and of completions.
const CLASS_COUNTS: [(u64, u64); 44] = include!(concat!(env!("OUT_DIR"), "/class_counts.rs"));

/// Every class's fillings, one class after another.
pub(super) static FILLINGS: &[Band] = {
    let digits = include_bytes!(concat!(env!("OUT_DIR"), "/fillings.bin"));
    digits.as_chunks().0.as_chunks().0
};

/// The guide has an entry for each 2³⁶ structures.
const GUIDE_SHIFT: u32 = 36;

pub(super) struct Tables {
    pub(super) layouts: Layouts,
    pub(super) moves: Vec<Listing>,
    pub(super) keys: Classified,
    pub(super) classes: Vec<Class>,
    /// The distinct numbers of fillings, ascending.
    pub(super) weights: [Divisor; WEIGHTS],
    /// For each key, the place of its weight in `weights`.
    weight_places: Vec<u8>,
    /// For each layout.
    shares: [OnceBox<Shares>; layout::COUNT],
    guide: Vec<u8>,
}

/// A class's structures are numbered `start + (completion × keys + key) × weight + filling`.
pub(super) struct Class {
    pub(super) start: u64,
    pub(super) end: u64,
    /// `keys × weight`.
    pub(super) top_bands: Divisor,
    pub(super) weight: Divisor,
    /// Its place in [`FILLINGS`].
    pub(super) first_filling: u16,
    pub(super) first_key: usize,
    details: OnceBox<Details>,
}

pub(super) struct Details {
    pub(super) buckets: Buckets,
    pub(super) shares: ClassShares<'static>,
    /// The class's keys, ascending.
    pub(super) keys: Vec<u32>,
    /// Their maps again, to save the hot loop a dependent load.
    pub(super) maps: Vec<KeyMap>,
}

/// Two tables, held where a loop's stores don't make it load their addresses again.
#[derive(Clone, Copy)]
pub(super) struct ClassFinder<'a> {
    guide: &'a [u8],
    classes: &'a [Class],
}

impl<'a> ClassFinder<'a> {
    #[inline(always)]
    pub(super) fn at(self, structure: u64) -> &'a Class {
        let mut index = usize::from(self.guide[(structure >> GUIDE_SHIFT) as usize]);
        while structure >= self.classes[index].end {
            index += 1;
        }
        &self.classes[index]
    }
}

impl Tables {
    #[inline]
    pub(super) fn get() -> &'static Self {
        static TABLES: OnceBox<Tables> = OnceBox::new();
        TABLES.get_or_init(|| Box::new(Self::derive()))
    }

    fn derive() -> Self {
        let layouts = Layouts::derive();
        let moves = splits::moves();
        let found = Classified::derive(&layouts);
        let mut weights = CLASS_COUNTS.map(|(weight, _)| weight).to_vec();
        weights.sort_unstable();
        weights.dedup();
        let places =
            CLASS_COUNTS.map(|(weight, _)| weights.partition_point(|&other| other < weight) as u8);
        let place_of = |&class: &u8| places[usize::from(class)];
        let weight_places = found.class_of.iter().map(place_of).collect();

        let mut classes = Vec::new();
        let mut guide = Vec::new();
        let (mut start, mut first_filling) = (0, 0);
        for (&(first_key, keys), (weight, completions)) in found.classes.iter().zip(CLASS_COUNTS) {
            let end = start + completions * keys * weight;
            guide.resize(end.div_ceil(1 << GUIDE_SHIFT) as usize, classes.len() as u8);
            classes.push(Class {
                start,
                end,
                top_bands: Divisor::new(keys * weight),
                weight: Divisor::new(weight),
                first_filling,
                first_key,
                details: OnceBox::new(),
            });
            (start, first_filling) = (end, first_filling + weight as u16);
        }
        debug_assert_eq!(start, STRUCTURES);

        Self {
            layouts,
            moves,
            keys: found,
            classes,
            weights: core::array::from_fn(|place| Divisor::new(weights[place])),
            weight_places,
            shares: [const { OnceBox::new() }; _],
            guide,
        }
    }

    #[inline(always)]
    pub(super) fn class_finder(&self) -> ClassFinder<'_> {
        ClassFinder {
            guide: &self.guide,
            classes: &self.classes,
        }
    }

    /// The class that a structure belongs to.
    pub(super) fn class_at(&self, structure: u64) -> &Class {
        self.class_finder().at(structure)
    }

    pub(super) fn class_of_key(&self, key: usize) -> &Class {
        &self.classes[usize::from(self.keys.class_of[key])]
    }

    /// The relabelling and the order of columns that lead to a key from its class's first.
    pub(super) fn map_to(&self, key: usize) -> (Order, Order) {
        let map = self.keys.maps[key];
        let shape = &self.keys.shapes[usize::from(map.shape())];
        let digits = look_up(&order::of_triples(map.relabelling().into()), &shape.digits);
        let columns = order::of_triples(map.column_order().into());
        (digits, look_up(&shape.columns, &columns))
    }

    pub(super) fn bucket_for(&self, lower_bands: [Lower; 2]) -> u8 {
        bucket_of(lower_bands.map(|lower| self.weight_places[lower.key()]))
    }

    #[inline(always)]
    pub(super) fn details<'a>(&'static self, class: &'a Class) -> &'a Details {
        class.details.get_or_init(|| self.derive_details(class))
    }

    #[cold]
    fn derive_details(&'static self, class: &Class) -> Box<Details> {
        let shares = ClassShares([1, 2].map(|at| {
            let layout = classes::boxes_of(class.first_key)[at];
            let top = &self.layouts.listings[layout];
            self.shares[layout]
                .get_or_init(|| Box::new(Shares::derive(&self.layouts, &self.moves, top)))
        }));
        let bucket_by_split = shares.by_split(&self.weight_places, bucket_of);
        let index = self.keys.class_of[class.first_key];
        let members = (0..)
            .zip(&self.keys.class_of)
            .filter(|&(_, &class)| class == index);
        let keys: Vec<u32> = members.map(|(key, _)| key).collect();
        let maps = keys
            .iter()
            .map(|&key| self.keys.maps[key as usize])
            .collect();
        Box::new(Details {
            buckets: Buckets::sort(index, &bucket_by_split, &self.weights),
            shares,
            keys,
            maps,
        })
    }
}
