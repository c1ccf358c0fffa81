//! What two sets of rows have in common, told from their recipes alone.

use std::fmt;
use std::ops::Range;

use crate::kind::Kind;
use crate::recipe::Recipe;
use crate::source::families_of;

/// What two sets of rows share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlap {
    /// Searches, whose rows are relatives even where none is equal.
    Families,
    /// Rows of one number, which start from the same grid.
    Rows,
    /// Solutions, of which small boards have so few that they meet under any seeds.
    Solutions,
}

impl Overlap {
    /// What a first set shares with a second, each given as a recipe, a split and ids. Where grids
    /// are few, they share solutions unless both are splits.
    pub fn between(sets: [(&Recipe, Option<&str>, Range<u64>); 2]) -> Option<Self> {
        let [ours, theirs] = sets.map(|(recipe, split, ids)| {
            let size = u64::from(recipe.augment.of(split)) + 1;
            Some((
                recipe,
                recipe.order(split).ok()?,
                ids.start / size..ids.end / size,
            ))
        });
        let ((recipe, order, rows), (other, other_order, other_rows)) = ours.zip(theirs)?;
        let meet = |a: &Range<u64>, b: &Range<u64>| a.start.max(b.start) < a.end.min(b.end);
        let [draw, other_draw] = [&order, &other_order].map(|order| {
            (
                &order.rules,
                order.method,
                order.seed,
                order.is_split,
                &order.within.keys,
            )
        });
        let only_searches =
            |recipe: &Recipe| recipe.has_families() && recipe.request.needs_only_search();
        if draw == other_draw {
            if recipe.has_families()
                && other.has_families()
                && meet(
                    &families_of(&order, rows.clone())?,
                    &families_of(&other_order, other_rows.clone())?,
                )
            {
                return Some(Self::Families);
            } else if !only_searches(recipe) && !only_searches(other) && meet(&rows, &other_rows) {
                return Some(Self::Rows);
            } else if [recipe.kind, other.kind] == [Kind::Grids; 2] {
                // Distinct rows of one stream of grids are distinct grids.
                return None;
            }
        }
        let are_few = order.rules.has_few_grids() && order.rules == other_order.rules;
        (are_few && !(order.is_split && other_order.is_split)).then_some(Self::Solutions)
    }
}

impl fmt::Display for Overlap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Families => "families, and so puzzles or their relatives",
            Self::Rows => "rows, and so grids",
            Self::Solutions => "solutions",
        })
    }
}
