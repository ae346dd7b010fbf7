//! Reading the stretches that a painting's file is made of, none past its end.

use crate::media::area::Area;
use crate::source::files::{self, Stream};
use std::cell::{Cell, RefCell};
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

/// A file that several sections read from.
pub(super) struct OpenFile {
    stream: RefCell<Box<dyn Stream>>,
    position: Cell<u64>,
    byte_count: u64,
}

impl OpenFile {
    pub fn open(path: &Path) -> io::Result<Self> {
        let (stream, byte_count) = files::open(path)?;
        Ok(Self { stream: RefCell::new(stream), position: Cell::new(0), byte_count })
    }

    pub fn whole(&self) -> Section<'_> {
        self.section(0..self.byte_count)
    }

    pub fn section(&self, unread: Range<u64>) -> Section<'_> {
        Section { file: self, unread }
    }
}

/// A stretch of a file, which reading uses up. Its numbers are big-endian.
#[derive(Clone)]
pub(super) struct Section<'a> {
    file: &'a OpenFile,
    pub unread: Range<u64>,
}

impl Read for Section<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.len().min(buffer.len() as u64) as usize;
        let mut stream = self.file.stream.borrow_mut();
        // A relative seek keeps what is buffered.
        stream.seek_relative(self.unread.start.cast_signed() - self.file.position.get().cast_signed())?;
        self.file.position.set(self.unread.start);

        let count = stream.read(&mut buffer[..wanted])?;
        self.unread.start += count as u64;
        self.file.position.set(self.unread.start);
        Ok(count)
    }
}

impl Section<'_> {
    pub fn len(&self) -> u64 {
        self.unread.end - self.unread.start
    }

    pub fn is_empty(&self) -> bool {
        self.unread.is_empty()
    }

    /// Takes so many bytes off the front, without reading them.
    pub fn split_off(&mut self, byte_count: u64) -> io::Result<Self> {
        if byte_count > self.len() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let start = self.unread.start;
        self.unread.start += byte_count;
        Ok(self.file.section(start..self.unread.start))
    }

    pub fn skip(&mut self, byte_count: u64) -> io::Result<()> {
        self.split_off(byte_count).map(drop)
    }

    /// The section that follows its own length, which takes `length_bytes`.
    pub fn section(&mut self, length_bytes: usize) -> io::Result<Self> {
        let byte_count = self.number(length_bytes)?;
        self.split_off(byte_count)
    }

    /// A number of up to eight bytes, with no sign.
    pub fn number(&mut self, byte_count: usize) -> io::Result<u64> {
        let mut bytes = [0; 8];
        self.read_exact(&mut bytes[8 - byte_count..])?;
        Ok(u64::from_be_bytes(bytes))
    }

    pub fn byte(&mut self) -> io::Result<u8> {
        Ok(self.number(1)? as u8)
    }

    /// Four letters.
    pub fn key(&mut self) -> io::Result<[u8; 4]> {
        Ok((self.number(4)? as u32).to_be_bytes())
    }

    pub fn area(&mut self) -> io::Result<Area> {
        let mut edge = || self.number(4).map(|edge| i64::from(edge as i32));
        let area = Area { top: edge()?, left: edge()?, bottom: edge()?, right: edge()? };
        Ok(if area.is_empty() { Area::EMPTY } else { area })
    }

    /// The next bytes, as far as there are any.
    pub fn up_to(&mut self, most_bytes: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.len().min(most_bytes) as usize];
        self.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// A text that follows its length in one byte. Both together are padded to a multiple of `alignment`.
    pub fn short_text(&mut self, alignment: u64) -> io::Result<Vec<u8>> {
        let length = self.number(1)?;
        let padded_length = (length + 1).next_multiple_of(alignment) - 1;
        self.split_off(padded_length.min(self.len()))?.up_to(length)
    }

    pub fn checksum(mut self) -> io::Result<u32> {
        let mut hasher = crc32fast::Hasher::new();
        let mut buffer = vec![0; self.len().min(1 << 17) as usize];
        while !self.is_empty() {
            let piece = self.len().min(buffer.len() as u64) as usize;
            self.read_exact(&mut buffer[..piece])?;
            hasher.update(&buffer[..piece]);
        }
        Ok(hasher.finalize())
    }
}
