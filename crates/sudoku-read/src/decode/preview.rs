//! A look at the start of a file, before it is read. A pipe then gives those bytes again.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::mem::{replace, take};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::input::Bytes;

/// A look ends after so many bytes.
pub(super) const MOST_SEEN: u64 = 1 << 20;

/// The pipes that were looked at, from their first byte on. Like them, it belongs to the process.
static STARTED: Mutex<Vec<(Identity, Bytes)>> = Mutex::new(Vec::new());

/// A name such as `/dev/fd/63` may later be that of another pipe.
type Identity = (PathBuf, Option<u64>);

fn identity(path: &Path) -> Identity {
    #[cfg(unix)]
    let node = (path.metadata().ok()).map(|it| std::os::unix::fs::MetadataExt::ino(&it));
    #[cfg(not(unix))]
    let node = None;
    (path.to_owned(), node)
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// All the bytes of a pipe, if it was looked at.
pub(super) fn started(path: &Path) -> Option<Bytes> {
    let mut all = lock(&STARTED);
    let at = all.iter().position(|(own, _)| *own == identity(path))?;
    Some(all.swap_remove(at).1)
}

/// Gives `look` the start of a pipe, or of standard input if the path is `-`.
pub(super) fn of_pipe<T>(path: &Path, look: impl FnOnce(Bytes) -> Option<T>) -> Option<T> {
    let source: Bytes = match started(path) {
        Some(source) => source,
        None if path == "-" => Box::new(io::stdin()),
        None => Box::new(File::open(path).ok()?),
    };
    let shared = Arc::new(Mutex::new((Vec::new(), source)));
    let found = look(Box::new(Recorder(shared.clone()).take(MOST_SEEN)));
    let (seen, rest) = &mut *lock(&shared);
    let whole = Cursor::new(take(seen)).chain(replace(rest, Box::new(io::empty())));
    lock(&STARTED).push((identity(path), Box::new(whole)));
    found
}

/// Keeps what it reads.
struct Recorder(Arc<Mutex<(Vec<u8>, Bytes)>>);

impl Read for Recorder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (seen, source) = &mut *lock(&self.0);
        let count = source.read(buffer)?;
        seen.extend_from_slice(&buffer[..count]);
        // A terminal would wait for its end a second time.
        if count == 0 && !buffer.is_empty() {
            *source = Box::new(io::empty());
        }
        Ok(count)
    }
}
