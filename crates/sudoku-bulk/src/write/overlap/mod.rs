//! Keeps two runs that draw the same rows from becoming a training set and a held-out one.

mod neighbours;
mod role;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use sudoku_core::Method;
use sudoku_dataset::Overlap;
use sudoku_dataset::options::Selection;
use sudoku_program::report;
use sudoku_read::manifest::Origin;

use crate::released::Released;
use crate::spec::Spec;
use crate::store::Place;
use role::Role;

/// Each of thousands of shards in one folder shouldn't read the manifests of all the others.
const MOST_UNNAMED: usize = 200;

/// The rows of one split, or of a dataset without splits, and their files.
struct Set<'a> {
    spec: &'a Spec,
    origin: &'a Origin,
    selection: Selection,
    files: Vec<PathBuf>,
    /// The output's name, followed in a folder by the split's.
    name: PathBuf,
    place: &'a Place,
}

fn sets<'a>(spec: &'a Spec, origin: &'a Origin, place: &'a Place) -> Result<Vec<Set<'a>>> {
    let selections = spec.rows.selections()?;
    let pieces = super::plan::pieces_for(spec, &selections, place.output.as_deref())?;
    let set = |(index, selection): (usize, Selection)| {
        let own = pieces.iter().filter(|piece| piece.encoder == index);
        // The files of an HRM split are read, and so excluded, as their folder.
        let tops = own.filter_map(|piece| piece.paths[0].split('/').next());
        Set {
            spec,
            origin,
            files: tops.map(|name| place.folder.join(name)).collect(),
            name: place.path().join(
                selection
                    .split
                    .as_deref()
                    .filter(|_| place.output.is_none())
                    .unwrap_or(""),
            ),
            selection,
            place,
        }
    };
    Ok(selections.into_iter().enumerate().map(set).collect())
}

/// Refuses a run whose rows a neighbour has, if the names show sets that must stay apart. Where
/// they show nothing, the rows may be meant to be the same, and it warns.
pub(super) fn check(spec: &Spec, origin: &Origin, place: &Place) -> Result<()> {
    let (ours, mut warning, mut unnamed) = (sets(spec, origin, place)?, None, 0);
    for (other, is_near) in neighbours::of(place) {
        let is_named = role::of_both(&place.path(), &other.path()).is_some();
        unnamed += usize::from(!is_named);
        let origin = (is_named || unnamed <= MOST_UNNAMED)
            .then(|| other.origin())
            .flatten();
        let may_meet = |origin: &Origin| {
            origin.seed() == Some(spec.rows.recipe.seed) || spec.rows.recipe.rules().has_few_grids()
        };
        let Some((spec, origin)) = origin
            .filter(may_meet)
            .and_then(|origin| Some((Released::stored(&origin).ok()?.0, origin)))
        else {
            continue;
        };
        for theirs in sets(&spec, &origin, &other)
            .into_iter()
            .flatten()
            .filter(Set::exists)
        {
            for own in &ours {
                let rows = [own, &theirs].map(|set| {
                    (
                        &set.spec.rows.recipe,
                        set.selection.split.as_deref(),
                        set.selection.ids.clone(),
                    )
                });
                let Some(shared) = Overlap::between(rows) else {
                    continue;
                };
                if shared != Overlap::Families && (own.excludes(&theirs) || theirs.excludes(own)) {
                    continue;
                }
                // Of two sets that are made again as splits, one has to come first.
                let is_remedy = own.selection.split.is_some() && place.has(&place.manifest);
                if shared == Overlap::Solutions && is_remedy {
                    continue;
                }
                // Shards are parts of one set, wherever they cut a family.
                let is_odd = shared == Overlap::Rows
                    || shared == Overlap::Families && own.spec.rows.shard.is_none();
                match role::of_both(&own.name, &theirs.name) {
                    // A folder of several splits is a whole experiment, and no half of one.
                    Some(roles) if ours.len() == 1 => bail!(refusal([own, &theirs], roles, shared)),
                    _ if is_near && is_odd => {
                        warning.get_or_insert(format!(
                            "warning: {} has the same seed and overlapping {shared}; for sets that \
                             must stay apart, use --only train and --only test, or name both in one --split",
                            shown(&other.path())
                        ));
                    }
                    _ => {}
                }
            }
        }
    }
    warning
        .into_iter()
        .for_each(|text| report::note(format_args!("{text}")));
    Ok(())
}

impl Set<'_> {
    fn exists(&self) -> bool {
        self.place.has(&self.place.journal) || self.files.iter().any(|file| file.exists())
    }

    /// Whether each file of `other` is excluded here, or a copy of it.
    fn excludes(&self, other: &Self) -> bool {
        let excluded = &self.origin.excluded;
        let places = excluded.iter().flat_map(|file| {
            let name = Path::new(&file.path);
            [name.into(), self.place.folder.join(name)].map(fs::canonicalize)
        });
        let places = Vec::from_iter(places.flatten());
        let is_excluded = |path: &PathBuf| {
            fs::canonicalize(path).is_ok_and(|path| places.contains(&path))
                || sudoku_judge::exclude::sha256(path)
                    .is_ok_and(|hash| excluded.iter().any(|file| file.sha256 == hash))
        };
        !excluded.is_empty() && other.files.iter().all(is_excluded)
    }

    /// The command that makes as many such rows in a role's split, unless these are those.
    fn command(&self, role: Role) -> Option<String> {
        let mut spec = self.spec.clone();
        if spec.rows.recipe.borders.are_fixed()
            && self.selection.split.as_deref() == Some(role.split())
        {
            return None;
        }
        (spec.rows.only, spec.rows.rows) = (
            Some(role.split().to_owned()),
            Some(self.selection.unsharded_rows),
        );
        spec.rows.recipe.augment = spec
            .rows
            .recipe
            .augment
            .of(self.selection.split.as_deref())
            .into();
        (spec.rows.recipe.splits, spec.rows.recipe.borders) = Default::default();
        spec.rows.recipe.method = Method::Uniform;
        let mut words = spec
            .origin(&self.origin.excluded)
            .arguments_without(&["--method"]);
        words.extend(["-o".to_owned(), shown(&self.place.path())]);
        words.extend(
            self.place
                .has(&self.place.manifest)
                .then(|| "--force".to_owned()),
        );
        let words = shlex::try_join(words.iter().map(String::as_str)).ok()?;
        Some(format!("\n  sudoku-bulk {words}"))
    }
}

fn refusal(sets: [&Set<'_>; 2], roles: [Role; 2], shared: Overlap) -> String {
    let [ours, theirs] = sets.map(|set| shown(&set.files[0]));
    let cause = match shared {
        Overlap::Solutions => format!(
            "{} boards are so few that they would share solutions",
            sets[0].spec.rows.recipe.size
        ),
        _ => format!("with the same seed they would share {shared}"),
    };
    let commands = String::from_iter(
        [1, 0]
            .into_iter()
            .filter_map(|at| sets[at].command(roles[at])),
    );
    format!("{ours} and {theirs} must stay apart, but {cause}. Make them with --only:{commands}")
}

fn shown(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).display().to_string()
}
