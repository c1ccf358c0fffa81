//! Arrows, whose digits add up to the number in the bulb.

use alloc::{format, vec};

use super::{Makes, Rule};
use crate::variant::geometry::{names, sum_of};
use crate::variant::mark::{Demand, Form, Kind, Mark};
use crate::variant::shape::{Colour, Shape};

pub(super) static ARROW: Kind = Kind {
    key: "arrow",
    form: Form::Arrow,
    words: "Arrows: the digits along an arrow add up to the number in its circle. They may repeat \
        where the other rules allow.",
    says: |arrow, size| {
        let ((bulb, shaft), name) = (ends(arrow), |cells, between| names(cells, between, size));
        match bulb.len() {
            1 => format!("{} = {}", name(bulb, ""), name(shaft, " + ")),
            _ => format!("the number {} = {}", name(bulb, " "), name(shaft, " + ")),
        }
    },
    draw: |arrow, size| {
        let line = Shape::Line {
            cells: arrow.shaft_from_bulb(size).to_vec(),
            colour: Colour::DarkGrey,
            width: 5,
            has_head: true,
        };
        let bulb = Shape::Spot {
            cells: ends(arrow).0.into(),
            is_round: true,
            colour: Colour::White,
            outline: Some(Colour::DarkGrey),
            width: 76,
        };
        vec![line, bulb]
    },
    demand: Demand::Other {
        holds: |arrow, board, _| {
            let (bulb, shaft) = ends(arrow);
            let push = |number, cell: &u8| 10 * number + u16::from(board[usize::from(*cell)]);
            bulb.iter().fold(0, push) == sum_of(shaft, board)
        },
        tie: |arrow, builder| {
            let (bulb, shaft) = ends(arrow);
            let places = bulb.iter().rev().zip([-1, -10, -100]);
            let terms = places.chain(shaft.iter().map(|cell| (cell, 1)));
            // A single digit has few ways to be a sum, so trying them all is cheap.
            builder.sum(
                terms.map(|(&cell, weight)| (cell, weight)),
                0,
                bulb.len() == 1,
            );
        },
        tells: |digit, _| digit,
    },
    ..Kind::PLAIN
};

/// The cells of the bulb, and those of the shaft.
fn ends(arrow: &Mark) -> (&[u8], &[u8]) {
    arrow.cells.split_at(arrow.number().into())
}

pub(super) static RULE: Rule = Rule {
    name: "arrow",
    kinds: &[&ARROW],
    makes: Makes::Marks {
        lay: |canvas, bulb| {
            let shaft = |digits: &[u8]| digits[1..].iter().sum::<u8>();
            let fits = |digits: &[u8], next| shaft(digits) + next <= digits[0];
            let cells = canvas.line(bulb, 3, 5, fits, |digits| shaft(digits) == digits[0])?;
            Some(ARROW.on(&cells, Some(1)))
        },
        density: 45,
    },
};
