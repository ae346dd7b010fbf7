//! Reading one file of a zip, from any place in it.

use crate::source::limits;
use flate2::read::DeflateDecoder;
use rawzip::{CompressionMethod, FileReader, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipFileHeaderRecord};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// An open zip. Any number of threads read it at once.
pub(super) struct ZipFile {
    pub zip: ZipArchive<FileReader>,
    pub path: PathBuf,
}

/// A file in a zip.
#[derive(Clone)]
pub(in crate::source::files) struct Member {
    file: Arc<ZipFile>,
    place: ZipArchiveEntryWayfinder,
    is_compressed: bool,
    /// Its size when it is unpacked.
    pub byte_count: u64,
    pub checksum: u32,
}

impl Member {
    pub(super) fn new(file: Arc<ZipFile>, record: &ZipFileHeaderRecord) -> Self {
        Self {
            file,
            place: record.wayfinder(),
            is_compressed: record.compression_method() == CompressionMethod::DEFLATE,
            byte_count: record.uncompressed_size_hint(),
            checksum: record.crc32(),
        }
    }

    pub fn open(&self) -> io::Result<MemberReader> {
        let (start, end) = self.file.zip.get_entry(self.place).map_err(|_| self.damage())?.compressed_data_range();
        let packed = PackedBytes { file: self.file.clone(), range: start..end };

        let bytes = if !self.is_compressed {
            MemberBytes::Stored(packed)
        } else if self.byte_count <= limits::COMPRESSED_FILE_BYTES {
            MemberBytes::Compressed { decoder: Box::new(DeflateDecoder::new(packed)), unpacked: Vec::new() }
        } else {
            return Err(io::Error::other("it unpacks to more than 512 MB, the limit for a compressed file"));
        };
        Ok(MemberReader { member: self.clone(), bytes, position: 0, checksum: crc32fast::Hasher::new(), checked: 0 })
    }

    fn damage(&self) -> io::Error {
        io::Error::other(format!("the pack `{}` is damaged", self.file.path.display()))
    }
}

/// A stretch of a zip. Reading it in order uses it up.
struct PackedBytes {
    file: Arc<ZipFile>,
    range: Range<u64>,
}

impl PackedBytes {
    fn read_at(&self, buffer: &mut [u8], position: u64) -> io::Result<usize> {
        let start = self.range.start.saturating_add(position).min(self.range.end);
        let wanted = (self.range.end - start).min(buffer.len() as u64) as usize;
        self.file.zip.get_ref().read_at(&mut buffer[..wanted], start)
    }
}

impl Read for PackedBytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.read_at(buffer, 0)?;
        self.range.start += count as u64;
        Ok(count)
    }
}

enum MemberBytes {
    Stored(PackedBytes),
    /// It is unpacked only as far as it is read, and that much is kept for seeking back.
    Compressed {
        decoder: Box<DeflateDecoder<PackedBytes>>,
        unpacked: Vec<u8>,
    },
}

impl MemberBytes {
    fn read_at(&mut self, buffer: &mut [u8], position: u64) -> io::Result<usize> {
        match self {
            Self::Stored(packed) => packed.read_at(buffer, position),
            Self::Compressed { decoder, unpacked } => {
                let lacking = (position + buffer.len() as u64).saturating_sub(unpacked.len() as u64);
                decoder.take(lacking).read_to_end(unpacked)?;
                unpacked.get(position as usize..).unwrap_or_default().read(buffer)
            }
        }
    }
}

/// A member's unpacked bytes. Whoever reads them all, from the first to the last, is told if they are damaged.
pub(in crate::source::files) struct MemberReader {
    member: Member,
    bytes: MemberBytes,
    position: u64,
    checksum: crc32fast::Hasher,
    /// How many bytes, from the first, have gone into the checksum.
    checked: u64,
}

impl MemberReader {
    /// `bytes` begin at the present position.
    fn check(&mut self, bytes: &[u8]) -> io::Result<()> {
        let checked_before = self.checked.checked_sub(self.position);
        if let Some(unchecked) = checked_before.and_then(|count| bytes.get(count as usize..)) {
            self.checksum.update(unchecked);
            self.checked += unchecked.len() as u64;
        }

        let is_all_checked = self.checked == self.member.byte_count;
        if bytes.is_empty() || is_all_checked && self.checksum.clone().finalize() != self.member.checksum {
            return Err(self.member.damage());
        }
        Ok(())
    }
}

impl Read for MemberReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.member.byte_count.saturating_sub(self.position).min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }

        let count = self.bytes.read_at(&mut buffer[..wanted], self.position).map_err(|_| self.member.damage())?;
        self.check(&buffer[..count])?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for MemberReader {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.member.byte_count.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
