//! NumPy's archive: a zip file with one `.npy` for each field.
//!
//! Rows arrive with all their columns, while the archive has one column after the other. So each
//! column waits in a nameless temporary file until the last row is made.

use std::fs::File;
use std::io::{self, BufReader, Seek, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail};
use crc32fast::Hasher;
use sudoku_dataset::lines::Field;
use sudoku_dataset::{Length, Type, Values};

use super::encoder::{Block, Container, Encoder};
use super::{npy, zip};

const COPY_BYTES: usize = 1 << 20;

pub(super) struct Npz {
    fields: Vec<Field>,
}

impl Npz {
    pub(super) fn new(fields: Vec<Field>) -> Result<Self> {
        for field in &fields {
            array_header(field, 0)?;
        }
        Ok(Self { fields })
    }
}

fn array_header(field: &Field, rows: u64) -> Result<Vec<u8>> {
    let dtype = match field.stored_as {
        Type::Board(side) | Type::Cells(side, _) => return Ok(npy::boards_header(rows, side)),
        Type::Integer(width) if width as u8 == 1 => "|u1".to_owned(),
        Type::Integer(width) => format!("<u{}", width as u8),
        Type::Tenths => "<f8".to_owned(),
        Type::Text(Length::AtMost(length)) => format!("<U{length}"),
        Type::Text(Length::About(_)) => {
            let name = field.name;
            bail!("npz can't hold {name}, whose length varies; write parquet or jsonl")
        }
    };
    Ok(npy::vector_header(&dtype, rows))
}

impl Encoder for Npz {
    fn buffers(&self) -> usize {
        self.fields.len()
    }

    fn encode(&self, columns: &[Values<'_>], _rows: Range<u64>, buffers: &mut [Vec<u8>]) {
        for ((values, field), buffer) in columns.iter().zip(&self.fields).zip(buffers) {
            npy::push_values(buffer, values, field.stored_as);
        }
    }

    fn container(&self, rows: u64, folder: &Path) -> Result<Option<Box<dyn Container>>> {
        let failure = format!("can't write a temporary file in {}", folder.display());
        let (mut arrays, mut headers) = (Vec::new(), Vec::new());
        for field in &self.fields {
            let file = tempfile::tempfile_in(folder).context(failure.clone())?;
            arrays.push((field.name, file, Hasher::new()));
            headers.push(array_header(field, rows)?);
        }
        let mut archive = Archive { arrays, failure };
        archive.add(&mut Block::of(headers), &mut io::sink())?;
        Ok(Some(Box::new(archive)))
    }
}

struct Archive {
    /// The name of each, its bytes so far and their CRC.
    arrays: Vec<(&'static str, File, Hasher)>,
    failure: String,
}

impl Container for Archive {
    fn add(&mut self, block: &mut Block, _file: &mut dyn Write) -> Result<()> {
        for ((_, file, crc), bytes) in self.arrays.iter_mut().zip(&block.buffers) {
            crc.update(bytes);
            file.write_all(bytes)
                .with_context(|| self.failure.clone())?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, out: &mut dyn Write) -> Result<()> {
        let mut entries = Vec::new();
        for (name, mut file, crc) in self.arrays {
            let size = file.stream_position()?;
            file.rewind()?;
            let data = BufReader::with_capacity(COPY_BYTES, file);
            entries.push((format!("{name}.npy"), size, crc.finalize(), data));
        }
        Ok(zip::write(entries, out)?)
    }
}
