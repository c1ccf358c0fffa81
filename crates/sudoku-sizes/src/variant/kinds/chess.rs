//! Digits that differ from those a knight's or a king's move away.

use alloc::vec;

use super::{Makes, Rule};
use crate::variant::geometry::pairs;
use crate::variant::mark::Kind;

pub(super) static KNIGHT: Kind = Kind {
    key: "antiknight",
    words: "Anti-knight: cells that are a knight's move apart in chess hold different digits.",
    parts: Some(|_, _, size| {
        let moves = pairs(size, &[(1, -2), (1, 2), (2, -1), (2, 1)]);
        moves.map(|pair| KNIGHT.on(&pair, None)).collect()
    }),
    has_no_repeats: true,
    ..Kind::PLAIN
};

pub(super) static KING: Kind = Kind {
    key: "antiking",
    words: "Anti-king: cells that touch, even at a corner, hold different digits.",
    parts: Some(|_, _, size| {
        let moves = pairs(size, &[(1, -1), (1, 1)]);
        moves.map(|pair| KING.on(&pair, None)).collect()
    }),
    has_no_repeats: true,
    ..Kind::PLAIN
};

pub(super) static ANTIKNIGHT: Rule = Rule {
    name: "antiknight",
    kinds: &[&KNIGHT],
    makes: Makes::Law {
        marks: |_| vec![KNIGHT.on(&[], None)],
        strictness: 4,
    },
};

pub(super) static ANTIKING: Rule = Rule {
    name: "antiking",
    kinds: &[&KING],
    makes: Makes::Law {
        marks: |_| vec![KING.on(&[], None)],
        strictness: 2,
    },
};
