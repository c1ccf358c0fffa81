//! Cells that are odd or even.

use alloc::vec;

use super::{Makes, Rule};
use crate::variant::mark::{Demand, Form, Kind};
use crate::variant::shape::Shape;

pub(super) static ODD: Kind = Kind {
    key: "odd",
    form: Form::Cell,
    words: "Odd cells: a cell with a grey circle that starts no line holds an odd digit.",
    draw: |mark, _| vec![Shape::grey_spot(mark.cells[0], true)],
    demand: Demand::Other {
        holds: |mark, board, _| mark.each().all(|cell| board[cell] % 2 == 1),
        tie: |mark, builder| builder.only(mark.cells[0], 0b1_0101_0101),
        tells: |digit, _| digit % 2,
    },
    ..Kind::PLAIN
};

pub(super) static EVEN: Kind = Kind {
    key: "even",
    form: Form::Cell,
    words: "Even cells: a cell with a grey square holds an even digit.",
    draw: |mark, _| vec![Shape::grey_spot(mark.cells[0], false)],
    demand: Demand::Other {
        holds: |mark, board, _| mark.each().all(|cell| board[cell] % 2 == 0),
        tie: |mark, builder| builder.only(mark.cells[0], 0b0_1010_1010),
        tells: |digit, _| digit % 2,
    },
    ..Kind::PLAIN
};

pub(super) static RULE: Rule = Rule {
    name: "odd-even",
    kinds: &[&ODD, &EVEN],
    makes: Makes::Marks {
        lay: |canvas, cell| {
            let kind = [&EVEN, &ODD][usize::from(canvas.grid[usize::from(cell)] % 2)];
            canvas.is_bare(cell).then(|| kind.on(&[cell], None))
        },
        density: 30,
    },
};
