//! A proof as a step, in words.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};

use sudoku_core::rating::Chain;

use super::layout::{Digits, each};
use super::parts::{Digit, Step, Technique};
use super::position::{Need, Position};
use super::trial::{End, Event, Proof};

/// What the marks show without an assumption has a chain for each mark. Any trial comes last.
pub(super) fn tell(position: &Position, Proof { events, end }: Proof) -> Step {
    let (layout, mut open) = (position.layout, position.open.clone());
    let (mut chains, mut claims, mut trial) = (Vec::new(), Vec::new(), Vec::new());
    let (mut cells, mut narrowed) = (Vec::new(), Vec::new());
    for (event, taken) in events {
        (taken.iter()).for_each(|&(cell, digit)| open[cell] &= !(1 << digit));
        match event {
            Event::Link((cell, digit), need) => {
                let claim = position.claim(cell, digit, true);
                trial.extend(match need {
                    None => Some(format!("if {claim}, then ")),
                    _ if narrowed.contains(&(cell, 1 << digit)) => None,
                    Some(Need::Cell(_)) => Some(format!("{claim} (last candidate), ")),
                    Some(Need::Place(house, _)) => {
                        let house = &layout.houses[house];
                        Some(format!("{claim} (last place in {house}), "))
                    }
                });
                claims.push(claim);
                cells.push(cell);
            }
            Event::Narrowing(part) => {
                let by_cell = taken.chunk_by(|a, b| a.0 == b.0);
                let results = Vec::from_iter(by_cell.map(|same| {
                    let (cell, lost) = (same[0].0, same.iter().map(|it| 1 << it.1).sum());
                    narrowed.push((cell, open[cell]));
                    outcome(position, cell, open[cell], lost)
                }));
                let text = format!("{} ({})", results.join(" and "), layout.parts[part].words());
                let removals = taken.iter().map(|it| position.claim(it.0, it.1, false));
                if claims.is_empty() {
                    chains.push(Chain::new(removals.collect(), text));
                } else {
                    claims.extend(removals);
                    trial.push(text + ", ");
                }
                cells.extend(&layout.cells_of[part]);
            }
        }
    }
    let lack = match end {
        End::Unmet(Need::Cell(cell)) => format!("no digit for {}", position.cell(cell)),
        End::Unmet(Need::Place(house, digit)) => {
            format!("no place for {} in {}", Digit(digit), layout.houses[house])
        }
        End::Broken(part) => format!("no way to keep a rule ({})", layout.parts[part].words()),
        End::Single(..) => String::new(),
    };
    match end {
        End::Broken(part) => cells.extend(&layout.cells_of[part]),
        End::Single(_, need) | End::Unmet(need) => {
            cells.extend(position.left(&position.open, need).map(|(cell, _)| cell));
        }
    }
    cells.sort_unstable();
    cells.dedup();
    let cells = cells.into_iter().map(|cell| position.cell(cell)).collect();
    if let End::Single((cell, digit), need) = end {
        let reason = format!("by the marks, {}", position.why_single((cell, digit), need));
        let placement = position.claim(cell, digit, true);
        return Step::new(placement, (Technique::Marks, None), cells, reason, chains);
    }
    let and = if trial.len() > 1 { "and " } else { "" };
    let text = format!("{}{and}there is {lack}", trial.concat());
    let mut removal = claims[0];
    let reason = format!("{removal} would leave {lack}");
    removal.holds = false;
    chains.push(Chain::new(claims, text));
    Step::new(removal, (Technique::Trial, None), cells, reason, chains)
}

/// Names the digits that a cell has left, or those that it has lost if they are fewer.
fn outcome(position: &Position, cell: usize, left: Digits, lost: Digits) -> String {
    let cell = position.cell(cell);
    match left.count_ones() {
        1 => format!("{cell}={}", either(left)),
        count if (2..=lost.count_ones().max(3)).contains(&count) => {
            format!("{cell} is {}", either(left))
        }
        _ => format!("{cell} is not {}", either(lost)),
    }
}

/// Such as `1, 2 or 4`.
fn either(digits: Digits) -> String {
    match &Vec::from_iter(each(digits).map(|digit| Digit(digit).to_string()))[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        few => few.concat(),
    }
}
