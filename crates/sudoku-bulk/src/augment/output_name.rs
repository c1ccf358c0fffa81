//! The format that augmented rows are written in.

use std::path::Path;

use anyhow::{Result, ensure};
use sudoku_read::{Layout, Record, Source};

use crate::format::{Compression, Format};

/// What the name of the output asks for.
pub(crate) struct OutputName {
    extension: String,
    compression: Option<Compression>,
}

impl OutputName {
    pub(crate) fn new(path: Option<&Path>) -> Self {
        let name = path.and_then(Path::file_name).unwrap_or_default();
        let (extension, compression) = Format::extensions(&name.to_string_lossy());
        Self {
            extension,
            compression,
        }
    }

    pub(crate) fn compress(&self, bytes: &mut Vec<u8>) -> Result<()> {
        Ok(self
            .compression
            .map_or(Ok(()), |kind| kind.compress(bytes))?)
    }

    /// Whether bare boards get no header and no group.
    pub(super) fn keeps_bare(&self) -> bool {
        self.extension == "txt"
    }

    /// A table's own delimiter, unless it has one column or the extension promises another.
    pub(super) fn delimiter(&self, layout: Option<&Layout>) -> u8 {
        let own = layout
            .filter(|layout| layout.width > 1)
            .map(|layout| layout.delimiter);
        match (self.extension.as_str(), own) {
            ("tsv", _) => b'\t',
            ("csv", Some(b';')) => b';',
            ("csv", _) | (_, None) => b',',
            (_, Some(own)) => own,
        }
    }

    /// Refuses an extension that promises another format than the one that `record` keeps.
    pub(super) fn check(&self, record: &Record) -> Result<()> {
        let is_json = matches!(record.source, Some(Source::Json { .. }));
        let fits = match self.extension.as_str() {
            "jsonl" | "ndjson" => is_json,
            "csv" | "tsv" => !is_json,
            "json" | "parquet" | "npy" | "npz" | "xlsx" | "xls" | "zip" | "xz" | "bz2" => false,
            _ => true,
        };
        let (extension, kept) = (&self.extension, if is_json { "jsonl" } else { "csv" });
        ensure!(
            fits,
            "these rows can't be written as .{extension}: name the output .{kept}"
        );
        Ok(())
    }
}
