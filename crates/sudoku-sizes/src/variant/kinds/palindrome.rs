//! Lines that read the same from both ends.

use alloc::vec;

use crate::variant::mark::{Demand, Form, Kind};
use crate::variant::shape::{Colour, Shape};

pub(super) static LINE: Kind = Kind {
    key: "palindrome",
    form: Form::Line {
        is_directed: false,
        needs_drawing: false,
    },
    words: "Palindromes: the digits on a grey line read the same from both ends.",
    draw: |line, _| vec![Shape::line(&line.cells, Colour::Grey, 22)],
    parts: Some(|line, _, _| {
        let twins = line.cells.iter().zip(line.cells.iter().rev());
        let twins = twins.take(line.cells.len() / 2);
        twins.map(|(&a, &b)| LINE.on(&[a, b], None)).collect()
    }),
    demand: Demand::Steps(|a, b, _| a == b),
    ..Kind::PLAIN
};
