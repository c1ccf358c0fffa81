//! The format that a user's rows are written in.

use std::path::Path;

use anyhow::{Result, ensure};
use sudoku_program::output::promises_a_format;
use sudoku_read::{Record, Source};

use crate::format::{Compression, Format};

/// What the name of the output asks for.
pub(crate) struct OutputName {
    extension: String,
    is_foreign: bool,
    pub(super) compression: Option<Compression>,
}

impl OutputName {
    pub(crate) fn new(path: Option<&Path>) -> Self {
        let name = path.and_then(Path::file_name).unwrap_or_default();
        let (extension, compression) = Format::extensions(&name.to_string_lossy());
        let is_lines = ["csv", "tsv", "jsonl", "ndjson"].contains(&extension.as_str());
        Self {
            is_foreign: !is_lines && promises_a_format(&extension),
            extension,
            compression,
        }
    }

    /// Whether bare boards get no header and no group.
    pub(crate) fn keeps_bare(&self) -> bool {
        self.extension == "txt"
    }

    /// In lower case, and without `.gz` or `.zst`.
    pub(crate) fn extension(&self) -> &str {
        &self.extension
    }

    pub(crate) fn is_compressed(&self) -> bool {
        self.compression.is_some()
    }

    /// Whether the name promises something other than lines of text.
    pub(crate) fn is_binary_or_foreign(&self) -> bool {
        self.is_foreign
    }

    /// Refuses an extension that promises another format than the one that `record` keeps.
    pub(crate) fn check(&self, record: &Record) -> Result<()> {
        let is_json = matches!(record.source, Some(Source::Json { .. }));
        let fits = match self.extension.as_str() {
            "jsonl" | "ndjson" => is_json,
            "csv" | "tsv" => !is_json,
            _ => !self.is_binary_or_foreign(),
        };
        let (extension, kept) = (&self.extension, if is_json { "jsonl" } else { "csv" });
        ensure!(
            fits,
            "these rows can't be written as .{extension}: name the output .{kept}"
        );
        Ok(())
    }
}
