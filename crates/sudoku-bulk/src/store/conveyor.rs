//! Hashes and writes a file's bytes on two threads of its own, a chunk at a time.
//!
//! ```text
//! caller fills ──► hashing thread ──► writing thread ─┐
//!      ▲───────────────── used chunks ────────────────┘
//! ```

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use memmap2::MmapMut;
use sudoku_read::checksum::Checksum;

use super::disk::Disk;
use super::uncached;

/// A disk takes a huge page in a few large requests, and small pages in many.
const HUGE_PAGE: usize = 2 << 20;
const CHUNK_BYTES: usize = HUGE_PAGE;
/// One for each of the three stages.
const MOST_CHUNKS: usize = 3;

/// A stretch of the file that ends at a multiple of [`CHUNK_BYTES`] or earlier. Each byte lies as
/// far into a huge page as it does in the file.
struct Chunk {
    memory: MmapMut,
    filled: Range<usize>,
    /// Of the file up to this chunk's end, once it is hashed.
    checksum: Option<Checksum>,
    ends_file: bool,
}

impl Chunk {
    fn new() -> io::Result<Self> {
        let memory = MmapMut::map_anon(CHUNK_BYTES + HUGE_PAGE)?;
        // Small pages will do too.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self {
            memory,
            filled: 0..0,
            checksum: None,
            ends_file: false,
        })
    }

    fn space(&mut self) -> &mut [u8] {
        let start = self.memory.as_ptr().align_offset(HUGE_PAGE);
        &mut self.memory[start..start + CHUNK_BYTES]
    }

    fn bytes(&mut self) -> &[u8] {
        let filled = self.filled.clone();
        &self.space()[filled]
    }
}

pub(super) struct Conveyor {
    /// Of the chunks that have come back.
    checksum: Checksum,
    /// The file's length, with the bytes that are still on their way.
    length: u64,
    filling: Option<Chunk>,
    spare: Vec<Chunk>,
    away: usize,
    /// The threads end when this is dropped.
    to_hash: Option<Sender<Chunk>>,
    written: Receiver<io::Result<Chunk>>,
    writing: Option<JoinHandle<()>>,
}

impl Conveyor {
    /// Appends to `file`, whose present content has this checksum.
    pub(super) fn new(file: Arc<File>, checksum: Checksum) -> io::Result<Self> {
        let (to_hash, unhashed) = channel();
        let (to_write, hashed) = channel();
        let (to_caller, written) = channel();
        let running = checksum.clone();
        thread::Builder::new().spawn(move || hash(running, unhashed, to_write))?;
        let writing = move || write(Disk::new(file), hashed, to_caller);
        Ok(Self {
            length: checksum.bytes(),
            checksum,
            filling: None,
            spare: Vec::new(),
            away: 0,
            to_hash: Some(to_hash),
            written,
            writing: Some(thread::Builder::new().spawn(writing)?),
        })
    }

    /// Of all the bytes up to the last flush, at least.
    pub(super) fn checksum(&self) -> &Checksum {
        &self.checksum
    }

    /// Flushes, and waits for any sync that is under way.
    pub(super) fn end(&mut self) -> io::Result<()> {
        self.filling()?.ends_file = true;
        self.flush()
    }

    fn filling(&mut self) -> io::Result<&mut Chunk> {
        if let Some(chunk) = self.filling.take() {
            return Ok(self.filling.insert(chunk));
        }
        while let Ok(chunk) = self.written.try_recv() {
            self.take_back(chunk?);
        }
        self.wait_until_away(MOST_CHUNKS - 1)?;
        let mut chunk = self.spare.pop().map_or_else(Chunk::new, Ok)?;
        let start = (self.length % CHUNK_BYTES as u64) as usize;
        chunk.filled = start..start;
        Ok(self.filling.insert(chunk))
    }

