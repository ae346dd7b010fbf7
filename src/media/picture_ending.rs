//! Telling from the end of a picture's file whether all of it has been written.

use crate::source::files::Stream;
use image::ImageFormat;
use std::io::{self, SeekFrom};

/// A PNG ends with the name of its last chunk and that chunk's checksum.
const PNG_TAIL_BYTES: u64 = 8;
/// The size that a WebP states leaves out the bytes of `RIFF` and of the size itself.
const RIFF_HEADER_BYTES: u64 = 8;

/// Each marker of a JPEG is this byte and one more. The byte may be repeated as padding.
const JPEG_MARKER: u8 = 0xff;
const JPEG_MARKER_BYTES: usize = 2;
const JPEG_START_OF_SCAN: u8 = 0xda;
const JPEG_END_OF_IMAGE: u8 = 0xd9;

/// How a picture's file ends.
#[derive(PartialEq)]
pub(super) enum PictureEnding {
    Proper,
    /// The file is cut short, or something else follows the picture: only decoding tells which.
    Doubtful,
}

/// Looks at a stream that is at its start, and leaves it anywhere. A JPEG that is cut short is an error, because its
/// decoder would fill what is missing with grey, and say nothing.
pub(super) fn read_ending(stream: &mut dyn Stream, byte_count: u64, format: ImageFormat) -> io::Result<PictureEnding> {
    let is_proper = match format {
        ImageFormat::Jpeg if has_jpeg_end(stream)? => true,
        ImageFormat::Jpeg => return Err(io::Error::other("it ends too early")),
        ImageFormat::Png => has_png_end(stream, byte_count)?,
        _ => has_stated_webp_size(stream, byte_count)?,
    };
    Ok(if is_proper { PictureEnding::Proper } else { PictureEnding::Doubtful })
}

fn has_png_end(stream: &mut dyn Stream, byte_count: u64) -> io::Result<bool> {
    let mut tail = Vec::new();
    stream.seek(SeekFrom::Start(byte_count.saturating_sub(PNG_TAIL_BYTES)))?;
    stream.read_to_end(&mut tail)?;
    Ok(tail.starts_with(b"IEND"))
}

fn has_stated_webp_size(stream: &mut dyn Stream, byte_count: u64) -> io::Result<bool> {
    let Some(&[_, _, _, _, size @ ..]) = stream.fill_buf()?.first_chunk::<8>() else { return Ok(false) };
    let stated_size = u64::from(u32::from_le_bytes(size));
    Ok(RIFF_HEADER_BYTES + stated_size <= byte_count)
}

/// Whether the end marker follows the first scan. Segments are stepped over, since a thumbnail has markers too.
fn has_jpeg_end(stream: &mut dyn Stream) -> io::Result<bool> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes)?;

    let mut position = JPEG_MARKER_BYTES;
    while let Some(&[JPEG_MARKER, kind, size_high, size_low]) = bytes.get(position..position + 4) {
        match kind {
            JPEG_START_OF_SCAN => break,
            JPEG_MARKER => position += 1,
            _ => position += JPEG_MARKER_BYTES + usize::from(u16::from_be_bytes([size_high, size_low])),
        }
    }

    let scans = bytes.get(position..).unwrap_or_default();
    Ok(scans.windows(2).rev().any(|pair| pair == [JPEG_MARKER, JPEG_END_OF_IMAGE]))
}
