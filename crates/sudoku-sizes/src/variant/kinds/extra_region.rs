//! Regions besides the boxes.

use alloc::vec;

use crate::variant::mark::{Form, Kind};
use crate::variant::shape::{Colour, Shape};

pub(super) static REGION: Kind = Kind {
    key: "extraregion",
    form: Form::Area,
    words: "Extra regions: the digits in a shaded region are all different.",
    draw: |region, _| {
        let (cells, colour) = (region.cells.to_vec(), Colour::Grey);
        vec![Shape::Shade { cells, colour }]
    },
    has_no_repeats: true,
    ..Kind::PLAIN
};
