//! What manifests say about the boards in the files that a command reads.

use anyhow::{Context, Result, ensure};
use sudoku_dataset::options::pick;
use sudoku_sizes::{Size, SplitBy};
use sudoku_support::spelling::option_with;

use super::file::InputFile;

/// The boards of one or more datasets.
#[derive(Clone, Debug)]
pub struct Recorded {
    /// Their size.
    pub size: Size,
    /// The rule that each dataset of puzzles was asked to keep its splits apart by.
    pub rules: Vec<SplitBy>,
}

impl Recorded {
    /// The `given` rule, or else the one that all datasets were asked for, or else the strictest.
    pub fn split_by(&self, given: Option<SplitBy>) -> SplitBy {
        let is_common = |rule: &SplitBy| self.rules.iter().all(|other| other == rule);
        let common = self.rules.first().copied().filter(is_common);
        given.or(common).unwrap_or(SplitBy::Both)
    }
}

/// The `given` size, or else that of the files' manifests, or else 9×9. They must agree.
pub fn settle<'a>(
    given: Option<Size>,
    files: impl IntoIterator<Item = &'a InputFile>,
) -> Result<Recorded> {
    let (mut settled, mut rules) = (given.map(|size| (size, "this run".to_owned())), Vec::new());
    for (file, origin) in files
        .into_iter()
        .filter_map(|file| Some((file, file.origin()?)))
    {
        let name = file.manifest_or_path().display();
        let own = origin
            .value_of("--size")
            .map_or(Ok(Size::default()), str::parse);
        let own = own.with_context(|| format!("can't use the manifest of {name}"))?;
        let (size, owner) = settled.get_or_insert_with(|| (own, name.to_string()));
        ensure!(
            own == *size,
            "{name} was made with {}, but {owner} has {}",
            option_with("size", own.name()),
            option_with("size", size.name())
        );
        // Grids have no rule to choose. A rule that a manifest only implies was nobody's choice.
        if origin.arguments.first().is_some_and(|it| it == "puzzles") {
            let rule = origin.value_of("--split-by").unwrap_or_default();
            rules.push(pick(rule, SplitBy::ALL, SplitBy::name).unwrap_or(SplitBy::Both));
        }
    }
    let size = settled.map(|(size, _)| size).unwrap_or_default();
    Ok(Recorded { size, rules })
}
