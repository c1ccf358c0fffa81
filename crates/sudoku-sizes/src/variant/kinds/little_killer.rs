//! Sums along a diagonal, from outside the board.

use alloc::{format, vec};

use crate::variant::geometry::{names, sum_of};
use crate::variant::mark::{Demand, Form, Kind};

pub(super) static SUM: Kind = Kind {
    key: "littlekillersum",
    form: Form::Outside { is_diagonal: true },
    words: "Little killers: a number outside the board is the sum of the diagonal that it points \
        along. Digits may repeat there where the other rules allow.",
    says: |sum, size| format!("{} = {}", names(&sum.cells, " + ", size), sum.number()),
    draw: |sum, size| vec![sum.outside_shape(size)],
    demand: Demand::Other {
        holds: |sum, board, _| sum_of(&sum.cells, board) == sum.number(),
        tie: |sum, builder| {
            builder.sum(
                sum.cells.iter().map(|&cell| (cell, 1)),
                sum.number().into(),
                false,
            );
        },
        tells: |digit, _| digit,
    },
    ..Kind::PLAIN
};
