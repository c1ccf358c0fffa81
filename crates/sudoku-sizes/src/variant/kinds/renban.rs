//! Renban lines, which hold a run of digits in any order.

use alloc::vec;

use super::{Makes, Rule};
use crate::variant::geometry::Cells;
use crate::variant::mark::{Demand, Form, Kind};
use crate::variant::shape::{Colour, Shape};

pub(super) static LINE: Kind = Kind {
    key: "renban",
    form: Form::Line {
        is_directed: false,
        needs_drawing: true,
    },
    words: "Renban: the digits on a purple line are consecutive and all different, in any order.",
    draw: |line, _| vec![Shape::line(&line.cells, Colour::Purple, 30)],
    has_no_repeats: true,
    demand: Demand::Other {
        holds: |line, board, _| is_run(line.each().map(|cell| board[cell])),
        tie: |line, builder| {
            let mut cells = line.cells.clone();
            cells.sort_unstable();
            cells.dedup();
            let (length, side) = (cells.len(), builder.side());
            let starts = 0..(side + 1).saturating_sub(length);
            builder.sets(&cells, starts.map(|start| ((1 << length) - 1) << start));
        },
        tells: |a, b| a.abs_diff(b),
    },
    ..Kind::PLAIN
};

pub(super) static RULE: Rule = Rule {
    name: "renban",
    kinds: &[&LINE],
    makes: Makes::Marks {
        lay: |canvas, start| {
            let most =
                (canvas.size.side() / 2).max(3) + canvas.random.index(canvas.size.side() / 3);
            let is_near = |next: u8, digit: &u8| (1..most).contains(&digit.abs_diff(next).into());
            let fits = |digits: &[u8], next| digits.iter().all(|digit| is_near(next, digit));
            let cells: Cells =
                canvas.line(start, 2, most, fits, |all| is_run(all.iter().copied()))?;
            Some(LINE.on(&cells, None))
        },
        density: 50,
    },
};

fn is_run(digits: impl Iterator<Item = u8>) -> bool {
    let set = digits.fold(0u16, |set, digit| set | 1 << digit);
    ((set >> set.trailing_zeros()) + 1).is_power_of_two()
}
