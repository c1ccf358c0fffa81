//! Text that threads make and compress in pieces, joined into one file.

use std::io::{self, Write};

use super::output_name::OutputName;
use crate::format::{Compression, Unpacked};

#[derive(Default)]
pub(crate) struct Piece {
    pub(crate) bytes: Vec<u8>,
    unpacked: Unpacked,
}

impl Piece {
    /// Compresses the bytes, if the name asks for that.
    pub(crate) fn pack(&mut self, name: &OutputName) -> io::Result<()> {
        if let Some(compression) = name.compression {
            self.unpacked = compression.pack(&mut self.bytes)?;
        }
        Ok(())
    }
}

pub(crate) struct Pieces {
    compression: Option<Compression>,
    unpacked: Unpacked,
}

impl Pieces {
    pub(crate) fn begin(name: &OutputName, out: &mut dyn Write) -> io::Result<Self> {
        let (compression, unpacked) = (name.compression, Unpacked::default());
        compression.map_or(Ok(()), |kind| out.write_all(kind.opening()))?;
        Ok(Self {
            compression,
            unpacked,
        })
    }

    pub(crate) fn add(&mut self, piece: &Piece, out: &mut dyn Write) -> io::Result<()> {
        self.unpacked.add(piece.unpacked);
        out.write_all(&piece.bytes)
    }

    pub(crate) fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        (self.compression).map_or(Ok(()), |kind| out.write_all(&kind.tail(self.unpacked)))
    }
}
