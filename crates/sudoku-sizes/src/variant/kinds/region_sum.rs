//! Lines that have the same sum in each box that they pass through.

use alloc::{vec, vec::Vec};

use crate::variant::geometry::{Setting, sum_of};
use crate::variant::mark::{Demand, Form, Kind, Mark};
use crate::variant::shape::{Colour, Shape};

pub(super) static LINE: Kind = Kind {
    key: "regionsumline",
    form: Form::Line {
        is_directed: false,
        needs_drawing: true,
    },
    words: "Region sum lines: the borders of boxes or regions cut a blue line into pieces, and all \
        pieces of one line have the same sum.",
    draw: |line, _| vec![Shape::line(&line.cells, Colour::Blue, 22)],
    demand: Demand::Other {
        holds: |line, board, setting| {
            let pieces = pieces(line, setting);
            (pieces.iter()).all(|piece| sum_of(piece, board) == sum_of(&pieces[0], board))
        },
        tie: |line, builder| {
            let pieces = pieces(line, builder.setting());
            let shortest = pieces.iter().min_by_key(|piece| piece.len());
            let shortest = shortest.expect("a line has cells");
            for piece in pieces.iter().filter(|&piece| piece != shortest) {
                let minus = shortest.iter().map(|&cell| (cell, -1));
                let terms = minus.chain(piece.iter().map(|&cell| (cell, 1)));
                builder.sum(terms, 0, shortest.len() == 1);
            }
        },
        tells: |digit, _| digit,
    },
    ..Kind::PLAIN
};

/// Where a line closes a loop, its last piece joins its first.
fn pieces(line: &Mark, setting: &Setting) -> Vec<Vec<u8>> {
    let region = |cell: &u8| setting.regions[usize::from(*cell)];
    let pieces = line.cells.chunk_by(|a, b| region(a) == region(b));
    let mut pieces = Vec::from_iter(pieces.map(<[u8]>::to_vec));
    if pieces.len() > 1 && line.cells.first() == line.cells.last() {
        let last = pieces.pop().into_iter().flatten().rev().skip(1);
        pieces[0].extend(last);
    }
    pieces
}
