//! XYZ-wing: a pivot with candidates x, y and z sees one cell with x and z, and one with y and z.
//! One of the three is z, so no cell that sees them all is.

use super::prelude::*;

pub fn find(&Scene { position, .. }: &Scene, round: &mut Round) {
    let pairs = position.cells_with(2);
    for pivot in position.cells_with(3).ones() {
        let own = position.digits(pivot);
        let places = |digits: Nine| position.marks[digits.lowest()];
        let (x, y, z) = (
            places(own),
            places(own & (own - 1)),
            places(1 << own.ilog2()),
        );
        let wings = pairs & peers(pivot) & (x & y | (x | y) & z);
        if !wings.has_several() {
            continue;
        }
        for first in wings.ones() {
            for second in (wings >> first << first).ones().skip(1) {
                let shared = position.digits(first) & position.digits(second);
                if shared.has_several() {
                    continue;
                }
                let cells = 1 << pivot | 1 << first | 1 << second;
                let excluded = Marks::of(shared, common_peers(cells));
                round.remove(position, Technique::XyzWing.grade(), excluded, || {
                    let (others, z) = (say::digits(own & !shared, "or"), say::digits(shared, ""));
                    let (pivot, wings) =
                        (say::cell(pivot), say::cells(1 << first | 1 << second, "or"));
                    let reason = format!(
                        "{pivot} is {z}, or else {others}, which puts {z} in {wings}, \
                         so no cell that sees all three is {z}"
                    );
                    Why::new(cells, reason)
                });
            }
        }
    }
}
