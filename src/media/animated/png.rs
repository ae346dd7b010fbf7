//! The chunks of an animated PNG.

use super::patch::{Disposal, Patch, read_array, read_bytes};
use crate::model::Millis;
use crate::source::files::Stream;
use crate::source::limits;
use std::io::{self, Cursor};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// A chunk's length and name come before its data.
const HEAD_BYTES: u64 = 8;
const CHECKSUM_BYTES: u64 = 4;
/// An `IHDR` begins with a width and a height.
const SIZE_BYTES: usize = 8;
/// An `fdAT` is an `IDAT` that begins with a serial number.
const SERIAL_BYTES: usize = 4;

/// The start of a chunk.
struct Head {
    name: [u8; 4],
    data_bytes: u64,
}

impl Head {
    fn read(stream: &mut dyn Stream) -> io::Result<Self> {
        let data_bytes = u32::from_be_bytes(read_array(stream)?).into();
        Ok(Self { name: read_array(stream)?, data_bytes })
    }

    fn skip_data(&self, stream: &mut dyn Stream) -> io::Result<()> {
        stream.seek_relative((self.data_bytes + CHECKSUM_BYTES).cast_signed())
    }

    fn read_data(&self, stream: &mut dyn Stream) -> io::Result<Vec<u8>> {
        let data = read_bytes(stream, self.data_bytes)?;
        let is_intact = read_array(stream)? == checksum(&self.name, &data);
        if is_intact { Ok(data) } else { Err(io::Error::other("a checksum is wrong")) }
    }
}

/// The chunks that say what the pixels of every patch mean.
#[derive(Default)]
pub(super) struct Colours {
    /// The rest of the `IHDR`, after the size.
    depth_and_type: Vec<u8>,
    palette_chunks: Vec<u8>,
}

/// Reads from the start of the stream, and no further than the first pixels.
pub(super) fn is_animated(stream: &mut dyn Stream) -> io::Result<bool> {
    stream.seek_relative(SIGNATURE.len() as i64)?;
    loop {
        let head = Head::read(stream)?;
        match &head.name {
            b"acTL" => return Ok(true),
            b"IDAT" => return Ok(false),
            _ => head.skip_data(stream)?,
        }
    }
}

/// Reads from the start of the stream, and stops once there are more patches than the limit.
pub(super) fn read_patches(stream: &mut dyn Stream) -> io::Result<(Vec<Patch>, Colours)> {
    let mut patches = Vec::new();
    let mut colours = Colours::default();
    let mut position = SIGNATURE.len() as u64;
    stream.seek_relative(position.cast_signed())?;

    while patches.len() <= limits::FRAMES {
        let head = Head::read(stream)?;
        position += HEAD_BYTES + head.data_bytes + CHECKSUM_BYTES;
        match &head.name {
            b"IEND" => break,
            b"IHDR" => colours.depth_and_type = head.read_data(stream)?.into_iter().skip(SIZE_BYTES).collect(),
            b"PLTE" | b"tRNS" => colours.palette_chunks.extend(chunk(&head.name, &head.read_data(stream)?)),
            b"fcTL" => patches.push(read_control(&mut Cursor::new(head.read_data(stream)?), position)?),
            _ => head.skip_data(stream)?,
        }

        // Pixels that come before any `fcTL` are only for programs that know no animation.
        if let (b"IDAT" | b"fdAT", Some(patch)) = (&head.name, patches.last_mut()) {
            patch.bytes.end = position;
        }
    }
    Ok((patches, colours))
}

/// Reads an `fcTL`, whose patch's chunks begin at `start`.
fn read_control(data: &mut dyn Stream, start: u64) -> io::Result<Patch> {
    let mut word = || read_array(data).map(u32::from_be_bytes);
    let _serial = word()?;
    let size = [word()?, word()?];
    let corner = [word()?, word()?];

    let ticks = u16::from_be_bytes(read_array(data)?);
    let ticks_a_second = match u16::from_be_bytes(read_array(data)?) {
        0 => 100,
        stated => stated,
    };
    let length = Millis(f64::from(ticks) * 1000.0 / f64::from(ticks_a_second));

    let [disposal, blending] = read_array(data)?;
    let disposal = match disposal {
        1 => Disposal::Clear,
        2 => Disposal::Restore,
        _ => Disposal::Keep,
    };
    Ok(Patch { corner, size, length, blends: blending == 1, disposal, bytes: start..start })
}

/// A patch as a PNG file of its own.
pub(super) fn still(patch: &Patch, chunks: &[u8], colours: &Colours) -> io::Result<Vec<u8>> {
    let mut pixels = Vec::new();
    let mut stream = Cursor::new(chunks);
    while stream.position() < chunks.len() as u64 {
        let head = Head::read(&mut stream)?;
        match &head.name {
            b"IDAT" => pixels.extend(head.read_data(&mut stream)?),
            b"fdAT" => pixels.extend(head.read_data(&mut stream)?.get(SERIAL_BYTES..).unwrap_or_default()),
            _ => head.skip_data(&mut stream)?,
        }
    }

    let header = [patch.size.map(u32::to_be_bytes).as_flattened(), &colours.depth_and_type].concat();
    let header = chunk(b"IHDR", &header);
    Ok([SIGNATURE, &header, &colours.palette_chunks, &chunk(b"IDAT", &pixels), &chunk(b"IEND", &[])].concat())
}

fn chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    [&(data.len() as u32).to_be_bytes(), name, data, &checksum(name, data)].concat()
}

fn checksum(name: &[u8; 4], data: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(name);
    hasher.update(data);
    hasher.finalize().to_be_bytes()
}
