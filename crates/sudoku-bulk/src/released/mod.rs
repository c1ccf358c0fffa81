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
use sudoku_dataset::{Recipe, SplitBy};
use sudoku_judge::classes::Ambiguous;

use crate::arguments::{self, Make};
use crate::exclude;
use crate::format::Encoder;
use crate::format::card::Card;
use crate::inputs::inputs;
use crate::manifest::{ExcludedFile, Origin};
use crate::spec::{Selection, Spec};
use columns::Columns;

const LAST_VERSION: u32 = 2;

pub(crate) struct Released {
    pub(crate) origin: Origin,
    spec: Spec,
    columns: Columns,
    /// Where the excluded files are now.
    excluded: Vec<PathBuf>,
}

impl Released {
    /// The rules of this origin, unless they are today's.
    pub(crate) fn of(origin: &Origin, excluded: &[PathBuf]) -> Result<Option<Self>> {
        let read = || Self::read(&Make::parse(&origin.arguments)?, origin, excluded);
        (origin.version <= LAST_VERSION).then(read).transpose()
    }

    /// Likewise, if `command` is the one that began the run.
    pub(crate) fn repeated_by(command: &Make, origin: &Origin) -> Option<Self> {
        let excluded = Vec::from_iter(origin.excluded.iter().map(|file| PathBuf::from(&file.path)));
        let then = Self::of(origin, &excluded).ok()??;
        let mut now = Self::read(command, origin, &excluded).ok()?;
        now.spec.recipe.seed = command.dataset().seed.given().or(origin.seed())?;
        let is_same = now.arguments() == then.arguments()
            && now.columns == then.columns
            && stand_for(&command.dataset().exclude, &origin.excluded);
        is_same.then_some(then)
    }

    fn read(command: &Make, origin: &Origin, excluded: &[PathBuf]) -> Result<Self> {
        let mut command = command.clone();
        let list = &mut command.dataset_mut().columns;
        let given = list.clone();
        *list = given.as_deref().map(columns::known_today);
        let mut spec = command.spec()?;
        if spec.recipe.borders.are_fixed() {
            spec.recipe.borders = spec.recipe.splits.clone().into();
        }
        if spec.recipe.split_by == SplitBy::Both {
            spec.recipe.split_by = SplitBy::Class;
        }
        Ok(Self {
            columns: Columns::new(&mut spec, given.as_deref())?,
            origin: origin.clone(),
            spec,
            excluded: excluded.to_vec(),
        })
    }

    /// `--depth 0` asked for nothing.
    fn arguments(&self) -> Vec<String> {
        let listed = arguments::origin(&self.spec);
        match listed.value_of("--depth") {
            Some("0") => listed.arguments_without(&["--depth"]),
            _ => listed.arguments,
        }
    }

    /// What gives the same boards today.
    pub(crate) fn spec(&self) -> Spec {
        self.spec.clone()
    }

    pub(crate) fn exclude(
        &self,
        recipe: &mut Recipe,
        threads: usize,
        quiet: bool,
    ) -> Result<Vec<ExcludedFile>> {
        exclude::load(
            recipe,
            &self.excluded,
            Vec::new(),
            Ambiguous::Nothing,
            threads,
            quiet,
        )
    }

    pub(crate) fn encoder(&self, selection: &Selection) -> Result<Box<dyn Encoder>> {
        files::encoder(
            &self.spec,
            selection,
            &self.columns,
            self.origin.format_version,
        )
    }

    pub(crate) fn card(&self, selections: &[Selection], arguments: &[String]) -> Result<Card> {
        (self.spec).card(selections, arguments, &self.columns.table(&self.spec), None)
    }
}

/// Whether the `given` files and folders hold the `recorded` files unchanged, and each holds some.
fn stand_for(given: &[PathBuf], recorded: &[ExcludedFile]) -> bool {
    let mut missing = HashSet::<_>::from_iter(recorded.iter().map(|file| Path::new(&file.path)));
    let all = missing.clone();
    let holds_some = |path: &PathBuf| {
        let held = inputs(slice::from_ref(path)).unwrap_or_default();
        held.iter()
            .for_each(|input| _ = missing.remove(&*input.path));
        held.iter().any(|input| all.contains(&*input.path))
    };
    let is_unchanged = |file: &ExcludedFile| {
        exclude::sha256(file.path.as_ref()).is_ok_and(|now| now == file.sha256)
    };
    given.iter().all(holds_some) && missing.is_empty() && recorded.iter().all(is_unchanged)
}
