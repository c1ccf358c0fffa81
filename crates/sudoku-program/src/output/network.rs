//! Locks and syncs, which some network file systems lack. A run goes on without them, and says so
//! once, however many files it writes.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Once;

use crate::report;

/// Whether the file is now ours, or as good as ours where nobody can lock it.
pub(super) fn try_lock(file: &File) -> io::Result<bool> {
    static WARNED: Once = Once::new();
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Ok(false),
        Err(TryLockError::Error(error)) if is_lacking(&error) => WARNED.call_once(|| {
            report::note(format_args!(
                "warning: this file system can't lock files: {error}; \
                 start no other run on the same output"
            ));
        }),
        Err(TryLockError::Error(error)) => return Err(error),
    }
    Ok(true)
}

/// Waits until the file's bytes are on the disk.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if is_lacking(&error) => warn_of_power_cuts(&error),
        result => result?,
    }
    Ok(())
}

/// Makes the folder's names survive a power cut. Its files are whole even if this fails.
pub(super) fn sync_folder(folder: &Path) {
    // Windows can't open a folder like this.
    if let Ok(Err(error)) = File::open(folder).map(|folder| folder.sync_all()) {
        warn_of_power_cuts(&error);
    }
}

fn warn_of_power_cuts(error: &io::Error) {
    static WARNED: Once = Once::new();
    WARNED.call_once(|| {
        report::note(format_args!(
            "warning: this file system can't sync: {error}; a power cut may lose new files"
        ));
    });
}

/// Whether the file system lacks the operation, rather than having failed at it.
fn is_lacking(error: &io::Error) -> bool {
    // 524 is Linux's internal ENOTSUPP, which some drivers let out.
    #[cfg(unix)]
    if let Some(libc::ENOLCK | libc::ENOTSUP | 524) = error.raw_os_error() {
        return true;
    }
    [ErrorKind::Unsupported, ErrorKind::InvalidInput].contains(&error.kind())
}
