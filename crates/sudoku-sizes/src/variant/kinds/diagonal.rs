//! The two long diagonals, as houses.

use alloc::vec;

use super::{Makes, Rule};
use crate::variant::mark::{Form, Kind, Mark};
use crate::variant::shape::Shape;

pub(super) static DIAGONAL: Kind = Kind {
    key: "diagonal",
    form: Form::Diagonal,
    words: "Diagonals: each long diagonal that has a line holds each digit once.",
    draw: |mark, _| {
        let rises = mark.cells[0] != 0;
        vec![Shape::Diagonal { rises }]
    },
    has_no_repeats: true,
    ..Kind::PLAIN
};

pub(super) static RULE: Rule = Rule {
    name: "diagonal",
    kinds: &[&DIAGONAL],
    makes: Makes::Law {
        marks: |size| {
            [false, true]
                .map(|rises| Mark::diagonal(&DIAGONAL, size, rises))
                .into()
        },
        strictness: 1,
    },
};
