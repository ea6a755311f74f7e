//! Reads what the system has cached of a file, and never waits for the disk.
//!
//! Handing a lookup to another thread costs twenty times as much as making it, so a cached one is made in place.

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
    pub file: &'a std::fs::File,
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

#[cfg(target_os = "linux")]
mod system {
    use std::fs::File;
    use std::io::IoSliceMut;
    use std::os::fd::AsRawFd;
    use std::ptr;

    use rustix::io::{Errno, ReadWriteFlags, pread, preadv2};

    /// More than a lookup reads at once.
    const MAX_PAGES: usize = 16;

    /// A mapping of the file that nobody may touch, so that it takes no memory and a truncated file cannot fault.
    pub struct PageCache {
        start: *mut libc::c_void,
        length: usize,
        page_bytes: usize,
        /// The kernel calls every page resident to a user who may not write to the file.
        tells_truth: bool,
    }

    impl PageCache {
        pub fn of(file: &File) -> Option<Self> {
            let page_bytes = rustix::param::page_size();
            // With a page past the end, which is never resident.
            let length = (usize::try_from(file.metadata().ok()?.len()).ok()?).next_multiple_of(page_bytes) + page_bytes;
            // SAFETY: the system chooses the address, and nothing is ever read through it.
            let start =
                unsafe { libc::mmap(ptr::null_mut(), length, libc::PROT_NONE, libc::MAP_SHARED, file.as_raw_fd(), 0) };
            let mut cache =
                (start != libc::MAP_FAILED).then(|| Self { start, length, page_bytes, tells_truth: false })?;
            cache.tells_truth = !cache.is_resident(length - 1, 1);
            Some(cache)
        }

        fn is_resident(&self, offset: usize, length: usize) -> bool {
            let (first, end) = (offset / self.page_bytes * self.page_bytes, offset + length);
            let mut states = [0u8; MAX_PAGES];
            let Some(states) = states.get_mut(..(end - first).div_ceil(self.page_bytes)).filter(|_| end <= self.length)
            else {
                return false;
            };
            // SAFETY: the range lies within the mapping, and `states` has a byte for each of its pages.
            let status = unsafe { libc::mincore(self.start.add(first), end - first, states.as_mut_ptr()) };
            status == 0 && states.iter().all(|state| state & 1 == 1)
        }

        /// A read that may not wait still starts the disk's work, which can take a millisecond, so it comes second.
        pub fn read(&self, file: &File, buffer: &mut [u8], offset: u64) -> bool {
            if self.tells_truth && !self.is_resident(offset as usize, buffer.len()) {
                return false;
            }
            let read = match preadv2(file, &mut [IoSliceMut::new(buffer)], offset, ReadWriteFlags::NOWAIT) {
                // Overlay and memory file systems.
                Err(Errno::OPNOTSUPP) if self.tells_truth => pread(file, &mut *buffer, offset),
                read => read,
            };
            read == Ok(buffer.len())
        }
    }

    impl Drop for PageCache {
        fn drop(&mut self) {
            // SAFETY: this is the mapping that `of` made, and nothing refers to it.
            unsafe { libc::munmap(self.start, self.length) };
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
