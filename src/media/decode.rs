//! Reading image files. A file's kind is told from its bytes, not its name.

use super::animated::{self, AnimatedFile};
use super::blur::is_blur;
use super::picture_ending::{PictureEnding, read_ending};
use super::unreadable::{run_decoder, unreadable_picture};
use super::{Cover, Coverage};
use crate::model::{Millis, UvRect};
use crate::source::files::{self, Stream};
use crate::source::{Code, Place, Problem, limits};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader};
use std::io;
use std::path::Path;
use std::sync::Arc;

/// A decoder may allocate this much: the largest picture at eight bytes a pixel, and a byte a pixel to work in.
const MOST_DECODER_BYTES: u64 = limits::IMAGE_PIXELS * 9;

/// A picture's file of which the header and the end have been read.
struct OpenedPicture<D> {
    decoder: D,
    orientation: Orientation,
    outline: FileOutline,
}

/// What is seen of a picture's file before a decoder gets it.
struct FileOutline {
    ending: PictureEnding,
    is_animated: bool,
}

/// What is known of a picture without decoding it.
#[derive(Clone)]
pub(crate) struct PictureHeader {
    /// The size when upright.
    pub size: [u32; 2],
    /// The moment at which each frame ends, if the file is animated. A fault here matters only to a layer, since
    /// everything else shows the first frame.
    pub frame_ends: Option<Result<Arc<[Millis]>, Problem>>,
}

impl PictureHeader {
    pub(super) fn readable_frame_ends(&self) -> Option<&Arc<[Millis]>> {
        self.frame_ends.as_ref()?.as_ref().ok()
    }
}

/// What decoding a picture in full shows about it.
#[derive(Clone, Copy)]
pub(crate) struct PictureFacts {
    pub size: [u32; 2],
    pub cover: Cover,
    pub is_animated: bool,
    /// Whether it fades out towards its rim, and has no sharp edge: a glow, a shadow or a cloud.
    pub is_blur: bool,
}

/// Reads little more than a picture's header, yet notices a half-written file.
pub(crate) fn measure(path: &Path) -> Result<PictureHeader, Problem> {
    let opened = open(path)?;
    if opened.outline.ending == PictureEnding::Doubtful {
        decode(path)?;
    }

    let (width, height) = opened.decoder.dimensions();
    let size = if is_on_its_side(opened.orientation) { [height, width] } else { [width, height] };
    let animated = opened.outline.is_animated.then(|| AnimatedFile::open(path, [width, height]));
    Ok(PictureHeader { size, frame_ends: animated.map(|file| Ok(file?.frame_ends())) })
}

/// Decodes every frame of an animated file, and gives the moment at which each ends.
pub(crate) fn verify_frames(path: &Path) -> Result<Arc<[Millis]>, Problem> {
    let (mut file, _) = open_animated(path)?;
    file.verify()?;
    Ok(file.frame_ends())
}

pub(super) fn open_animated(path: &Path) -> Result<(AnimatedFile, Orientation), Problem> {
    let opened = open(path)?;
    Ok((AnimatedFile::open(path, opened.decoder.dimensions().into())?, opened.orientation))
}

fn is_on_its_side(orientation: Orientation) -> bool {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH)
}

/// Decodes a picture, and turns it upright.
pub(crate) fn decode(path: &Path) -> Result<DynamicImage, Problem> {
    decode_opened(path, open(path)?)
}

fn decode_opened(path: &Path, opened: OpenedPicture<impl ImageDecoder>) -> Result<DynamicImage, Problem> {
    let OpenedPicture { decoder, orientation, .. } = opened;
    let decoded = run_decoder(|| DynamicImage::from_decoder(decoder));
    let mut image = decoded.map_err(|cause| unreadable_picture(path, cause))?;
    image.apply_orientation(orientation);
    Ok(image)
}

pub(crate) fn inspect(path: &Path) -> Result<PictureFacts, Problem> {
    let opened = open(path)?;
    let is_animated = opened.outline.is_animated;
    let image = decode_opened(path, opened)?;

    let size = [image.width(), image.height()];
    if !image.color().has_alpha() {
        return Ok(PictureFacts { size, cover: Cover::Opaque, is_animated, is_blur: false });
    }

    let rgba = image.into_rgba8();
    Ok(PictureFacts {
        size,
        cover: Coverage::of(&rgba, size).under(UvRect::WHOLE, 0.0),
        is_animated,
        is_blur: is_blur(&rgba),
    })
}

fn open(path: &Path) -> Result<OpenedPicture<impl ImageDecoder>, Problem> {
    let (reader, outline) = open_reader(path).map_err(|error| unreadable_picture(path, error))?;
    let mut decoder = run_decoder(|| reader.into_decoder()).map_err(|cause| unreadable_picture(path, cause))?;
    check_size(path, decoder.dimensions())?;

    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok(OpenedPicture { decoder, orientation, outline })
}

fn open_reader(path: &Path) -> io::Result<(ImageReader<Box<dyn Stream>>, FileOutline)> {
    let (mut stream, byte_count) = files::open(path)?;
    let Ok(format) = image::guess_format(stream.fill_buf()?) else {
        return Err(io::Error::other(if byte_count == 0 { "it is empty" } else { "it is no picture" }));
    };

    let ending = read_ending(&mut *stream, byte_count, format)?;
    stream.rewind()?;
    let is_animated = animated::is_animated(&mut *stream, format)?;

    let mut decoder_limits = image::Limits::no_limits();
    decoder_limits.max_alloc = Some(MOST_DECODER_BYTES);
    let mut reader = ImageReader::with_format(stream, format);
    reader.limits(decoder_limits);
    Ok((reader, FileOutline { ending, is_animated }))
}

fn check_size(path: &Path, (width, height): (u32, u32)) -> Result<(), Problem> {
    let pixel_count = u64::from(width) * u64::from(height);
    if width.max(height) <= limits::IMAGE_SIDE && (1..=limits::IMAGE_PIXELS).contains(&pixel_count) {
        return Ok(());
    }

    let message = format!("`{}` is {width} x {height}; the limit is 32,768 a side and 128 megapixels", path.display());
    Err(Problem::error(Code::Limit, message).at(Place::whole(path)).cure("export it smaller"))
}
