//! The formats' names, which are also their extensions.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, anyhow, ensure};
use sudoku_dataset::lines::{Lines, Table};
use sudoku_program::output::promises_a_format;

use super::compress::Compression;
use super::encoder::Encoder;
use super::npy::Npy;
use super::npz::Npz;
use super::text::packed;

const CHOICES: &str = "csv, txt or jsonl, each also with .gz or .zst, or parquet, npy or npz";

const KINDS: [(&str, Kind); 7] = [
    ("csv", Kind::Csv),
    ("txt", Kind::Txt),
    ("jsonl", Kind::Jsonl),
    ("ndjson", Kind::Jsonl),
    ("parquet", Kind::Parquet),
    ("npy", Kind::Npy),
    ("npz", Kind::Npz),
];
const COMPRESSIONS: [(&str, Compression); 3] = [
    ("gz", Compression::Gzip),
    ("zst", Compression::Zstd),
    ("zstd", Compression::Zstd),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Csv,
    Txt,
    Jsonl,
    Parquet,
    Npy,
    Npz,
}

impl Kind {
    fn is_text(self) -> bool {
        matches!(self, Self::Csv | Self::Txt | Self::Jsonl)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Format {
    kind: Kind,
    pub(crate) compression: Option<Compression>,
}

/// What the end of a file's name says.
pub(crate) struct Ending {
    /// The last extension before any compression, in lower case.
    pub(crate) extension: String,
    pub(crate) compression: Option<Compression>,
    pub(crate) promises_a_format: bool,
}

impl Ending {
    pub(crate) fn of(path: Option<&Path>) -> Self {
        let name = path.and_then(Path::file_name).unwrap_or_default();
        let name = name.to_string_lossy().to_ascii_lowercase();
        let (rest, compression) = without_compression(&name);
        let extension = rest.rsplit_once('.').map_or("", |(_, last)| last);
        Self {
            extension: extension.to_owned(),
            compression,
            promises_a_format: promises_a_format(extension),
        }
    }
}

impl Format {
    pub(crate) const CSV: Self = Self::plain(Kind::Csv);
    pub(crate) const JSONL: Self = Self::plain(Kind::Jsonl);
    pub(crate) const PARQUET: Self = Self::plain(Kind::Parquet);

    const fn plain(kind: Kind) -> Self {
        let compression = None;
        Self { kind, compression }
    }

    /// The format that `--format` and the output's extension ask for. The option names the kind
    /// of file, but `.gz` or `.zst` in a name is always honoured, and it may not say the other.
    pub(crate) fn choose(option: Option<Self>, output: Option<&Path>, usual: Self) -> Result<Self> {
        let ending = Ending::of(output);
        let name = output.unwrap_or(Path::new("")).display();
        let kind = (option.map(|format| format.kind)).or(look_up(&ending.extension, &KINDS));
        ensure!(
            kind.is_some() || !ending.promises_a_format,
            "{name} names a format that can't be written; use {CHOICES}, or say which with --format"
        );
        let compression = (option.and_then(|format| format.compression)).or(ending.compression);
        let format = Self::new(kind.unwrap_or(usual.kind), compression)
            .map_err(|cause| anyhow!("{name}: {cause}"))?;
        ensure!(
            ending.compression.is_none() || ending.compression == compression,
            "{name} names another compression than {format}"
        );
        Ok(format)
    }

    /// Whether a file of this format under that name would be taken for something else.
    pub(crate) fn is_misnamed_by(self, path: &Path) -> bool {
        let ending = Ending::of(Some(path));
        match (look_up(&ending.extension, &KINDS), ending.compression) {
            (None, _) if ending.promises_a_format => true,
            (None, None) => false,
            (kind, packed) => (kind.unwrap_or(self.kind), packed) != (self.kind, self.compression),
        }
    }

    fn new(kind: Kind, compression: Option<Compression>) -> Result<Self, String> {
        if compression.is_some() && !kind.is_text() {
            return Err("only csv, txt and jsonl can be .gz or .zst".to_owned());
        }
        Ok(Self { kind, compression })
    }

    pub(crate) fn is_text(self) -> bool {
        self.kind.is_text() && self.compression.is_none()
    }

    pub(crate) fn can_nest(self) -> bool {
        matches!(self.kind, Kind::Jsonl | Kind::Parquet)
    }

    pub(crate) fn holds_one_board(self) -> bool {
        matches!(self.kind, Kind::Txt | Kind::Npy)
    }

    /// Cuts a file's name where a part number goes: `a.b.csv.gz` into `a.b` and `.csv.gz`.
    pub(crate) fn split_name(name: &str) -> (&str, &str) {
        let (rest, _) = without_compression(name);
        name.split_at(rest.rfind('.').filter(|&dot| dot > 0).unwrap_or(rest.len()))
    }

    pub(crate) fn encoder(self, table: Table) -> Result<Box<dyn Encoder>> {
        Ok(match self.kind {
            Kind::Csv => packed(Lines::csv(table), self.compression),
            Kind::Txt => packed(Lines::bare(table)?, self.compression),
            Kind::Jsonl => packed(Lines::json(table), self.compression),
            Kind::Npy => Box::new(Npy(table.one_board("npy", "npz")?)),
            Kind::Npz => Box::new(Npz::new(table.fields)?),
            #[cfg(feature = "parquet")]
            Kind::Parquet => Box::new(super::parquet::Parquet::new(table)?),
            #[cfg(not(feature = "parquet"))]
            Kind::Parquet => anyhow::bail!("this program was built without the parquet feature"),
        })
    }

    pub(crate) fn chat_encoder(
        self,
        table: Table,
        system: Option<&str>,
    ) -> Result<Box<dyn Encoder>> {
        ensure!(
            self.kind == Kind::Jsonl,
            "--layout chat is JSON Lines; for {self}, ask for --columns prompt,completion or --columns messages instead"
        );
        Ok(packed(Lines::chat(table, system), self.compression))
    }
}

fn look_up<T: Copy>(name: &str, known: &[(&str, T)]) -> Option<T> {
    Some(known.iter().find(|it| it.0.eq_ignore_ascii_case(name))?.1)
}

fn name_of<T: PartialEq>(value: &T, known: &[(&'static str, T)]) -> &'static str {
    known.iter().find(|it| it.1 == *value).map_or("", |it| it.0)
}

/// The name without `.gz` or `.zst`, and what that stood for.
fn without_compression(name: &str) -> (&str, Option<Compression>) {
    name.rsplit_once('.')
        .and_then(|(rest, extension)| Some((rest, Some(look_up(extension, &COMPRESSIONS)?))))
        .unwrap_or((name, None))
}

impl FromStr for Format {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (rest, compression) = without_compression(text.trim_start_matches('.'));
        let kind = look_up(rest, &KINDS).ok_or_else(|| format!("expected {CHOICES}"))?;
        Self::new(kind, compression)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(name_of(&self.kind, &KINDS))?;
        match &self.compression {
            Some(compression) => write!(f, ".{}", name_of(compression, &COMPRESSIONS)),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(option: &str, name: &str) -> Result<String> {
        Format::choose(option.parse().ok(), Some(Path::new(name)), Format::CSV)
            .map(|format| format.to_string())
    }

    #[test]
    fn the_option_and_the_extension_choose_the_format() {
        for (option, name, format) in [
            ("", "grids", "csv"),
            ("", "run.2", "csv"),
            ("", "a.npz/b.CSV.GZ", "csv.gz"),
            ("", "a.zst", "csv.zst"),
            ("", "a.ndjson.zstd", "jsonl.zst"),
            ("jsonl", "a.json", "jsonl"),
            ("txt", "a.gz", "txt.gz"),
            ("npy", "a.csv", "npy"),
        ] {
            assert_eq!(choose(option, name).unwrap(), format);
        }
        for name in ["a.tsv", "a.PNG", "a.csv.xz", "a.json.gz", "a.parquet.gz"] {
            assert!(choose("", name).is_err(), "{name}");
        }
        assert!(choose("csv.gz", "a.csv.zst").is_err());
    }

    #[test]
    fn only_uncompressed_lines_are_text() {
        let names = [
            "csv", "txt", "jsonl", "csv.gz", "txt.zst", "parquet", "npy", "npz",
        ];
        let text = names
            .into_iter()
            .filter(|name| name.parse::<Format>().unwrap().is_text());
        assert!(text.eq(["csv", "txt", "jsonl"]));
    }

    #[test]
    fn part_numbers_go_before_the_extensions() {
        assert_eq!(Format::split_name("a.b.csv.gz"), ("a.b", ".csv.gz"));
        assert_eq!(Format::split_name("grids"), ("grids", ""));
        assert_eq!(Format::split_name(".hidden"), (".hidden", ""));
    }
}
