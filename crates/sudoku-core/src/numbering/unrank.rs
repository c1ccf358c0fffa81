//! From a rank to its grid, one cell at a time: the plain twin of [`batch`](super::batch).

use super::{
    Dressing, Rank,
    layout::Band,
    splits::opposites,
    tables::{FILLINGS, Tables},
};
use crate::{
    Grid,
    order::{self, Order, look_up},
};

/// The band with its digits relabelled, and with each column taken from the one named.
pub(super) fn rearrange(band: &Band, digits: &Order, columns: &Order) -> Band {
    band.map(|row| look_up(digits, &look_up(&row, columns)))
}

pub(super) fn unrank(rank: Rank) -> Grid {
    let tables = Tables::get();
    let class = tables.class_at(rank.structure);
    let details = tables.details(class);
    let within_class = rank.structure - class.start;
    let top_band = within_class % class.top_bands.value;
    let number = (within_class / class.top_bands.value) as u32;
    let guide = details.buckets.guide_for(number);
    let completion = details.buckets.find(guide, number, &tables.weights);

    // First a grid whose top band has the class's first key.
    let filling = |first: u16, nth: u16| FILLINGS[usize::from(first + nth)];
    let top = filling(class.first_filling, (top_band % class.weight.value) as u16);
    let split = completion.split.fetch();
    let [first, second] = [0, 1].map(|band| {
        let lower = details.shares.lower_bands(split)[band];
        let (digits, columns) = tables.map_to(lower.key());
        let first_filling = tables.class_of_key(lower.key()).first_filling;
        let of_class = filling(first_filling, completion.fillings[band]);
        let of_key = rearrange(&of_class, &digits, &columns);
        let first_box = &tables.moves[opposites(split.moves()[0])[band]];
        rearrange(&of_key, first_box, &order::of_triples(lower.column_order()))
    });

    // Then the top band's own key, and the dressing.
    let (digits, columns) =
        tables.map_to(details.keys[(top_band / class.weight.value) as usize] as usize);
    let dressing = Dressing::from_number(rank.dressing);
    let digits = look_up(&tables.layouts.listings[dressing.first_box], &digits);
    let columns = look_up(&columns, &order::of_triples(dressing.column_order));
    let bands = match dressing.lower_bands_swapped {
        false => [top, first, second],
        true => [top, second, first],
    };
    let bands = bands.map(|band| rearrange(&band, &digits, &columns));
    let rows =
        order::of_triples(dressing.row_order).map(|row| bands.as_flattened()[usize::from(row)]);
    Grid(core::array::from_fn(|cell| rows.as_flattened()[cell] + 1))
}
