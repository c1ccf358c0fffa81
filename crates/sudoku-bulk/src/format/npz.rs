//! NumPy's archive: a zip file with one `.npy` for each field.
//!
//! Rows arrive with all their columns, while the archive has one column after the other. So each
//! column waits in a nameless temporary file until the last row is made. Its CRC comes before it,
//! so not even the first can go ahead. Plain grids are made a second time instead, which is several
//! times faster than filling the system's cache with them.

use std::fs::File;
use std::io::{self, BufReader, Seek, Write};
use std::ops::Range;

use anyhow::{Context, Result, bail};
use crc32fast::Hasher;
use sudoku_dataset::lines::Field;
use sudoku_dataset::{Length, Type, Values};

use super::encoder::{Block, Container, Encoder, Remake, Scratch};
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

    fn container(&self, rows: u64, scratch: Scratch<'_>) -> Result<Option<Box<dyn Container>>> {
        let failure = format!(
            "can't write a temporary file in {}",
            scratch.folder.display()
        );
        let mut arrays = Vec::new();
        for field in &self.fields {
            let is_stored = !(scratch.remakes_boards && matches!(field.stored_as, Type::Board(_)));
            let file = is_stored.then(|| tempfile::tempfile_in(scratch.folder));
            let header = array_header(field, rows)?;
            arrays.push(Array {
                name: field.name,
                size: header.len() as u64,
                crc: Hasher::new_with_initial(crc32fast::hash(&header)),
                header,
                file: file.transpose().context(failure.clone())?,
            });
        }
        Ok(Some(Box::new(Archive { arrays, failure })))
    }
}

struct Array {
    name: &'static str,
    header: Vec<u8>,
    /// Its elements so far, unless they will be made again.
    file: Option<File>,
    /// Both are with the header.
    size: u64,
    crc: Hasher,
}

struct Archive {
    arrays: Vec<Array>,
    failure: String,
}

impl Container for Archive {
    fn add(&mut self, block: &mut Block, _file: &mut dyn Write) -> Result<()> {
        for (array, bytes) in self.arrays.iter_mut().zip(&block.buffers) {
            array.size += bytes.len() as u64;
            array.crc.update(bytes);
            let stored = array.file.iter_mut().try_for_each(|it| it.write_all(bytes));
            stored.with_context(|| self.failure.clone())?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, out: &mut dyn Write, remake: Remake<'_>) -> Result<()> {
        let entry = |it: &Array| {
            (
                format!("{}.npy", it.name),
                it.size,
                it.crc.clone().finalize(),
            )
        };
        zip::write(
            self.arrays.iter().map(entry).collect(),
            out,
            |index, out| {
                out.write_all(&self.arrays[index].header)?;
                let Some(mut file) = self.arrays[index].file.take() else {
                    return remake(index, out);
                };
                file.rewind()?;
                io::copy(&mut BufReader::with_capacity(COPY_BYTES, file), out)?;
                Ok(())
            },
        )
    }
}
