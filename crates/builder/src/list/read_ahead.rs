//! Reads and unpacks chunks on a thread of their own.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::chunks::{Chunk, Chunks};
use super::decode::unreadable;
use super::{Encoding, Input};
use crate::{Error, Progress, Result};

/// How often someone who waits on a silent pipe looks whether the work was cancelled.
const PATIENCE: Duration = Duration::from_millis(50);

/// The thread reads one chunk for each that is requested, which is what bounds its memory.
pub struct ReadAhead {
    /// A buffer and how much to read into it, or `None` to end.
    requests: Sender<Option<(Vec<u8>, usize)>>,
    chunks: Receiver<Result<Chunk>>,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl ReadAhead {
    pub fn start(input: &Input, encoding: Option<Encoding>) -> Result<Self> {
        let ((requests, buffers), (sender, chunks)) = (channel(), channel());
        let stop = Arc::<AtomicBool>::default();
        let (input, shared_stop) = (input.clone(), Arc::clone(&stop));
        let thread = thread::Builder::new().spawn(move || {
            let read_all = || -> io::Result<()> {
                let mut chunks = Chunks::new(input.open(Arc::clone(&shared_stop))?, encoding)?;
                while let (Ok(Some((buffer, bytes))), false) = (buffers.recv(), shared_stop.load(Relaxed)) {
                    let chunk = chunks.read(buffer, bytes)?;
                    let is_last = chunk.is_last;
                    if sender.send(Ok(chunk)).is_err() || is_last {
                        break;
                    }
                }
                Ok(())
            };
            if let Err(error) = read_all() {
                drop(sender.send(Err(unreadable(&input, error))));
            }
        })?;
        Ok(Self { requests, chunks, stop, thread: Some(thread) })
    }

    /// Asks for one more chunk of about `bytes`, in `buffer`.
    pub fn request(&self, buffer: Vec<u8>, bytes: usize) {
        // Nobody listens after the last chunk.
        drop(self.requests.send(Some((buffer, bytes))));
    }

    /// The next chunk, if it has been read.
    pub fn ready(&self) -> Option<Result<Chunk>> {
        self.chunks.try_recv().ok()
    }

    pub fn wait(&self, progress: &Progress) -> Result<Chunk> {
        loop {
            match self.chunks.recv_timeout(PATIENCE) {
                Ok(chunk) => return chunk,
                Err(RecvTimeoutError::Timeout) => progress.advance(0)?,
                // The thread has panicked. That must not pass for the end of the list.
                Err(RecvTimeoutError::Disconnected) => return Err(Error::internal()),
            }
        }
    }
}

/// Waits until the input is closed, so that a second attempt has a pipe to itself. Only Unix can end a waiting read.
impl Drop for ReadAhead {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
        drop(self.requests.send(None));
        self.thread.take().filter(|_| cfg!(unix)).map(JoinHandle::join);
    }
}
