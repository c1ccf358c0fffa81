//! Closing files. A network or bucket mount may first report a full quota then, which dropping a
//! file would ignore. It reports on closing any copy of a descriptor.

pub(crate) use system::{close, close_stdout};

#[cfg(unix)]
mod system {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsFd;

    use close_err::Closable;

    pub fn close(file: File) -> io::Result<()> {
        file.close()
    }

    /// Closes a copy, since Python may go on using the original.
    pub fn close_stdout() -> io::Result<()> {
        let copy = io::stdout().as_fd().try_clone_to_owned();
        copy.map_or(Ok(()), Closable::close)
    }
}

#[cfg(not(unix))]
mod system {
    use std::fs::File;
    use std::io;

    pub fn close(_: File) -> io::Result<()> {
        Ok(())
    }

    pub fn close_stdout() -> io::Result<()> {
        Ok(())
    }
}
