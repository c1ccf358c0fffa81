//! Sums of the digits between the smallest and the largest in a row or column.

use alloc::{format, vec, vec::Vec};

use sudoku_core::kernel::Bits;

use crate::variant::geometry::{names, sum_of};
use crate::variant::mark::{Demand, Form, Kind};
use crate::variant::solver::sets_of;

pub(super) static SUM: Kind = Kind {
    key: "sandwichsum",
    form: Form::Outside { is_diagonal: false },
    words: "Sandwiches: a number outside the board is the sum of the digits that lie between the 1 \
        and the {side} in its row or column.",
    says: |sum, size| {
        let ends = [sum.cells[0], sum.cells[size.side() - 1]];
        format!("{}: {}", names(&ends, " to ", size), sum.number())
    },
    draw: |sum, size| vec![sum.outside_shape(size)],
    demand: Demand::Other {
        holds: |sum, board, setting| {
            let place = |digit| {
                sum.each()
                    .position(|cell| usize::from(board[cell]) == digit)
            };
            let crusts = place(1).zip(place(setting.size.side()));
            crusts.is_some_and(|(a, b)| {
                sum_of(&sum.cells[a.min(b) + 1..a.max(b)], board) == sum.number()
            })
        },
        tie: |sum, builder| {
            let (side, total) = (builder.side(), sum.number());
            let crusts = 1 | 1 << (side - 1);
            let fillings = (0..side - 1).flat_map(|length| sets_of(length, total, side));
            let fillings = Vec::from_iter(fillings.filter(|set| set & crusts == 0));
            builder.filter(&sum.cells, move |line| narrow(line, crusts, &fillings));
        },
        tells: |digit, _| digit,
    },
    ..Kind::PLAIN
};

/// Keeps the candidates of each filling and place that leave every cell one.
fn narrow(line: &mut [u16], crusts: u16, fillings: &[u16]) {
    let mut kept = [0; 9];
    for &filling in fillings {
        let gap = filling.size() + 1;
        for first in 0..line.len() - gap {
            let allowed = |place: usize| match place.wrapping_sub(first) {
                offset if offset == 0 || offset == gap => line[place] & crusts,
                offset if offset < gap => line[place] & filling,
                _ => line[place] & !(filling | crusts),
            };
            if (0..line.len()).all(|place| allowed(place) != 0) {
                let all = (0..line.len()).fold(0, |all, place| all | allowed(place));
                let possible = if all.size() == line.len() {
                    line.len()
                } else {
                    0
                };
                (0..possible).for_each(|place| kept[place] |= allowed(place));
            }
        }
    }
    line.copy_from_slice(&kept[..line.len()]);
}
