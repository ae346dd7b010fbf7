//! Reading image files. A file's kind is told from its bytes, not its name.

use super::picture_ending::{PictureEnding, read_ending};
use super::unreadable::{run_decoder, unreadable_picture};
use super::{Cover, Coverage};
use crate::model::UvRect;
use crate::source::files::{self, Stream};
use crate::source::{Code, Place, Problem, limits};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader};
use std::io;
use std::path::Path;

/// A decoder may allocate this much: the largest picture at eight bytes a pixel, and a byte a pixel to work in.
const MOST_DECODER_BYTES: u64 = limits::IMAGE_PIXELS * 9;

/// A picture's file of which the header and the end have been read.
struct OpenedPicture<D> {
    decoder: D,
    orientation: Orientation,
    ending: PictureEnding,
}

/// What decoding a picture in full shows about it.
#[derive(Clone, Copy)]
pub(crate) struct PictureFacts {
    pub size: [u32; 2],
    pub cover: Cover,
}

/// Finds a picture's upright size. It reads little more than the header, yet notices a half-written file.
pub(crate) fn size(path: &Path) -> Result<[u32; 2], Problem> {
    let opened = open(path)?;
    if opened.ending == PictureEnding::Doubtful {
        decode(path)?;
    }

    let (width, height) = opened.decoder.dimensions();
    Ok(if is_on_its_side(opened.orientation) { [height, width] } else { [width, height] })
}

fn is_on_its_side(orientation: Orientation) -> bool {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH)
}

/// Decodes a picture, and turns it upright.
pub(crate) fn decode(path: &Path) -> Result<DynamicImage, Problem> {
    let OpenedPicture { decoder, orientation, .. } = open(path)?;
    let decoded = run_decoder(|| DynamicImage::from_decoder(decoder));
    let mut image = decoded.map_err(|cause| unreadable_picture(path, cause))?;
    image.apply_orientation(orientation);
    Ok(image)
}

pub(crate) fn inspect(path: &Path) -> Result<PictureFacts, Problem> {
    let image = decode(path)?;
    let size = [image.width(), image.height()];
    let coverage = if image.color().has_alpha() { Coverage::of(&image.into_rgba8(), size) } else { Coverage::Opaque };
    Ok(PictureFacts { size, cover: coverage.under(UvRect::WHOLE, 0.0) })
}

fn open(path: &Path) -> Result<OpenedPicture<impl ImageDecoder>, Problem> {
    let (reader, ending) = open_reader(path).map_err(|error| unreadable_picture(path, error))?;
    let mut decoder = run_decoder(|| reader.into_decoder()).map_err(|cause| unreadable_picture(path, cause))?;
    check_size(path, decoder.dimensions())?;

    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok(OpenedPicture { decoder, orientation, ending })
}

fn open_reader(path: &Path) -> io::Result<(ImageReader<Box<dyn Stream>>, PictureEnding)> {
    let (mut stream, byte_count) = files::open(path)?;
    let Ok(format) = image::guess_format(stream.fill_buf()?) else {
        return Err(io::Error::other(if byte_count == 0 { "it is empty" } else { "it is no picture" }));
    };

    let ending = read_ending(&mut *stream, byte_count, format)?;
    stream.rewind()?;

    let mut decoder_limits = image::Limits::no_limits();
    decoder_limits.max_alloc = Some(MOST_DECODER_BYTES);
    let mut reader = ImageReader::with_format(stream, format);
    reader.limits(decoder_limits);
    Ok((reader, ending))
}

fn check_size(path: &Path, (width, height): (u32, u32)) -> Result<(), Problem> {
    let pixel_count = u64::from(width) * u64::from(height);
    if width.max(height) <= limits::IMAGE_SIDE && (1..=limits::IMAGE_PIXELS).contains(&pixel_count) {
        return Ok(());
    }

    let message = format!("`{}` is {width} x {height}; the limit is 32,768 a side and 128 megapixels", path.display());
    Err(Problem::error(Code::Limit, message).at(Place::whole(path)).cure("export it smaller"))
}
