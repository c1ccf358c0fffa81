//! The file that is read, and the one that is written.

use std::io::Write;
use std::iter;
use std::path::PathBuf;
use std::slice;

use anyhow::{Context, Result};
use clap::Args;
use itertools::Itertools;
use sudoku_program::args::{BoardSize, Column, OutputFile, Quiet, Threads};
use sudoku_program::output::{Inputs, Output};
use sudoku_program::progress::Progress;
use sudoku_read::inputs::{alone, settle};
use sudoku_read::{Detail, Options, ReadError, Reader, Record, Source};
use sudoku_sizes::Size;

use crate::format::{Compression, Ending, Unpacked};

/// A record, or why there is none.
pub(crate) type Read = Result<Record, ReadError>;

#[derive(Args, Debug)]
#[command(about = None, long_about = None)]
pub(crate) struct Files {
    /// File to read, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(crate) file: PathBuf,

    #[command(flatten)]
    size: BoardSize,

    #[command(flatten)]
    column: Column,

    #[command(flatten)]
    output: OutputFile,

    #[command(flatten)]
    pub(crate) threads: Threads,

    #[command(flatten)]
    quiet: Quiet,
}

impl Files {
    pub(crate) fn size(&self) -> Result<Size> {
        Ok(settle(self.size.given(), &alone(slice::from_ref(&self.file)))?.size)
    }

    pub(crate) fn ending(&self) -> Ending {
        Ending::of(self.output.path.as_deref())
    }

    /// What messages call the file, its first record, and all its records from the first on.
    pub(crate) fn read(
        &self,
        size: Size,
        detail: Detail,
    ) -> Result<(String, Record, impl Iterator<Item = Read> + use<>)> {
        let options = Options {
            size,
            column: self.column.column.clone(),
            detail,
            ..Options::default()
        };
        let mut reader = Reader::open(&self.file, &options)?;
        let name = reader.name().to_owned();
        let first = reader.next().context(format!("{name} has no rows"))??;
        let records = iter::once(Ok(first.clone())).chain(reader);
        Ok((name, first, records.update(put_on_one_line)))
    }

    pub(crate) fn create(&self) -> Result<(Sink, Progress)> {
        let output = self.output.create(&Inputs::new([&self.file]))?;
        let progress = output.progress("row", None, self.quiet.quiet);
        let sink = Sink {
            output,
            compression: self.ending().compression,
            unpacked: None,
        };
        Ok((sink, progress))
    }
}

/// Drops the layout of a record's object. No string holds a bare line end, so nothing else goes.
fn put_on_one_line(record: &mut Read) {
    if let Ok(Some(Source::Json { object, .. })) = record.as_mut().map(|it| &mut it.source)
        && object.contains(['\n', '\r'])
    {
        *object = object.split(['\n', '\r']).map(str::trim).collect();
    }
}

/// Lines that one thread makes and compresses.
#[derive(Default)]
pub(crate) struct Piece {
    pub(crate) bytes: Vec<u8>,
    pub(crate) rows: u64,
    unpacked: Unpacked,
}

impl Piece {
    pub(crate) fn pack(&mut self, ending: &Ending) -> Result<()> {
        if let Some(compression) = ending.compression {
            self.unpacked = compression.pack(&mut self.bytes)?;
        }
        Ok(())
    }
}

/// Joins pieces into one file.
pub(crate) struct Sink {
    pub(crate) output: Output,
    compression: Option<Compression>,
    /// What the pieces so far unpack to, once there is one.
    unpacked: Option<Unpacked>,
}

impl Sink {
    pub(crate) fn add(&mut self, piece: &Piece) -> Result<()> {
        if let (Some(compression), None) = (self.compression, self.unpacked) {
            self.output.write_all(compression.opening())?;
        }
        self.unpacked.get_or_insert_default().add(piece.unpacked);
        Ok(self.output.write_all(&piece.bytes)?)
    }

    pub(crate) fn finish(mut self, progress: Progress) -> Result<()> {
        if let Some((compression, unpacked)) = self.compression.zip(self.unpacked) {
            self.output.write_all(&compression.tail(unpacked))?;
        }
        self.output.finish_after(progress)
    }
}
