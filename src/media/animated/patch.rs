//! One frame of an animated file, as the file describes it.

use crate::model::Millis;
use crate::source::files::Stream;
use std::io::{self, Read, SeekFrom};
use std::ops::Range;

/// A picture that is painted over a part of the frame before it.
pub(super) struct Patch {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub length: Millis,
    /// Whether what lies under it shows through. Otherwise that is replaced.
    pub blends: bool,
    pub disposal: Disposal,
    /// Where its chunks are in the file.
    pub bytes: Range<u64>,
}

/// What becomes of a patch's area before the next patch is painted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Disposal {
    Keep,
    Clear,
    /// It goes back to what it was before the patch.
    Restore,
}

impl Patch {
    pub fn lies_within(&self, size: [u32; 2]) -> bool {
        let fits = |axis: usize| self.corner[axis].checked_add(self.size[axis]).is_some_and(|end| end <= size[axis]);
        !self.size.contains(&0) && fits(0) && fits(1)
    }

    pub fn pixel_count(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    pub fn read_chunks(&self, stream: &mut dyn Stream) -> io::Result<Vec<u8>> {
        stream.seek(SeekFrom::Start(self.bytes.start))?;
        read_bytes(stream, self.bytes.end - self.bytes.start)
    }
}

/// Takes no more memory than the file has bytes, whatever `count` it claims.
pub(super) fn read_bytes(stream: &mut dyn Stream, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(count).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == count { Ok(bytes) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

pub(super) fn read_array<const N: usize>(stream: &mut dyn Stream) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes)?;
    Ok(bytes)
}
