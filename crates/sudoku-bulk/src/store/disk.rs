//! Gets a file's bytes to the disk while the run goes on, so that little is left for the last sync.
//!
//! Where it can, this bypasses the page cache, since filling that costs more than making the rows.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use sudoku_program::output::sync;

/// Direct writes are whole pages, both in memory and in the file.
const PAGE: usize = 4096;
/// A direct write waits for the disk, which only a large one is worth.
const LEAST_DIRECT: usize = 256 << 10;
/// The disk is set to work whenever this much has gone into the cache.
const SYNC_BYTES: usize = 32 << 20;

#[derive(PartialEq, Eq)]
enum Way {
    Direct,
    EarlySyncs,
    Plain,
}

pub(super) struct Disk {
    file: Arc<File>,
    way: Way,
    unsynced_bytes: usize,
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl Disk {
    pub(super) fn new(file: Arc<File>) -> Self {
        Self {
            way: way_for(&file),
            file,
            unsynced_bytes: 0,
            syncing: None,
        }
    }

    /// Only bytes that lie as far into a page of memory as into one of the file can go directly.
    pub(super) fn append(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        let to_page = bytes.as_ptr().align_offset(PAGE).min(bytes.len());
        let in_pages = (bytes.len() - to_page) / PAGE * PAGE;
        if self.way == Way::Direct && in_pages >= LEAST_DIRECT {
            self.write_to_cache(&bytes[..to_page])?;
            let written = write_directly(&self.file, &bytes[to_page..][..in_pages])?;
            if written < in_pages {
                self.way = Way::Plain;
            }
            bytes = &bytes[to_page + written..];
        }
        self.write_to_cache(bytes)
    }

    fn write_to_cache(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)?;
        self.unsynced_bytes += bytes.len();
        let is_idle = self.syncing.as_ref().is_none_or(JoinHandle::is_finished);
        if self.way == Way::EarlySyncs && self.unsynced_bytes >= SYNC_BYTES && is_idle {
            self.wait_for_sync()?;
            let file = Arc::clone(&self.file);
            self.syncing = Some(thread::Builder::new().spawn(move || sync(&file))?);
            self.unsynced_bytes = 0;
        }
        Ok(())
    }

    /// The system reports a failed write to one sync only, so no sync's result may be dropped.
    pub(super) fn wait_for_sync(&mut self) -> io::Result<()> {
        (self.syncing.take()).map_or(Ok(()), |sync| sync.join().expect("syncing doesn't panic"))
    }
}

/// Goes by the file system's type, from statfs(2).
#[cfg(target_os = "linux")]
fn way_for(file: &File) -> Way {
    match rustix::fs::fstatfs(file).map(|system| system.f_type as u32) {
        // ext4, XFS and a container's overlay. Elsewhere a direct write may wait for a network, or
        // forgo compression.
        Ok(0xEF53 | 0x5846_5342 | 0x794C_7630) => Way::Direct,
        // Btrfs, ZFS, F2FS and bcachefs.
        Ok(0x9123_683E | 0x2FC1_2FC1 | 0xF2F5_2010 | 0xCA45_1A4E) => Way::EarlySyncs,
        // A bucket mount takes a sync for the end of the file, or uploads all of it again.
        _ => Way::Plain,
    }
}

/// Returns how many bytes were taken. A refusal is no error, since the ordinary write that follows
/// meets any real fault again.
#[cfg(target_os = "linux")]
fn write_directly(mut file: &File, bytes: &[u8]) -> io::Result<usize> {
    use rustix::fs::{OFlags, fcntl_getfl, fcntl_setfl};

    let flags = fcntl_getfl(file)?;
    if fcntl_setfl(file, flags | OFlags::DIRECT).is_err() {
        return Ok(0);
    }
    let written = file.write(bytes).unwrap_or(0);
    fcntl_setfl(file, flags)?;
    Ok(written)
}

/// The mounts that mind early syncs are made for Linux.
#[cfg(not(target_os = "linux"))]
fn way_for(_: &File) -> Way {
    Way::EarlySyncs
}

#[cfg(not(target_os = "linux"))]
fn write_directly(_: &File, _: &[u8]) -> io::Result<usize> {
    Ok(0)
}

#[test]
fn an_early_sync_lets_go_of_the_file_once_it_is_waited_for() {
    let file = Arc::new(tempfile::tempfile().unwrap());
    let mut disk = Disk::new(Arc::clone(&file));
    disk.way = Way::EarlySyncs;
    disk.append(&vec![1; SYNC_BYTES]).unwrap();
    assert!(disk.syncing.is_some());
    disk.wait_for_sync().unwrap();
    drop(disk);
    assert!(Arc::into_inner(file).is_some());
}
