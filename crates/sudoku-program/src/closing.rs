//! Closing files. A network or bucket mount may first report a full quota then, which dropping a
//! file would ignore. It reports on closing any copy of a descriptor.

use std::fs::File;
use std::io;

#[cfg_attr(not(unix), expect(unused_variables))]
pub(crate) fn close(file: File) -> io::Result<()> {
    #[cfg(unix)]
    close_err::Closable::close(file)?;
    Ok(())
}

/// Closes a copy, since Python may go on using the original.
pub(crate) fn close_stdout() -> io::Result<()> {
    #[cfg(unix)]
    if let Ok(copy) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        close(copy.into())?;
    }
    Ok(())
}
