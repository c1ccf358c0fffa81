//! Cages, whose digits differ and have a known sum.

use alloc::{format, string::ToString, vec};

use super::{Makes, Rule};
use crate::variant::canvas::Canvas;
use crate::variant::geometry::{Cells, names, sum_of};
use crate::variant::mark::{Demand, Form, Kind, Mark};
use crate::variant::shape::Shape;

pub(super) static CAGE: Kind = Kind {
    key: "killercage",
    form: Form::Area,
    words: "Killer cages: the digits in a cage are all different, and add up to its sum.",
    says: |cage, size| match cage.value {
        Some(sum) => format!("{} = {sum}", names(&cage.cells, " + ", size)),
        None => format!("{}, with any sum", names(&cage.cells, ", ", size)),
    },
    draw: |cage, _| {
        let text = cage.value.map(|sum| sum.to_string()).unwrap_or_default();
        let cells = cage.cells.to_vec();
        vec![Shape::Cage { cells, text }]
    },
    has_no_repeats: true,
    demand: Demand::Other {
        holds: |cage, board, _| (cage.value).is_none_or(|sum| sum == sum_of(&cage.cells, board)),
        tie: |cage, builder| {
            if let Some(sum) = cage.value {
                builder.cage(&cage.cells, sum);
            }
        },
        tells: |digit, _| digit,
    },
    ..Kind::PLAIN
};

pub(super) static RULE: Rule = Rule {
    name: "killer",
    kinds: &[&CAGE],
    makes: Makes::Marks { lay, density: 100 },
};

fn lay(canvas: &mut Canvas<'_>, start: u8) -> Option<Mark> {
    let sizes: &[usize] = match canvas.size.side() {
        4 => &[2, 2, 3],
        6 => &[2, 2, 3, 3, 4],
        _ => &[2, 2, 2, 3, 3, 3, 4, 4],
    };
    let wanted = sizes[canvas.random.index(sizes.len())];
    let cells: Cells = canvas.area(start, wanted, wanted.max(sizes[sizes.len() - 1] + 1))?;
    Some(CAGE.on(&cells, Some(sum_of(&cells, canvas.grid))))
}
