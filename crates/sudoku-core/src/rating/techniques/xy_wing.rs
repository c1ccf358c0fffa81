//! XY-wing: a pivot with candidates x and y sees one cell with x and z, and one with y and z.
//! One of those two is z, so no cell that sees both is.

use super::prelude::*;

pub fn find(&Scene { position, .. }: &Scene, round: &mut Round) {
    let pairs = position.cells_with(2);
    for pivot in pairs.ones() {
        let own = position.digits(pivot);
        let [x, y] = [own, own & (own - 1)].map(Bits::lowest);
        let near = pairs & peers(pivot);
        for x_cell in (near & position.marks[x] & !position.marks[y]).ones() {
            let z = (position.digits(x_cell) & !own).lowest();
            for y_cell in (near & position.marks[y] & position.marks[z]).ones() {
                let victims = peers(x_cell) & peers(y_cell) & position.marks[z];
                if victims == 0 {
                    continue;
                }
                let excluded = Marks::of(1 << z, victims);
                round.remove(position, Technique::XyWing.grade(), excluded, || {
                    let cells = 1 << pivot | 1 << x_cell | 1 << y_cell;
                    let [x, y, z] = [x, y, z].map(say::digit);
                    let [pivot, x_cell, y_cell] = [pivot, x_cell, y_cell].map(say::cell);
                    let reason = format!(
                        "{pivot} is {x} or {y}, which puts {z} in {x_cell} or {y_cell}, \
                         so no cell that sees both is {z}"
                    );
                    Why::new(cells, reason)
                });
            }
        }
    }
}
