//! X and V, between digits that add up to 10 and 5.

use alloc::{format, vec};

use super::{Makes, Rule};
use crate::variant::geometry::{names, pairs};
use crate::variant::mark::{Demand, Form, Kind};
use crate::variant::shape::Shape;

pub(super) static LETTER: Kind = Kind {
    key: "xv",
    form: Form::Edge(&[("X", 10), ("V", 5)]),
    words: "X and V: the two digits beside an X add up to 10, and those beside a V to 5.",
    says: |letter, size| {
        format!(
            "{} = {}",
            names(&letter.cells, " + ", size),
            letter.number()
        )
    },
    draw: |letter, _| {
        vec![Shape::Dot {
            cells: [letter.cells[0], letter.cells[1]],
            colour: None,
            text: if letter.number() == 10 { "X" } else { "V" }.into(),
        }]
    },
    demand: Demand::Steps(|a, b, sum| u16::from(a + b) == sum),
    ..Kind::PLAIN
};

pub(super) static NO_LETTER: Kind = Kind {
    key: "negative xv",
    form: Form::Negative("xv"),
    words: "All X and V are given: digits that share an edge without one never add up to 10 or 5.",
    parts: Some(|_, marks, size| {
        let letters = marks.iter().filter(|mark| *mark.kind == LETTER);
        let edges = pairs(size, &[(0, 1), (1, 0)]);
        let bare = edges.filter(|edge| !letters.clone().any(|it| it.cells[..] == edge[..]));
        bare.map(|edge| NO_LETTER.on(&edge, None)).collect()
    }),
    demand: Demand::Steps(|a, b, _| ![5, 10].contains(&(a + b))),
    ..Kind::PLAIN
};

pub(super) static RULE: Rule = Rule {
    name: "xv",
    kinds: &[&LETTER],
    makes: Makes::Marks {
        lay: |canvas, cell| canvas.edge(cell, &[(&LETTER, 10), (&LETTER, 5)]),
        density: 40,
    },
};
