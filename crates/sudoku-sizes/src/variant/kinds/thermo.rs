//! Thermometers, whose digits rise from the bulb.

use alloc::vec;

use super::{Makes, Rule};
use crate::variant::geometry::names;
use crate::variant::mark::{Demand, Form, Kind};
use crate::variant::shape::{Colour, Shape};

pub(super) static THERMOMETER: Kind = Kind {
    key: "thermometer",
    form: Form::Line {
        is_directed: true,
        needs_drawing: false,
    },
    words: "Thermometers: the digits on a grey line strictly increase from its round bulb.",
    says: |line, size| names(&line.cells, " < ", size),
    draw: |line, _| {
        let bulb = Shape::grey_spot(line.cells[0], true);
        vec![Shape::line(&line.cells, Colour::Grey, 30), bulb]
    },
    demand: Demand::Steps(|a, b, _| a < b),
    ..Kind::PLAIN
};

pub(super) static RULE: Rule = Rule {
    name: "thermo",
    kinds: &[&THERMOMETER],
    makes: Makes::Marks {
        lay: |canvas, bulb| {
            let rises = |digits: &[u8], next| digits[digits.len() - 1] < next;
            let cells = canvas.line(bulb, 2, canvas.size.side(), rises, |_| true)?;
            Some(THERMOMETER.on(&cells, None))
        },
        density: 50,
    },
};
