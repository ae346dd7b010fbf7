//! Reading image files. A file's kind is told from its bytes, not its ending.

use super::{Cover, Coverage};
use crate::model::UvRect;
use crate::source::{Code, Place, Problem, files, limits, without_panic};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use std::io::{self, SeekFrom};
use std::path::Path;

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Problem {
    super::unreadable(path, cause, "PNG, JPEG or WebP")
}

/// Runs a decoder. One that panics on a damaged file has only failed, and prints nothing.
pub(super) fn guarded<T, E: ToString>(work: impl FnOnce() -> Result<T, E>) -> Result<T, String> {
    without_panic(work).ok_or("the decoder gave up")?.map_err(|error| error.to_string())
}

fn open(path: &Path) -> Result<(impl ImageDecoder, Orientation, Ending), Problem> {
    let guess = || {
        let (mut stream, length) = files::open(path)?;
        let format = image::guess_format(stream.fill_buf()?)
            .map_err(|_| io::Error::other(if length == 0 { "it is empty" } else { "it is no picture" }))?;
        let ending = ending(&mut *stream, length, format)?;
        stream.rewind()?;
        io::Result::Ok((ImageReader::with_format(stream, format), ending))
    };
    let (mut reader, ending) = guess().map_err(|error| unreadable(path, error))?;
    let mut allowance = image::Limits::no_limits();
    allowance.max_alloc = Some(limits::IMAGE_PIXELS * 9);
    reader.limits(allowance);
    let mut decoder = guarded(|| reader.into_decoder()).map_err(|cause| unreadable(path, cause))?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > limits::IMAGE_SIDE
        || u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS
        || width.min(height) == 0
    {
        let message =
            format!("`{}` is {width} x {height}; the limit is 32,768 a side and 128 megapixels", path.display());
        return Err(Problem::error(Code::Limit, message).at(Place::whole(path)).cure("export it smaller"));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((decoder, orientation, ending))
}

#[derive(PartialEq)]
enum Ending {
    Proper,
    /// Cut short, or followed by something else: only decoding tells.
    Doubtful,
}

fn ending(stream: &mut dyn files::Stream, length: u64, format: ImageFormat) -> io::Result<Ending> {
    let mut bytes = Vec::new();
    if format == ImageFormat::Jpeg {
        // The decoder would fill what is missing with grey, and say nothing.
        stream.read_to_end(&mut bytes)?;
        return if jpeg_is_whole(&bytes) { Ok(Ending::Proper) } else { Err(io::Error::other("it ends too early")) };
    }
    let stated = stream.fill_buf()?.get(4..8).and_then(|size| size.try_into().ok()).map(u32::from_le_bytes);
    stream.seek(SeekFrom::Start(length.saturating_sub(8)))?;
    stream.read_to_end(&mut bytes)?;
    let proper = if format == ImageFormat::Png {
        bytes.starts_with(b"IEND")
    } else {
        stated.is_some_and(|size| u64::from(size) + 8 <= length)
    };
    Ok(if proper { Ending::Proper } else { Ending::Doubtful })
}

/// Whether the end marker follows the first scan. Segments are stepped over, since a thumbnail has markers too.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut at = 2;
    while let Some(&[0xff, marker, high, low]) = bytes.get(at..at + 4).filter(|head| head[1] != 0xda) {
        at += if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
    }
    bytes.get(at..).is_some_and(|scans| scans.windows(2).rev().any(|pair| pair == [0xff, 0xd9]))
}

/// A picture's upright size. It reads little more than the header, yet notices a half-written file.
pub(crate) fn size(path: &Path) -> Result<[u32; 2], Problem> {
    let (decoder, orientation, ending) = open(path)?;
    if ending == Ending::Doubtful {
        decode(path)?;
    }
    let (width, height) = decoder.dimensions();
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    Ok(if matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH) {
        [height, width]
    } else {
        [width, height]
    })
}

/// The picture, upright.
pub(crate) fn decode(path: &Path) -> Result<DynamicImage, Problem> {
    let (decoder, orientation, _) = open(path)?;
    let mut image = guarded(|| DynamicImage::from_decoder(decoder)).map_err(|cause| unreadable(path, cause))?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// What decoding a picture in full shows about it.
#[derive(Clone, Copy)]
pub(crate) struct PictureFacts {
    pub size: [u32; 2],
    pub cover: Cover,
}

pub(crate) fn inspect(path: &Path) -> Result<PictureFacts, Problem> {
    let image = decode(path)?;
    let size = [image.width(), image.height()];
    let cover = if image.color().has_alpha() {
        Coverage::of(&image.into_rgba8(), size).under(UvRect::WHOLE, 0.0)
    } else {
        Cover::Opaque
    };
    Ok(PictureFacts { size, cover })
}
