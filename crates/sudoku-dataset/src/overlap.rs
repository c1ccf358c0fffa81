//! What two sets of rows have in common, told from their recipes alone.

use std::fmt;
use std::ops::Range;

use sudoku_sizes::Feature;

use crate::recipe::Recipe;
use crate::source::{Order, families_of};

/// What two sets of rows share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlap {
    /// Searches, whose rows are relatives even where none is equal.
    Families,
    /// Rows of one number, which start from the same grid.
    Rows,
    /// Solutions, of which small boards and 17 clues have so few that they meet under any seeds.
    Solutions,
}

impl Overlap {
    /// What a first set shares with a second, each given as a recipe, a split and ids. Where grids
    /// are few, they share solutions unless both are splits. Two sources must be the same files.
    pub fn between(sets: [(&Recipe, Option<&str>, Range<u64>); 2]) -> Option<Self> {
        let have_families = sets.iter().all(|set| set.0.has_families());
        let are_few = sets.iter().all(|set| set.0.has_few_solutions());
        let [ours, theirs] = sets.map(|(recipe, split, ids)| {
            let order = recipe.order(split).ok()?;
            let size = order.grouping.size();
            Some((order, ids.start / size..ids.end / size))
        });
        let ((a, a_rows), (b, b_rows)) = ours.zip(theirs)?;
        let meet = |a: &Range<u64>, b: &Range<u64>| a.start.max(b.start) < a.end.min(b.end);
        let draws = |of: &Order| (of.method, of.seed, of.is_split, of.within.keys.clone());
        let only_searches = |of: &Order| {
            of.rules.offers(Feature::Ratings) && of.request.iter().any(|it| it.needs_only_search())
        };
        // Marks are laid on the classic grids.
        let grids = |of: &Order| (of.rules.size(), of.rules.set().without_marks());
        if grids(&a) != grids(&b) || a.is_given != b.is_given {
            return None;
        } else if a.is_given {
            // More clues leave a puzzle what it was, while filters may well part a file.
            let takes = |of: &Order| {
                let filters = of.request.clone().map(|it| it.clues_in_turn([]));
                (filters, of.within.keys.clone())
            };
            return (takes(&a) == takes(&b) && meet(&a_rows, &b_rows)).then_some(Self::Rows);
        } else if draws(&a) == draws(&b) {
            if have_families && meet(&families_of(&a, &a_rows)?, &families_of(&b, &b_rows)?) {
                return Some(Self::Families);
            } else if !only_searches(&a) && !only_searches(&b) && meet(&a_rows, &b_rows) {
                return Some(Self::Rows);
            } else if a.request.is_none() && b.request.is_none() {
                // Distinct rows of one stream of grids are distinct grids.
                return None;
            }
        }
        (are_few && !(a.is_split && b.is_split)).then_some(Self::Solutions)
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
