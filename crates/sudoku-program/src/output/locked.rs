//! Working files that only one run at a time can hold.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::inputs::Inputs;
use super::network::try_lock;
use crate::report::Busy;

/// Opens or creates `path`, keeping its content, and locks it until the file is closed. The
/// system lifts the lock however the process ends, so none is ever stale.
pub fn open_locked(path: &Path, output: &Path, inputs: &Inputs) -> Result<File> {
    inputs.check(path)?;
    let failed = || format!("can't write to {}", path.display());
    loop {
        let in_the_way = path.symlink_metadata().is_ok_and(|found| !found.is_file());
        ensure!(!in_the_way, "{}: it is not a regular file", failed());
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(path).with_context(failed)?;
        let is_ours = try_lock(&file).with_context(failed)?;
        ensure!(is_ours, Busy(output.to_owned()));
        // The last holder may have renamed or removed the file before letting go of it.
        match is_named(&file, path) {
            Ok(false) => {}
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            found => return found.map(|_| file).with_context(failed),
        }
    }
}

/// Opens nothing, since a bucket mount refuses a second opening of a file that is being written.
#[cfg(unix)]
fn is_named(file: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;

    let (held, named) = (file.metadata()?, path.metadata()?);
    Ok((held.dev(), held.ino()) == (named.dev(), named.ino()))
}

#[cfg(not(unix))]
fn is_named(file: &File, path: &Path) -> io::Result<bool> {
    use same_file::Handle;

    Ok(Handle::from_file(file.try_clone()?)? == Handle::from_path(path)?)
}
