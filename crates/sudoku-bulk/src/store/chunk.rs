//! A stretch of a file in memory, on its way to the disk.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use memmap2::MmapMut;
use sudoku_read::checksum::Subtree;

use super::uncached;

/// A disk takes a huge page in a few large requests, and small pages in many.
const HUGE_PAGE: usize = 2 << 20;
pub(super) const CHUNK_BYTES: usize = Subtree::BYTES;

/// It ends at a multiple of [`CHUNK_BYTES`] or earlier. Each byte lies as far into a huge page as it
/// does in the file.
pub(super) struct Chunk {
    memory: MmapMut,
    /// Where its first byte is in the file.
    pub(super) offset: u64,
    filled: Range<usize>,
    /// Parts of buffers that are yet to be copied in, each with its place.
    promised: Vec<(usize, Arc<Vec<u8>>, Range<usize>)>,
}

impl Chunk {
    pub(super) fn new() -> io::Result<Self> {
        let memory = MmapMut::map_anon(CHUNK_BYTES + HUGE_PAGE)?;
        // Small pages will do too.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self {
            memory,
            offset: 0,
            filled: 0..0,
            promised: Vec::new(),
        })
    }

    pub(super) fn start_at(&mut self, offset: u64) {
        let start = (offset % CHUNK_BYTES as u64) as usize;
        (self.offset, self.filled) = (offset, start..start);
    }

    pub(super) fn room(&self) -> usize {
        CHUNK_BYTES - self.filled.end
    }

    pub(super) fn push(&mut self, bytes: &[u8]) {
        let end = self.filled.end;
        uncached::copy(bytes, &mut self.space()[end..][..bytes.len()]);
        self.filled.end += bytes.len();
    }

    /// Leaves the copying to [`Self::pack`].
    pub(super) fn promise(&mut self, buffer: &Arc<Vec<u8>>, part: Range<usize>) {
        let place = self.filled.end;
        self.filled.end += part.len();
        self.promised.push((place, Arc::clone(buffer), part));
    }

    /// Copies what was promised, and gives back the buffers that no other chunk needs.
    pub(super) fn pack(&mut self, mut give_back: impl FnMut(Vec<u8>)) {
        while let Some((place, buffer, part)) = self.promised.pop() {
            let bytes = &buffer[part];
            uncached::copy(bytes, &mut self.space()[place..][..bytes.len()]);
            Arc::into_inner(buffer).into_iter().for_each(&mut give_back);
        }
    }

    pub(super) fn bytes(&mut self) -> &[u8] {
        let filled = self.filled.clone();
        &self.space()[filled]
    }

    fn space(&mut self) -> &mut [u8] {
        let start = self.memory.as_ptr().align_offset(HUGE_PAGE);
        &mut self.memory[start..start + CHUNK_BYTES]
    }
}
