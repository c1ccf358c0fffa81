//! Hashes and writes a file's bytes on two threads of its own, a chunk at a time.
//!
//! ```text
//! caller fills ──► hashing thread ──► writing thread ─┐
//!      ▲───────────────── used chunks ────────────────┘
//! ```

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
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
}

impl Chunk {
    fn new() -> io::Result<Self> {
        let memory = MmapMut::map_anon(CHUNK_BYTES + HUGE_PAGE)?;
        // Small pages will do too.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        let filled = 0..0;
        Ok(Self { memory, filled })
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
    /// The file's length, with the bytes that are still on their way.
    length: u64,
    filling: Option<Chunk>,
    spare: Vec<Chunk>,
    away: usize,
    /// The threads end when this is dropped.
    to_hash: Option<Sender<Chunk>>,
    written: Receiver<Chunk>,
    /// It stops at the first error, so that the file has no gap.
    writing: Option<JoinHandle<io::Result<()>>>,
}

pub(super) fn lock(checksum: &Mutex<Checksum>) -> MutexGuard<'_, Checksum> {
    checksum.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Conveyor {
    /// Appends to `file`, and to the checksum of its content.
    pub(super) fn new(file: Arc<File>, checksum: Arc<Mutex<Checksum>>) -> io::Result<Self> {
        let (to_hash, unhashed) = channel::<Chunk>();
        let (to_write, hashed) = channel::<Chunk>();
        let (to_caller, written) = channel();
        let length = lock(&checksum).bytes();
        thread::Builder::new().spawn(move || {
            unhashed.iter().try_for_each(|mut chunk| {
                lock(&checksum).add(chunk.bytes());
                to_write.send(chunk)
            })
        })?;
        let writing = thread::Builder::new().spawn(move || {
            let mut disk = Disk::new(file);
            for mut chunk in hashed {
                disk.append(chunk.bytes())?;
                let _ = to_caller.send(chunk);
            }
            disk.wait_for_sync()
        })?;
        Ok(Self {
            length,
            filling: None,
            spare: Vec::new(),
            away: 0,
            to_hash: Some(to_hash),
            written,
            writing: Some(writing),
        })
    }

    /// Flushes, waits for any sync that is under way, and lets go of the file.
    pub(super) fn end(mut self) -> io::Result<()> {
        self.flush()?;
        self.stop()
    }

    fn stop(&mut self) -> io::Result<()> {
        self.to_hash = None;
        let result = self.writing.take().and_then(|thread| thread.join().ok());
        result.unwrap_or_else(|| Err(io::Error::other("the writing has stopped")))
    }

    fn send(&mut self) {
        if let Some((to_hash, chunk)) = self.to_hash.as_ref().zip(self.filling.take()) {
            // If the threads are gone, that shows when the chunk is waited for.
            let _ = to_hash.send(chunk);
            self.away += 1;
        }
    }

    fn wait_until_away(&mut self, most: usize) -> io::Result<()> {
        while self.away > most {
            match self.written.recv() {
                Ok(chunk) => self.spare.push(chunk),
                Err(gone) => return self.stop().and(Err(io::Error::other(gone))),
            }
            self.away -= 1;
        }
        Ok(())
    }

    fn next_chunk(&mut self) -> io::Result<Chunk> {
        self.wait_until_away(MOST_CHUNKS - 1)?;
        let mut chunk = self.spare.pop().map_or_else(Chunk::new, Ok)?;
        let start = (self.length % CHUNK_BYTES as u64) as usize;
        chunk.filled = start..start;
        Ok(chunk)
    }
}

impl Write for Conveyor {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = self.filling.take().map_or_else(|| self.next_chunk(), Ok)?;
        let chunk = self.filling.insert(chunk);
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
        let _ = self.stop();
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
            let checksum = Arc::new(Mutex::new(expected.clone()));
            let mut conveyor = Conveyor::new(Arc::clone(&file), Arc::clone(&checksum)).unwrap();
            let mut rest = &all[saved..];
            while !rest.is_empty() {
                let length = (rng.next_u64() % longest_write) >> (rng.next_u64() % 3 * 6);
                let bytes = rest.split_off(..rest.len().min(length as usize)).unwrap();
                conveyor.write_all(bytes).unwrap();
                expected.add(bytes);
                if flushes && rng.next_u64() % 2 == 0 {
                    conveyor.flush().unwrap();
                    assert_eq!(file.metadata().unwrap().len(), expected.bytes());
                    assert_eq!(lock(&checksum).digest(), expected.digest());
                }
            }
            conveyor.end().unwrap();
            assert_eq!(lock(&checksum).digest(), expected.digest());
            let mut found = Vec::new();
            file.rewind().unwrap();
            file.read_to_end(&mut found).unwrap();
            assert!(found == all, "after {saved} saved bytes");
        }
    }
}
