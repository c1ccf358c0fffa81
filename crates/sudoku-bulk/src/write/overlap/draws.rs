//! What two sets of rows have in common, told from their arguments alone.

use std::fmt;
use std::ops::Range;

use sudoku_core::{PuzzleStream, Request, Stream};
use sudoku_dataset::Kind;

use crate::spec::{Selection, Spec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shared {
    /// Searches, whose rows are relatives even where none is equal.
    Families,
    /// Rows of one number, which start from the same grid.
    Rows,
    /// Small boards meet under any seeds.
    Solutions,
}

impl Shared {
    /// Shards are parts of one set, wherever they cut a family.
    pub(super) fn is_worth_a_warning(self, spec: &Spec) -> bool {
        self == Self::Rows || self == Self::Families && spec.shard.is_none()
    }
}

impl fmt::Display for Shared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Families => "families, and so puzzles or their relatives",
            Self::Rows => "rows, and so grids",
            Self::Solutions => "solutions",
        })
    }
}

pub(super) fn shared(sets: [(&Spec, &Selection); 2]) -> Option<Shared> {
    let [ours, theirs] = sets.map(|(spec, selection)| {
        let split = selection.split.as_deref();
        let size = u64::from(spec.recipe.augment.of(split)) + 1;
        let rows = selection.ids.start / size..selection.ids.end / size;
        Some((spec.recipe.stream(split).ok()?, rows, &spec.recipe))
    });
    let ((stream, rows, recipe), (other_stream, other_rows, other)) = ours.zip(theirs)?;
    let meet = |a: &Range<u64>, b: &Range<u64>| a.start.max(b.start) < a.end.min(b.end);
    let is_searched = recipe.has_families() && other.has_families();
    let families = |request, rows: &Range<u64>| families(stream.1, request, rows.clone());
    let is_carved = !recipe.request.needs_only_search() && !other.request.needs_only_search();
    if stream == other_stream
        && is_searched
        && meet(
            &families(&recipe.request, &rows)?,
            &families(&other.request, &other_rows)?,
        )
    {
        Some(Shared::Families)
    } else if stream == other_stream
        && (is_carved || recipe.size.is_small())
        && meet(&rows, &other_rows)
    {
        Some(Shared::Rows)
    } else {
        // Distinct rows of one stream of grids are distinct grids.
        let are_apart = stream == other_stream && [recipe.kind, other.kind] == [Kind::Grids; 2];
        let is_small = recipe.size.is_small() && recipe.size == other.size;
        (is_small && !are_apart && sets[0].1.split.is_none()).then_some(Shared::Solutions)
    }
}

fn families(grids: Stream, request: &Request, rows: Range<u64>) -> Option<Range<u64>> {
    /// The families of a list take turns, so the first and last rows needn't have the outermost.
    const TURNS: usize = 256;
    let stream = PuzzleStream::new(grids, request).ok()?;
    let families = rows.map(|row| stream.family(row));
    Some(families.clone().take(TURNS).min()?..families.rev().take(TURNS).max()? + 1)
}
