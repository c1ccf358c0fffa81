//! Disjoint groups: the cells that have the same place in their boxes.

use crate::variant::geometry::Cells;
use crate::variant::mark::Kind;

pub(super) static GROUPS: Kind = Kind {
    key: "disjointgroups",
    words: "Disjoint groups: cells at the same place in their boxes hold different digits.",
    parts: Some(|_, _, size| {
        let (side, height, width) = (size.side(), size.box_rows(), size.box_columns());
        let place = |cell: usize| cell / side % height * width + cell % width;
        let group = |nth| {
            let cells = (0..size.cells()).filter(|&cell| place(cell) == nth);
            GROUPS.on(&Cells::from_iter(cells.map(|cell| cell as u8)), None)
        };
        (0..side).map(group).collect()
    }),
    has_no_repeats: true,
    ..Kind::PLAIN
};
