//! Random orders of rows or columns that keep each block, a band or a stack, together.
//!
//! A *balanced* order moves each line and its mirror image alike.

use crate::Size;
use crate::order::{Order, UNMOVED};
use crate::random::Generator;

pub(crate) fn any_lines(side: usize, block: usize, generator: &mut Generator) -> Order {
    let mut blocks = UNMOVED;
    generator.shuffle(&mut blocks[..side / block]);
    let mut order = in_blocks(side, block, &blocks);
    for lines in order[..side].chunks_mut(block) {
        generator.shuffle(lines);
    }
    order
}

pub(crate) fn balanced_lines(side: usize, block: usize, generator: &mut Generator) -> Order {
    let mut blocks = UNMOVED;
    shuffle_balanced(&mut blocks[..side / block], generator);
    let mut order = in_blocks(side, block, &blocks);
    let outer = side / block / 2 * block;
    for lines in order[..outer].chunks_mut(block) {
        generator.shuffle(lines);
    }
    shuffle_balanced(&mut order[outer..side - outer], generator);
    mirrored(side, order)
}

/// An order that suits both the rows and the columns, where boxes aren't square. Lines trade
/// places only if they share their band and their stack, and all may be reversed.
pub(crate) fn lines_for_both(size: Size, is_balanced: bool, generator: &mut Generator) -> Order {
    let (side, mut order) = (size.side(), UNMOVED);
    let blocks = |line: &u8| [size.box_rows(), size.box_columns()].map(|block| line / block as u8);
    for lines in order[..side].chunk_by_mut(|a, b| blocks(a) == blocks(b)) {
        generator.shuffle(lines);
    }
    if generator.below(2) == 1 {
        order[..side].reverse();
    }
    if is_balanced {
        mirrored(side, order)
    } else {
        order
    }
}

fn in_blocks(side: usize, block: usize, blocks: &Order) -> Order {
    let mut order = UNMOVED;
    for (place, line) in order[..side].iter_mut().enumerate() {
        *line = blocks[place / block] * block as u8 + (place % block) as u8;
    }
    order
}

/// Draws the first half of a balanced order of some ascending numbers.
fn shuffle_balanced(things: &mut [u8], generator: &mut Generator) {
    let ends = things.first().zip(things.last()).map_or(0, |(a, b)| a + b);
    let half = things.len() / 2;
    generator.shuffle(&mut things[..half]);
    for thing in &mut things[..half] {
        if generator.below(2) == 1 {
            *thing = ends - *thing;
        }
    }
}

/// The balanced order that has this first half.
fn mirrored(side: usize, mut order: Order) -> Order {
    for place in 0..side / 2 {
        order[side - 1 - place] = side as u8 - 1 - order[place];
    }
    order
}
