//! White and black dots, and the rules about edges that have none.

use alloc::string::ToString;
use alloc::{vec, vec::Vec};

use super::{Makes, Rule};
use crate::Size;
use crate::variant::geometry::{names, pairs};
use crate::variant::mark::{Demand, Form, Kind, Mark};
use crate::variant::shape::{Colour, Shape};

pub(super) static WHITE: Kind = Kind {
    key: "difference",
    form: Form::Edge(&[]),
    usual_value: |_| Some(1),
    words: "White dots: the two digits beside a white dot differ by {value}.",
    says: |dot, size| names(&dot.cells, " and ", size),
    draw: |dot, _| draw(dot, Colour::White, 1),
    demand: Demand::Steps(differ_by),
    ..Kind::PLAIN
};

pub(super) static BLACK: Kind = Kind {
    key: "ratio",
    form: Form::Edge(&[]),
    usual_value: |_| Some(2),
    words: "Black dots: one of the two digits beside a black dot is the other times {value}.",
    says: |dot, size| names(&dot.cells, " and ", size),
    draw: |dot, _| draw(dot, Colour::Black, 2),
    demand: Demand::Steps(have_ratio),
    ..Kind::PLAIN
};

pub(super) static NO_WHITE: Kind = Kind {
    key: "nonconsecutive",
    words: "Nonconsecutive: digits that share an edge without a dot never differ by 1.",
    parts: Some(|_, marks, size| undotted(&NO_WHITE, &[1], marks, size)),
    demand: Demand::Steps(|a, b, by| !differ_by(a, b, by)),
    ..Kind::PLAIN
};

pub(super) static NO_BLACK: Kind = Kind {
    key: "negative ratio",
    form: Form::Negative("ratio"),
    words: "All black dots are given: digits that share an edge without a dot never have the ratio \
        of a black dot, which is 2 if there is none.",
    parts: Some(|_, marks, size| {
        let dots = marks.iter().filter(|mark| *mark.kind == BLACK);
        let mut ratios = Vec::from_iter(dots.map(Mark::number));
        ratios.sort_unstable();
        ratios.dedup();
        undotted(
            &NO_BLACK,
            if ratios.is_empty() { &[2] } else { &ratios },
            marks,
            size,
        )
    }),
    demand: Demand::Steps(|a, b, ratio| !have_ratio(a, b, ratio)),
    ..Kind::PLAIN
};

pub(super) static RULE: Rule = Rule {
    name: "kropki",
    kinds: &[&WHITE, &BLACK],
    makes: Makes::Marks {
        lay: |canvas, cell| canvas.edge(cell, &[(&BLACK, 2), (&WHITE, 1)]),
        density: 50,
    },
};

fn differ_by(a: u8, b: u8, difference: u16) -> bool {
    u16::from(a.abs_diff(b)) == difference
}

fn have_ratio(a: u8, b: u8, ratio: u16) -> bool {
    u32::from(a.max(b)) == u32::from(a.min(b)) * u32::from(ratio)
}

fn draw(dot: &Mark, colour: Colour, usual: u16) -> Vec<Shape> {
    let unusual = dot.value.filter(|&value| value != usual);
    vec![Shape::Dot {
        cells: [dot.cells[0], dot.cells[1]],
        colour: Some(colour),
        text: unusual.map(|value| value.to_string()).unwrap_or_default(),
    }]
}

/// A dot of either colour lifts both negative rules from its edge.
fn undotted(kind: &'static Kind, values: &[u16], marks: &[Mark], size: Size) -> Vec<Mark> {
    let dots = marks
        .iter()
        .filter(|mark| [&WHITE, &BLACK].contains(&mark.kind));
    let edges = pairs(size, &[(0, 1), (1, 0)]);
    let bare = edges.filter(|edge| !dots.clone().any(|dot| dot.cells[..] == edge[..]));
    bare.flat_map(|edge| values.iter().map(move |&value| kind.on(&edge, Some(value))))
        .collect()
}
