//! Reads what the system has cached of a file, and never waits for a disk or a file server.
//!
//! Handing a lookup to another thread costs twenty times as much as making it, so a cached one is made in place.

use std::fs::File;
use std::ops::Range;

use leaksieve_core::Error;
use leaksieve_core::format::ByteSource;
pub use system::PageCache;

/// The bytes are not at hand. A lookup that fails counts as this too: repeating it on a thread gives the error.
pub struct Cold;

impl From<Error> for Cold {
    fn from(_: Error) -> Self {
        Self
    }
}

pub struct CachedBytes<'a> {
    pub cache: &'a PageCache,
    pub file: &'a File,
    pub buffer: &'a mut Vec<u8>,
}

impl ByteSource for CachedBytes<'_> {
    type Error = Cold;

    fn read(&mut self, range: Range<u64>) -> Result<&[u8], Cold> {
        let length = (range.end - range.start) as usize;
        self.buffer.resize(self.buffer.len().max(length), 0);
        let buffer = &mut self.buffer[..length];
        if self.cache.read(self.file, buffer, range.start) { Ok(buffer) } else { Err(Cold) }
    }
}

/// Uses only calls that systemd's `@system-service` allows. It kills a process for `mincore`.
#[cfg(target_os = "linux")]
mod system {
    use std::fs::File;
    use std::io::IoSliceMut;

    use rustix::fs::fcntl_get_seals;
    use rustix::io::{ReadWriteFlags, preadv2};

    pub struct PageCache(ReadWriteFlags);

    impl PageCache {
        /// FUSE, NFS and overlayfs refuse `NOWAIT`, so all their reads go to a thread. tmpfs refuses it too, but is
        /// memory. It is known by its seals, because `fstatfs` would wait for a file server.
        pub fn of(file: &File) -> Option<Self> {
            let is_memory = fcntl_get_seals(file).is_ok();
            Some(Self(if is_memory { ReadWriteFlags::empty() } else { ReadWriteFlags::NOWAIT }))
        }

        pub fn read(&self, file: &File, buffer: &mut [u8], offset: u64) -> bool {
            preadv2(file, &mut [IoSliceMut::new(buffer)], offset, self.0) == Ok(buffer.len())
        }
    }
}

/// Elsewhere every read goes to a thread.
#[cfg(not(target_os = "linux"))]
mod system {
    use std::fs::File;

    pub enum PageCache {}

    impl PageCache {
        pub fn of(_: &File) -> Option<Self> {
            None
        }

        pub fn read(&self, _: &File, _: &mut [u8], _: u64) -> bool {
            match *self {}
        }
    }
}
