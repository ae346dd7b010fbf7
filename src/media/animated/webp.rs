//! The chunks of an animated WebP.

use super::patch::{Disposal, Patch, read_array};
use crate::model::Millis;
use crate::source::files::Stream;
use crate::source::limits;
use std::io;
use std::ops::Range;

/// A chunk's name and length come before its data.
const HEAD_BYTES: u64 = 8;
/// The file is one `RIFF` chunk, whose data are `WEBP` and the other chunks.
const FIRST_CHUNK: u64 = HEAD_BYTES + 4;
/// An `ANMF` has this much before the chunks of its patch.
const CONTROL_BYTES: u64 = 16;

/// The flags of a `VP8X`.
const IS_ANIMATED: u8 = 0x02;
const HAS_ALPHA: u8 = 0x10;
/// The flags of an `ANMF`.
const IS_CLEARED: u8 = 0x01;
const REPLACES: u8 = 0x02;

/// A patch whose first chunk has this name has no alpha.
const OPAQUE_PIXELS: &[u8; 4] = b"VP8 ";

/// The start of a chunk.
struct Head {
    name: [u8; 4],
    data_bytes: u64,
}

impl Head {
    fn read(stream: &mut dyn Stream) -> io::Result<Self> {
        Ok(Self { name: read_array(stream)?, data_bytes: u32::from_le_bytes(read_array(stream)?).into() })
    }
}

/// Reads from the start of the stream.
pub(super) fn is_animated(stream: &mut dyn Stream) -> io::Result<bool> {
    stream.seek_relative(FIRST_CHUNK.cast_signed())?;
    let head = Head::read(stream)?;
    let [flags] = read_array(stream)?;
    Ok(&head.name == b"VP8X" && flags & IS_ANIMATED != 0)
}

/// Reads from the start of the stream, and stops once there are more patches than the limit.
pub(super) fn read_patches(stream: &mut dyn Stream, byte_count: u64) -> io::Result<Vec<Patch>> {
    let end = HEAD_BYTES + Head::read(stream)?.data_bytes;
    if end > byte_count {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }

    let mut patches = Vec::new();
    let mut position = FIRST_CHUNK;
    while position < end && patches.len() <= limits::FRAMES {
        // A relative seek keeps what is buffered.
        let ahead = position.cast_signed() - stream.stream_position()?.cast_signed();
        stream.seek_relative(ahead)?;

        let head = Head::read(stream)?;
        let data = position + HEAD_BYTES;
        position = data + head.data_bytes.next_multiple_of(2);
        if &head.name == b"ANMF" {
            if head.data_bytes <= CONTROL_BYTES || data + head.data_bytes > end {
                return Err(io::Error::other(format!("frame {} has a wrong length", patches.len() + 1)));
            }
            patches.push(read_control(stream, data + CONTROL_BYTES..data + head.data_bytes)?);
        }
    }
    Ok(patches)
}

/// Reads the start of an `ANMF`, whose patch's chunks are at `bytes`.
fn read_control(data: &mut dyn Stream, bytes: Range<u64>) -> io::Result<Patch> {
    let mut number = || read_array(data).map(|[low, middle, high]| u32::from_le_bytes([low, middle, high, 0]));
    let corner = [number()? * 2, number()? * 2];
    let size = [number()? + 1, number()? + 1];
    let length = Millis(number()?.into());

    let [flags] = read_array(data)?;
    let is_opaque = &read_array(data)? == OPAQUE_PIXELS;
    let disposal = if flags & IS_CLEARED == 0 { Disposal::Keep } else { Disposal::Clear };
    Ok(Patch { corner, size, length, blends: flags & REPLACES == 0 && !is_opaque, disposal, bytes })
}

/// A patch as a WebP file of its own.
pub(super) fn still(patch: &Patch, chunks: &[u8]) -> Vec<u8> {
    let flags = if chunks.starts_with(OPAQUE_PIXELS) { 0 } else { HAS_ALPHA };
    let [width, height] = patch.size.map(|side| (side - 1).to_le_bytes());
    let header = chunk(b"VP8X", &[&[flags, 0, 0, 0], &width[..3], &height[..3]].concat());
    chunk(b"RIFF", &[b"WEBP", &header[..], chunks].concat())
}

fn chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    [name, &(data.len() as u32).to_le_bytes(), data].concat()
}