    fn send(&mut self) {
        if let Some((to_hash, chunk)) = self.to_hash.as_ref().zip(self.filling.take()) {
            // If the threads are gone, their error is waiting in `written`.
            let _ = to_hash.send(chunk);
            self.away += 1;
        }
    }

    fn wait_until_away(&mut self, most: usize) -> io::Result<()> {
        while self.away > most {
            let chunk = self.written.recv().map_err(io::Error::other)??;
            self.take_back(chunk);
        }
        Ok(())
    }

    fn take_back(&mut self, mut chunk: Chunk) {
        self.checksum = chunk.checksum.take().expect("it has been hashed");
        self.spare.push(chunk);
        self.away -= 1;
    }
}

fn hash(mut checksum: Checksum, chunks: Receiver<Chunk>, next: Sender<Chunk>) {
    for mut chunk in chunks {
        checksum.add(chunk.bytes());
        chunk.checksum = Some(checksum.clone());
        if next.send(chunk).is_err() {
            return;
        }
    }
}

/// Stops at the first error, so that the file has no gap.
fn write(mut disk: Disk, chunks: Receiver<Chunk>, next: Sender<io::Result<Chunk>>) {
    for mut chunk in chunks {
        let mut result = disk.append(chunk.bytes());
        if chunk.ends_file {
            result = result.and_then(|()| disk.wait_for_sync());
        }
        let has_failed = result.is_err();
        if next.send(result.map(|()| chunk)).is_err() || has_failed {
            return;
        }
    }
}

impl Write for Conveyor {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = self.filling()?;
        let end = chunk.filled.end;
        let taken = bytes.len().min(CHUNK_BYTES - end);
        uncached::copy(&bytes[..taken], &mut chunk.space()[end..end + taken]);
        chunk.filled.end += taken;
        self.length += taken as u64;
        if end + taken == CHUNK_BYTES {
            self.send();
        }
        Ok(taken)
    }

    /// Waits until the system has all the bytes, and the checksum covers them.
    fn flush(&mut self) -> io::Result<()> {
        self.send();
        self.wait_until_away(0)
    }
}

impl Drop for Conveyor {
    /// Nothing may be written once the file's lock is given up.
    fn drop(&mut self) {
        self.to_hash = None;
        self.writing.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Seek};

    use rand_xoshiro::SplitMix64;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;
    use sudoku_read::checksum::Hash;

    #[test]
    fn any_writes_and_flushes_give_the_bytes_and_their_hash() {
        let mut rng = SplitMix64::seed_from_u64(1);
        let mut all = vec![0; (MOST_CHUNKS + 3) * CHUNK_BYTES + 77];
        rng.fill_bytes(&mut all);
        let longest_write = CHUNK_BYTES as u64 * 3 / 2;
        for (saved, flushes) in [(0, false), (0, true), (4096, false), (5001, true)] {
            let mut file = Arc::new(tempfile::tempfile().unwrap());
            let mut expected = Checksum::new(Hash::Blake3);
            file.write_all(&all[..saved]).unwrap();
            expected.add(&all[..saved]);
            let mut conveyor = Conveyor::new(Arc::clone(&file), expected.clone()).unwrap();
            let mut rest = &all[saved..];
            while !rest.is_empty() {
                let length = (rng.next_u64() % longest_write) >> (rng.next_u64() % 3 * 6);
                let bytes = rest.split_off(..rest.len().min(length as usize)).unwrap();
                conveyor.write_all(bytes).unwrap();
                expected.add(bytes);
                if flushes && rng.next_u64() % 2 == 0 {
                    conveyor.flush().unwrap();
                    assert_eq!(file.metadata().unwrap().len(), expected.bytes());
                    assert_eq!(conveyor.checksum().digest(), expected.digest());
                }
            }
            conveyor.end().unwrap();
            assert_eq!(conveyor.checksum().digest(), expected.digest());
            let mut found = Vec::new();
            file.rewind().unwrap();
            file.read_to_end(&mut found).unwrap();
            assert!(found == all, "after {saved} saved bytes");
        }
    }
}
