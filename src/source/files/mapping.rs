//! A large file of which little is used, read page by page as it is touched.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// A file on the disk, seen as memory.
pub(crate) struct Mapping {
    file: File,
    as_opened: Metadata,
    pages: memmap2::Mmap,
}

impl Mapping {
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let as_opened = file.metadata()?;
        // SAFETY: nothing here writes to the file. Another program may, so holders ask `is_overwritten` before a use.
        let pages = unsafe { memmap2::Mmap::map(&file)? };
        Ok(Self { file, as_opened, pages })
    }

    /// Whether the file has been written in place, after which its bytes must not be touched: some may be gone.
    pub fn is_overwritten(&self) -> bool {
        let stamp = |metadata: &Metadata| (metadata.len(), metadata.modified().ok());
        self.file.metadata().is_ok_and(|now| stamp(&now) != stamp(&self.as_opened))
    }
}

impl AsRef<[u8]> for Mapping {
    fn as_ref(&self) -> &[u8] {
        &self.pages
    }
}
