//! The rules of manifests and journals 1 and 2, by which their datasets are remade and resumed.
//!
//! Only such a stored file leads here, and no flag does. The rules differ from today's in this:
//!
//! - the sizes of the splits draw their borders, and small puzzles are split by class alone;
//! - a board with several solutions excludes only a solution that is stored with it;
//! - a card has no fingerprint;
//! - some [`columns`] have other values, and some [`files`] other bytes.

mod columns;
mod files;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::slice;

use anyhow::Result;
use sudoku_dataset::options::Arguments;
use sudoku_dataset::{Kind, SplitBy};
use sudoku_judge::exclude;
use sudoku_read::inputs::inputs;
use sudoku_read::manifest::{ExcludedFile, Origin};

use crate::spec::Spec;
use columns::Columns;

const LAST_VERSION: u32 = 2;

pub(crate) struct Released {
    pub(crate) origin: Origin,
    pub(crate) columns: Columns,
}

impl Released {
    /// What gives an origin's boards today, and its rules unless they are today's.
    pub(crate) fn stored(origin: &Origin) -> Result<(Spec, Option<Self>)> {
        let (kind, given) = Arguments::stored(&origin.arguments)?;
        if origin.version > LAST_VERSION {
            return Ok((Spec::read(kind, given, None)?, None));
        }
        Self::read(kind, given, None, origin).map(|(spec, old)| (spec, Some(old)))
    }

    /// Likewise, if the rules aren't today's and the `given` arguments began the run.
    pub(crate) fn repeated_by(
        kind: Kind,
        given: &Arguments,
        output: Option<&Path>,
        origin: &Origin,
    ) -> Option<(Spec, Self)> {
        let (then, Some(old)) = Self::stored(origin).ok()? else {
            return None;
        };
        let (mut now, own) = Self::read(kind, given.clone(), output, origin).ok()?;
        if !now.rows.has_seed {
            now.rows.recipe.seed = origin.seed()?;
        }
        let is_same = arguments(&now) == arguments(&then)
            && now.rows.from.is_empty()
            && own.columns == old.columns
            && stand_for(&now.rows.exclude, &origin.excluded);
        now.rows = then.rows;
        is_same.then_some((now, old))
    }

    fn read(
        kind: Kind,
        mut given: Arguments,
        output: Option<&Path>,
        origin: &Origin,
    ) -> Result<(Spec, Self)> {
        let list = given.get("columns").map(str::to_owned);
        if let Some(list) = &list {
            given = given.with("columns", columns::known_today(list));
        }
        let mut spec = Spec::read(kind, given, output)?;
        let recipe = &mut spec.rows.recipe;
        if recipe.borders.are_fixed() {
            recipe.borders = recipe.splits.clone().into();
        }
        if recipe.split_by == SplitBy::Both {
            recipe.split_by = SplitBy::Class;
        }
        let (columns, origin) = (Columns::new(&mut spec, list.as_deref())?, origin.clone());
        Ok((spec, Self { origin, columns }))
    }
}

/// `--depth 0` asked for nothing.
fn arguments(spec: &Spec) -> Vec<String> {
    let listed = spec.origin([&[], &[]], None);
    match listed.value_of("--depth") {
        Some("0") => listed.arguments_without(&["--depth"]),
        _ => listed.arguments,
    }
}

/// Whether the `given` files and folders hold the `recorded` files unchanged, and each holds some.
fn stand_for(given: &[PathBuf], recorded: &[ExcludedFile]) -> bool {
    let all = HashSet::<_>::from_iter(recorded.iter().map(|file| PathBuf::from(&file.path)));
    let mut missing = all.clone();
    let holds_some = |path: &PathBuf| {
        let held = inputs(slice::from_ref(path), drop).unwrap_or_default();
        let held = HashSet::from_iter(held.into_iter().map(|input| input.path));
        missing = &missing - &held;
        !held.is_disjoint(&all)
    };
    let is_unchanged = |file: &ExcludedFile| {
        exclude::sha256(file.path.as_ref()).is_ok_and(|now| now == file.sha256)
    };
    given.iter().all(holds_some) && missing.is_empty() && recorded.iter().all(is_unchanged)
}
