//! Opens a file, a pipe or standard input, so that reading it can be stopped.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Clone)]
pub enum Input {
    Stdin,
    Path(PathBuf),
    /// The answer to a prompt.
    Typed(String),
}

impl Input {
    /// The size of a regular file. Anything else can be read only once.
    pub(crate) fn file_bytes(&self) -> Option<u64> {
        let Self::Path(path) = self else { return None };
        path.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
    }

    /// Once `stop` is set, nothing more is taken from a pipe: what follows belongs to its next reader.
    pub(super) fn open(&self, stop: Arc<AtomicBool>) -> io::Result<Box<dyn Read + Send>> {
        match self {
            Self::Path(path) if self.file_bytes().is_some() => {
                let mut file = File::open(path)?;
                // On macOS, each opening of /dev/stdin shares one position.
                file.rewind()?;
                Ok(Box::new(file))
            }
            Self::Path(path) => Ok(Box::new(Pipe { end: system::open(path)?, stop })),
            Self::Stdin => Ok(Box::new(Pipe { end: system::stdin()?, stop })),
            Self::Typed(text) => Ok(Box::new(io::Cursor::new(text.clone()))),
        }
    }
}

impl Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdin => formatter.write_str("standard input"),
            Self::Typed(_) => formatter.write_str("what was typed"),
            Self::Path(path) => path.display().fmt(formatter),
        }
    }
}

struct Pipe {
    end: system::PipeEnd,
    stop: Arc<AtomicBool>,
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let is_ready = system::wait_briefly(&self.end);
            if self.stop.load(Relaxed) {
                return Err(io::Error::other("stopped"));
            }
            match is_ready.then(|| self.end.read(buffer)) {
                Some(Err(error)) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
                Some(result) => return result,
                None => {}
            }
        }
    }
}

#[cfg(unix)]
mod system {
    use std::os::fd::{AsFd, AsRawFd};
    use std::time::Duration;

    use filedescriptor::{POLLIN, poll, pollfd};
    use rustix::fs::{Mode, OFlags};

    use super::{File, Path, io};

    pub type PipeEnd = File;

    /// Does not wait for a named pipe's writer.
    pub fn open(path: &Path) -> io::Result<File> {
        Ok(rustix::fs::open(path, OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())?.into())
    }

    /// `Stdin` itself has a buffer, whose bytes `poll` would not see.
    pub fn stdin() -> io::Result<File> {
        Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
    }

    /// Whether a read would return at once. If the pipe is at fault, the read will say how.
    pub fn wait_briefly(end: &File) -> bool {
        let mut watched = [pollfd { fd: end.as_raw_fd(), events: POLLIN, revents: 0 }];
        match poll(&mut watched, Some(Duration::from_millis(20))) {
            Err(filedescriptor::Error::Poll(error)) => error.kind() != io::ErrorKind::Interrupted,
            ready => !matches!(ready, Ok(0)),
        }
    }
}

/// A read cannot be given a time limit here, so one that is under way still takes what comes next.
#[cfg(not(unix))]
mod system {
    use super::{File, Path, Read, io};

    pub type PipeEnd = Box<dyn Read + Send>;

    pub fn open(path: &Path) -> io::Result<PipeEnd> {
        Ok(Box::new(File::open(path)?))
    }

    pub fn stdin() -> io::Result<PipeEnd> {
        Ok(Box::new(io::stdin()))
    }

    pub fn wait_briefly(_: &PipeEnd) -> bool {
        true
    }
}
