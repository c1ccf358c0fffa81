//! German whispers, whose neighbours are far apart.

use alloc::vec;

use super::{Makes, Rule};
use crate::variant::mark::{Demand, Form, Kind};
use crate::variant::shape::{Colour, Shape};

pub(super) static LINE: Kind = Kind {
    key: "whispers",
    form: Form::Line {
        is_directed: false,
        needs_drawing: true,
    },
    usual_value: |side| Some(side.div_ceil(2)),
    words: "Whispers: two digits that follow each other on a green line differ by at least \
        {value}.",
    draw: |line, _| vec![Shape::line(&line.cells, Colour::Green, 22)],
    demand: Demand::Steps(|a, b, gap| u16::from(a.abs_diff(b)) >= gap),
    ..Kind::PLAIN
};

pub(super) static RULE: Rule = Rule {
    name: "whispers",
    kinds: &[&LINE],
    makes: Makes::Marks {
        lay: |canvas, start| {
            let (side, gap) = (canvas.size.side(), canvas.size.side().div_ceil(2) as u8);
            let is_far = |digits: &[u8], next: u8| digits[digits.len() - 1].abs_diff(next) >= gap;
            let most = 3 + canvas.random.index(side / 2) + side / 6;
            let cells = canvas.line(start, 2, most, is_far, |_| true)?;
            Some(LINE.on(&cells, Some(gap.into())))
        },
        density: 45,
    },
};
