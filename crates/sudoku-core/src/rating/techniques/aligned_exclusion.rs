//! Aligned pair and triple exclusion: try every way to fill two or three base cells. A way fails
//! if it repeats a digit in a house, or takes all the candidates of an excluder, which is a cell
//! that sees the whole base. A candidate that is in no surviving way is false.

use super::prelude::*;

/// A candidate x of one cell is false if each candidate y of another cell is ruled out by it:
/// because an excluder has just x and y, or because y is x and the two see each other.
pub fn find_pairs(scene: &Scene, round: &mut Round) {
    let (position, truth) = (scene.position, scene.truth());
    let pairs = position.cells_with(2);
    for x in 0..9 {
        let places = position.marks[x];
        // With one excluder this would be a naked pair.
        for a in (places & !truth.marks[x] & seeing(pairs & places).1).ones() {
            let excluders = pairs & places & peers(a);
            let mut ruled_out = Marks::NONE;
            ruled_out[x] = peers(a);
            for excluder in excluders.ones() {
                ruled_out[(position.digits(excluder) & !(1 << x)).lowest()] |= peers(excluder);
            }
            let emptied = position.blanks & !position.marks.without(ruled_out).cells();
            for b in emptied.ones() {
                let kept = [(a, position.digits(a) & !(1 << x)), (b, position.digits(b))];
                offer(position, &kept, excluders & peers(b), round);
            }
        }
    }
}

/// Excluders have two or three candidates, and there must be two of them. So has one base cell,
/// which must see another.
pub fn find_triples(scene: &Scene, round: &mut Round) {
    let (position, changed) = (scene.position, scene.changed().cells());
    let small = position.cells_with(2) | position.cells_with(3);
    for a in position.blanks.ones() {
        let near = small & peers(a);
        for b in (seeing(near).1 & position.blanks & ((1 << a) - 1)).ones() {
            let (pair, shared): (Cells, _) = (1 << a | 1 << b, near & peers(b));
            let aligned = match small & pair {
                1.. if peers(a).has(b) => ALL_CELLS,
                small_ones => seeing(small_ones).0 | small & (peers(a) | peers(b)),
            };
            let mut thirds = aligned & seeing(shared).1 & position.blanks & ((1 << b) - 1);
            if pair & changed == 0 {
                thirds &= changed | seeing(shared & changed).0;
            }
            // Within one house, naked and hidden sets have found all there is.
            for house in House::holding(pair) {
                thirds &= !house.cells() | seeing(shared & !house.cells()).0;
            }
            for c in thirds.ones() {
                try_triple(position, [a, b, c], shared & peers(c), round);
            }
        }
    }
}

/// What the third base cell can't hold, by the digits that the other two leave an excluder.
static BARRED: [Nine; 512] = crate::table::table!(0, |left| match left.count_ones() {
    0 => ALL_NINE,
    1 => left as Nine,
    _ => 0,
});

#[inline]
fn try_triple(position: &Position, base: [usize; 3], excluders: Cells, round: &mut Round) {
    let [a, b, c] = base;
    let all = base.map(|cell| position.digits(cell));
    // The base can only empty excluders whose digits it has. Three cells of a triad see twelve.
    let (mut needs, mut count) = ([0; 12], 0);
    for excluder in excluders.ones() {
        needs[count] = position.digits(excluder);
        count += usize::from(needs[count] & !(all[0] | all[1] | all[2]) == 0);
    }
    if count == 0 {
        return;
    }
    let clash = |one: usize, other: usize| if peers(one).has(other) { ALL_NINE } else { 0 };
    let (ab, ac, bc) = (clash(a, b), clash(a, c), clash(b, c));
    let mut kept = [0; 3];
    for x in all[0].ones().map(|digit| 1 << digit) {
        for y in (all[1] & !(x & ab)).ones().map(|digit| 1 << digit) {
            let barred = needs[..count].iter().fold(x & ac | y & bc, |barred, need| {
                barred | BARRED[usize::from(need & !(x | y) & ALL_NINE)]
            });
            let zs = all[2] & !barred;
            let fits = Nine::from(zs != 0);
            kept = [kept[0] | (x * fits), kept[1] | (y * fits), kept[2] | zs];
        }
    }
    if kept != all {
        let kept = [(a, kept[0]), (b, kept[1]), (c, kept[2])];
        offer(position, &kept, excluders, round);
    }
}

/// `kept` has each base cell with the candidates that survive.
fn offer(position: &Position, kept: &[(usize, Nine)], excluders: Cells, round: &mut Round) {
    let technique = match kept.len() {
        2 => Technique::AlignedPairExclusion,
        _ => Technique::AlignedTripleExclusion,
    };
    let (mut base, mut excluded): (Cells, _) = (0, Marks::NONE);
    for &(cell, digits) in kept {
        base |= 1 << cell;
        excluded = excluded | Marks::of(ALL_NINE & !digits, 1 << cell);
    }
    round.remove(position, technique.grade(), excluded, || {
        let show = |cell| {
            let digits = say::digits(position.digits(cell), "or");
            format!("{} ({digits})", say::cell(cell))
        };
        let filled = say::list(base.ones().map(show), "and");
        let emptied = say::list(excluders.ones().map(show), "or");
        let reason = format!(
            "every way to fill {filled} that uses a removed candidate repeats a digit in a house \
             or leaves nothing for {emptied}"
        );
        Why::new(base | excluders, reason)
    });
}
