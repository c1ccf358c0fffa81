//! Hashes and writes a file's bytes on threads of its own, a chunk at a time.
//!
//! ```text
//!                ┌─ packer ─┐
//! caller fills ──┼─ packer ─┼─► hashing thread ──► writing thread ─┐
//!      ▲         └─ packer ─┘                                      │
//!      └─────────────────────── used chunks ───────────────────────┘
//! ```
//!
//! Packers copy large buffers into a chunk and hash it as a subtree of BLAKE3. SHA-256 takes one
//! thread longer than all else does, so packers would gain it nothing.

use std::fs::File;
use std::io::{self, Write};
use std::mem;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use sudoku_read::checksum::{Checksum, Subtree};
use sudoku_support::pipeline::Pipeline;

use super::chunk::Chunk;
use super::disk::Disk;

/// One for each stage but the packers.
const MOST_CHUNKS: usize = 3;
/// Copying and hashing take about half as long as making the quickest rows.
const WORKERS_A_PACKER: usize = 2;
const MOST_PACKERS: usize = 8;
/// A shorter buffer is copied at once, so that a chunk holds on to few.
const LEAST_PROMISED: usize = 256 << 10;

pub(super) struct Conveyor {
    /// The file's length, with the bytes that are still on their way.
    length: u64,
    filling: Option<Chunk>,
    spare: Vec<Chunk>,
    away: usize,
    packers: usize,
    /// The buffers that they have emptied.
    buffers: Receiver<Vec<u8>>,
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
    /// Appends to `file`, and to the checksum of its content, what so many `workers` make.
    pub(super) fn new(
        file: Arc<File>,
        checksum: Arc<Mutex<Checksum>>,
        workers: usize,
    ) -> io::Result<Self> {
        let (to_hash, unhashed) = channel::<Chunk>();
        let (to_write, hashed) = channel::<Chunk>();
        let ((to_caller, written), (give_back, buffers)) = (channel(), channel());
        let length = lock(&checksum).bytes();
        let packers = match lock(&checksum).is_tree() && workers > WORKERS_A_PACKER {
            true => workers.div_ceil(WORKERS_A_PACKER).min(MOST_PACKERS),
            false => 0,
        };
        thread::Builder::new()
            .name("hasher".to_owned())
            .spawn(move || {
                let hash = |mut chunk: Chunk, subtree| {
                    match subtree {
                        Some(subtree) => lock(&checksum).add_subtree(subtree),
                        None => lock(&checksum).add(chunk.bytes()),
                    }
                    anyhow::ensure!(to_write.send(chunk).is_ok());
                    Ok(())
                };
                if packers == 0 {
                    return unhashed.iter().try_for_each(|chunk| hash(chunk, None));
                }
                let pack = |mut chunk: Chunk, packed: &mut Option<_>| {
                    chunk.pack(|buffer| drop(give_back.send(buffer)));
                    let subtree = Subtree::of(chunk.offset, chunk.bytes());
                    *packed = Some((chunk, subtree));
                    Ok(())
                };
                Pipeline::new(packers).run(unhashed.into_iter().map(Ok), pack, |packed| {
                    (packed.take()).map_or(Ok(()), |(chunk, subtree)| hash(chunk, subtree))
                })
            })?;
        let writing = thread::Builder::new()
            .name("writer".to_owned())
            .spawn(move || {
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
            packers,
            buffers,
            to_hash: Some(to_hash),
            written,
            writing: Some(writing),
        })
    }

    /// Appends the bytes, and may leave another buffer in their place.
    pub(super) fn take(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        if self.packers == 0 || bytes.len() < LEAST_PROMISED {
            return self.write_all(bytes);
        }
        let spare = self.buffers.try_recv().unwrap_or_default();
        let (buffer, mut done) = (Arc::new(mem::replace(bytes, spare)), 0);
        while done < buffer.len() {
            let left = buffer.len() - done;
            done += self.add(left, |chunk, count| {
                chunk.promise(&buffer, done..done + count)
            })?;
        }
        Ok(())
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
        self.wait_until_away(MOST_CHUNKS + self.packers - 1)?;
        let mut chunk = self.spare.pop().map_or_else(Chunk::new, Ok)?;
        chunk.start_at(self.length);
        Ok(chunk)
    }

    /// Has `put` add as many of `most` bytes as a chunk has room for, and returns their number.
    fn add(&mut self, most: usize, put: impl FnOnce(&mut Chunk, usize)) -> io::Result<usize> {
        let chunk = self.filling.take().map_or_else(|| self.next_chunk(), Ok)?;
        let chunk = self.filling.insert(chunk);
        let count = most.min(chunk.room());
        put(chunk, count);
        self.length += count as u64;
        if chunk.room() == 0 {
            self.send();
        }
        Ok(count)
    }
}

impl Write for Conveyor {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes.len(), |chunk, count| chunk.push(&bytes[..count]))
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

    use super::super::chunk::CHUNK_BYTES;
    use super::*;
    use sudoku_read::checksum::Hash;

    #[test]
    fn any_writes_and_flushes_give_the_bytes_and_their_hash() {
        let mut rng = SplitMix64::seed_from_u64(1);
        let mut all = vec![0; (MOST_CHUNKS + 3) * CHUNK_BYTES + 77];
        rng.fill_bytes(&mut all);
        let longest_write = CHUNK_BYTES as u64 * 3 / 2;
        for (saved, flushes, workers) in [
            (0, false, 8),
            (0, true, 1),
            (4096, false, 1),
            (5001, true, 4),
        ] {
            let mut file = Arc::new(tempfile::tempfile().unwrap());
            let mut expected = Checksum::new(Hash::Blake3);
            file.write_all(&all[..saved]).unwrap();
            expected.add(&all[..saved]);
            let checksum = Arc::new(Mutex::new(expected.clone()));
            let mut conveyor =
                Conveyor::new(Arc::clone(&file), Arc::clone(&checksum), workers).unwrap();
            let mut rest = &all[saved..];
            while !rest.is_empty() {
                let length = (rng.next_u64() % longest_write) >> (rng.next_u64() % 3 * 6);
                let bytes = rest.split_off(..rest.len().min(length as usize)).unwrap();
                conveyor.take(&mut bytes.to_vec()).unwrap();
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
