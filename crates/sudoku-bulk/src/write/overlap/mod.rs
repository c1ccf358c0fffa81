//! Keeps two runs that draw the same rows from becoming a training set and a held-out one.

mod neighbours;
mod role;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use itertools::iproduct;
use sudoku_core::Method;
use sudoku_dataset::Overlap;
use sudoku_dataset::options::Selection;
use sudoku_judge::exclude::sha256;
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
    place: &'a Place,
    selection: Selection,
    files: Vec<PathBuf>,
}

fn sets<'a>(spec: &'a Spec, origin: &'a Origin, place: &'a Place) -> Result<Vec<Set<'a>>> {
    let pieces = super::plan::pieces(spec, place.output.as_deref())?;
    let set = |(selection, index)| {
        let own = pieces.iter().filter(|piece| piece.selection == index);
        // The files of an HRM split are read, and so excluded, as their folder.
        let tops = own.filter_map(|piece| piece.paths[0].split('/').next());
        Set {
            spec,
            origin,
            place,
            selection,
            files: tops.map(|name| place.folder.join(name)).collect(),
        }
    };
    Ok(Vec::from_iter(
        spec.rows.selections()?.into_iter().zip(0..).map(set),
    ))
}

/// Refuses a run whose rows a neighbour has, if the names show sets that must stay apart. Where
/// they show nothing, the rows may be meant to be the same, and it warns.
pub(super) fn check(spec: &Spec, origin: &Origin, place: &Place) -> Result<()> {
    let (ours, mut warning, mut unnamed) = (sets(spec, origin, place)?, None, 0);
    let (recipe, is_shard) = (&spec.rows.recipe, spec.rows.shard.is_some());
    let hashes = |of: &Origin| Vec::from_iter(of.sources.iter().map(|file| file.sha256.clone()));
    let may_share = |other: &Origin| match origin.sources[..] {
        [] => other.seed() == Some(recipe.seed) || recipe.has_few_solutions(),
        _ => hashes(other) == hashes(origin),
    };
    for (other, is_near) in neighbours::of(place) {
        let is_named = role::of_both(&place.path(), &other.path()).is_some();
        unnamed += usize::from(!is_named);
        if (is_named || unnamed <= MOST_UNNAMED)
            && let Some(origin) = other.origin()
            && may_share(&origin)
            && let Ok((spec, _)) = Released::stored(&origin)
            && let Ok(theirs) = sets(&spec, &origin, &other)
        {
            for (theirs, own) in iproduct!(theirs.iter().filter(|it| it.exists()), &ours) {
                let Some(shared) = own.shares_with(theirs) else {
                    continue;
                };
                // A folder of several splits is a whole experiment, and no half of one.
                if let (Some(roles), 1) = (role::of_both(&own.name(), &theirs.name()), ours.len()) {
                    bail!(refusal([own, theirs], roles, shared));
                }
                // Shards are parts of one set, wherever they cut a family.
                if is_near && (shared == Overlap::Rows || shared == Overlap::Families && !is_shard)
                {
                    warning.get_or_insert(format!(
                        "warning: {} has the same {} and overlapping {shared}; for sets that \
                         must stay apart, use --only train and --only test, or name both in one --split",
                        shown(&other.path()),
                        own.root()
                    ));
                }
            }
        }
    }
    warning.into_iter().for_each(report::note);
    Ok(())
}

impl Set<'_> {
    fn split(&self) -> Option<&str> {
        self.selection.split.as_deref()
    }

    /// What decides its puzzles.
    fn root(&self) -> &str {
        match self.origin.sources[..] {
            [] => "seed",
            _ => "source",
        }
    }

    /// The output's name, followed in a folder by the split's.
    fn name(&self) -> PathBuf {
        let split = self.split().filter(|_| self.place.output.is_none());
        self.place.path().join(split.unwrap_or(""))
    }

    fn exists(&self) -> bool {
        self.place.has(&self.place.journal) || self.files.iter().any(|file| file.exists())
    }

    fn has_manifest(&self) -> bool {
        self.place.has(&self.place.manifest)
    }

    /// What these new rows would share with the `other`, unless that has been seen to.
    fn shares_with(&self, other: &Self) -> Option<Overlap> {
        let rows =
            [self, other].map(|it| (&it.spec.rows.recipe, it.split(), it.selection.ids.clone()));
        match Overlap::between(rows)? {
            Overlap::Families => Some(Overlap::Families),
            _ if self.excludes(other) || other.excludes(self) => None,
            // Of two sets that are made again as splits, one has to come first.
            Overlap::Solutions if self.split().is_some() && self.has_manifest() => None,
            shared => Some(shared),
        }
    }

    /// Whether each file of `other` is excluded here, or a copy of it.
    fn excludes(&self, other: &Self) -> bool {
        let excluded = &self.origin.excluded;
        let places = excluded.iter().flat_map(|file| {
            [(&file.path).into(), self.place.folder.join(&file.path)].map(fs::canonicalize)
        });
        let places = Vec::from_iter(places.flatten());
        let is_excluded = |path: &PathBuf| {
            fs::canonicalize(path).is_ok_and(|path| places.contains(&path))
                || sha256(path).is_ok_and(|hash| excluded.iter().any(|file| file.sha256 == hash))
        };
        !excluded.is_empty() && other.files.iter().all(is_excluded)
    }

    /// The command that makes as many such rows in a role's split, unless these are those.
    fn command(&self, role: Role) -> Option<String> {
        let mut spec = self.spec.clone();
        let recipe = &mut spec.rows.recipe;
        if recipe.borders.are_fixed() && self.split() == Some(role.split()) {
            return None;
        }
        recipe.augment = recipe.augment.of(self.split()).into();
        (recipe.splits, recipe.borders) = Default::default();
        recipe.method = Method::Uniform;
        spec.rows.only = Some(role.split().to_owned());
        spec.rows.rows = Some(self.selection.unsharded_rows).filter(|_| spec.rows.from.is_empty());
        let origin = spec.origin([&self.origin.excluded, &self.origin.sources], None);
        let mut words = origin.arguments_without(&["--method"]);
        words.extend(["-o".to_owned(), shown(&self.place.path())]);
        words.extend(self.has_manifest().then(|| "--force".to_owned()));
        let words = shlex::try_join(words.iter().map(String::as_str)).ok()?;
        Some(format!("\n  sudoku-bulk {words}"))
    }
}

fn refusal(sets: [&Set<'_>; 2], roles: [Role; 2], shared: Overlap) -> String {
    let [ours, theirs] = sets.map(|set| shown(&set.files[0]));
    let size = sets[0].spec.rows.recipe.size;
    let cause = match shared {
        Overlap::Solutions => {
            format!("such {size} boards are so few that they would share solutions")
        }
        _ => format!("with the same {} they would share {shared}", sets[0].root()),
    };
    let commands = [1, 0].map(|at| sets[at].command(roles[at]).unwrap_or_default());
    let commands = commands.concat();
    format!("{ours} and {theirs} must stay apart, but {cause}. Make them with --only:{commands}")
}

fn shown(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).display().to_string()
}
