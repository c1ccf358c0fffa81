//! The dataset card, from whose heading Hugging Face's `datasets` learns the splits and their files.

use std::ops::Range;

use anyhow::{Result, ensure};
use itertools::Itertools;
use sudoku_dataset::lines::Table;
use sudoku_dataset::options::Options;
use sudoku_dataset::{Size, SplitBy, Values};
use sudoku_read::checksum::{Checksum, Hash};
use sudoku_read::manifest::Origin;
use unicode_properties::GeneralCategoryGroup::{Letter, Number};
use unicode_properties::UnicodeGeneralCategory;

use super::encoder::{Block, Encoder};

/// A file without rows. Its text can never change, since manifests hold its hash.
pub(crate) struct Card(String);

impl Card {
    pub(crate) fn new(
        rows: &Options,
        table: &Table,
        origin: &Origin,
        has_parts: bool,
        has_fingerprint: bool,
    ) -> Result<Self> {
        // The card is one of the files, which are the same under any hash.
        let (recipe, arguments) = (&rows.recipe, origin.arguments_without(&["--hash"]));
        let kind = match recipe.size {
            size if size == Size::default() => recipe.kind.name().to_owned(),
            size => format!("{size} {}", recipe.kind.name()),
        };
        let letters = match recipe.size.side() > 9 {
            true => ", with letters from A for the digits above 9",
            false => "",
        };
        let apart = match recipe.rule() {
            _ if !recipe.rules().has_few_grids() => "solved grid, even rearranged",
            SplitBy::Class => "puzzle, even rearranged",
            SplitBy::Both => "solved grid, nor the same puzzle, even rearranged",
            _ => "solved grid",
        };
        let families = match recipe.has_families() {
            true => {
                " They come from searches, so the rows of one family are relatives, solutions are \
                 not uniform, and a puzzle may be equivalent to another or to a published one."
            }
            false => "",
        };
        let parts = if has_parts { "-*" } else { "" };
        // In quotes, YAML doesn't take a name such as `no` or `1` for something else.
        let entry =
            |name: &str| format!("  - split: \"{name}\"\n    path: \"{name}{parts}.parquet\"\n");
        // A shard may have no rows of a small split, and the library refuses an empty one.
        let with_rows = rows
            .selections()?
            .into_iter()
            .filter(|it| !it.ids.is_empty());
        let splits: String = with_rows.map(|it| entry(it.name())).collect();
        let command = shlex::try_join(arguments.iter().map(String::as_str))?;
        // Longer than any run of backticks in an argument, which so can't end the block.
        let longest = command.split(|c| c != '`').map(str::len).max();
        let fence = "`".repeat(longest.unwrap_or(0).max(2) + 1);
        let columns = (table.fields.iter().map(|it| format!("`{}`", it.name))).join(", ");
        // `datasets` caches a folder under its name and the card's `configs`, so these must differ.
        let mut description = String::new();
        if has_fingerprint {
            let mut sum = Checksum::new(Hash::Sha256);
            sum.add(&serde_json::to_vec(&(
                &arguments,
                origin.files_read().collect_vec(),
            ))?);
            description = format!("  description: \"Fingerprint {}\"\n", sum.digest().hex);
        }
        Ok(Self(format!(
            "---\npretty_name: Sudoku {kind}\ntags:\n- sudoku\n- synthetic\nconfigs:\n\
             - config_name: default\n{description}  data_files:\n{splits}---\n\n# Sudoku {kind}\n\n\
             The columns are {columns}. A board is its cells in reading order{letters}. Rows are \
             valid and distinct, and no two splits hold the same {apart}.{families}\n\n\
             This command makes the same bytes on any machine, and `sudoku-bulk verify` checks them \
             against `manifest.json`:\n\n{fence}sh\nsudoku-bulk {command} -o FOLDER\n{fence}\n"
        )))
    }
}

impl Encoder for Card {
    fn heads(&self, _rows: u64) -> Result<Block> {
        Ok(Block::of([self.0.clone().into()]))
    }

    fn encode(&self, _columns: &[Values<'_>], _rows: Range<u64>, _buffers: &mut [Vec<u8>]) {}
}

/// Refuses the names of splits that `datasets` refuses, of those that we allow.
pub(crate) fn check_name(split: &str) -> Result<()> {
    ensure!(
        !split.contains('-'),
        "datasets can't load a split whose name has a hyphen; call it {}",
        split.replace('-', "_")
    );
    // Its pattern is Python's `\w+`, which leaves out the vowel signs that Rust counts as letters.
    let is_word = |c: char| c == '_' || matches!(c.general_category_group(), Letter | Number);
    ensure!(
        split.chars().all(is_word),
        "datasets can't load a split whose name has combining marks or symbols, as {split} has"
    );
    ensure!(
        !split.eq_ignore_ascii_case("all"),
        "datasets keeps the name all for every split together; choose another"
    );
    Ok(())
}
