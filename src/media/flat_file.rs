//! Reading PNG, JPEG and WebP files.

use super::animated::{self, AnimatedFile};
use super::cmyk_jpeg;
use super::colour::{ColourModel, Profile};
use super::picture_ending::{PictureEnding, read_ending};
use super::unreadable::{run_decoder, unreadable_picture};
use crate::source::files::{self, Stream};
use crate::source::{Code, Place, Problem, limits};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use std::io;
use std::path::{Path, PathBuf};

/// A decoder may allocate this much: the largest picture at eight bytes a pixel, and a byte a pixel to work in.
const MOST_DECODER_BYTES: u64 = limits::IMAGE_PIXELS * 9;

/// A picture's file of which the header and the end have been read.
pub(super) struct FlatFile {
    path: PathBuf,
    decoder: Box<dyn ImageDecoder>,
    pub outline: FileOutline,
    pub presentation: Presentation,
}

/// What is seen of a picture's file before a decoder gets it.
pub(super) struct FileOutline {
    format: ImageFormat,
    pub ending: PictureEnding,
    pub is_animated: bool,
}

/// How a file's pixels are to be shown.
pub(super) struct Presentation {
    orientation: Orientation,
    pub profile: Profile,
}

impl Presentation {
    /// Makes decoded pixels sRGB, and turns them upright.
    pub fn apply(&self, image: DynamicImage) -> DynamicImage {
        let mut image = self.profile.convert(image);
        image.apply_orientation(self.orientation);
        image
    }
}

impl FlatFile {
    /// `stream` is the file's, at its start.
    pub fn open(path: &Path, stream: Box<dyn Stream>, byte_count: u64) -> Result<Self, Problem> {
        let (reader, outline) = open_reader(stream, byte_count).map_err(|error| unreadable_picture(path, error))?;
        let mut decoder = run_decoder(|| reader.into_decoder()).map_err(|cause| unreadable_picture(path, cause))?;
        check_size(path, decoder.dimensions())?;

        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let profile = read_profile(path, &mut decoder, outline.format);
        Ok(Self {
            path: path.into(),
            decoder: Box::new(decoder),
            outline,
            presentation: Presentation { orientation, profile },
        })
    }

    /// The size when upright.
    pub fn size(&self) -> [u32; 2] {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};

        let (width, height) = self.decoder.dimensions();
        let is_on_its_side =
            matches!(self.presentation.orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
        if is_on_its_side { [height, width] } else { [width, height] }
    }

    pub fn open_animation(&self) -> Result<AnimatedFile, Problem> {
        AnimatedFile::open(&self.path, self.decoder.dimensions().into())
    }

    /// The picture, or the first frame.
    pub fn decode(self) -> Result<DynamicImage, Problem> {
        let Self { path, decoder, presentation, .. } = self;
        let decoded = if let Profile::Inks(_) = presentation.profile {
            let size = decoder.dimensions().into();
            let file = files::read(&path).map_err(|error| unreadable_picture(&path, error))?;
            run_decoder(|| cmyk_jpeg::decode(&file, size, &presentation.profile).map(DynamicImage::from))
        } else {
            run_decoder(|| DynamicImage::from_decoder(decoder))
        };
        Ok(presentation.apply(decoded.map_err(|cause| unreadable_picture(&path, cause))?))
    }
}

fn open_reader(
    mut stream: Box<dyn Stream>,
    byte_count: u64,
) -> io::Result<(ImageReader<Box<dyn Stream>>, FileOutline)> {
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
    Ok((reader, FileOutline { format, ending, is_animated }))
}

fn read_profile(path: &Path, decoder: &mut dyn ImageDecoder, format: ImageFormat) -> Profile {
    let bytes = match run_decoder(|| decoder.icc_profile()) {
        Ok(Some(bytes)) => bytes,
        Ok(None) => return Profile::Srgb,
        Err(_) => return Profile::DAMAGED,
    };

    let has_inks = || format == ImageFormat::Jpeg && files::read(path).is_ok_and(|file| cmyk_jpeg::has_inks(&file));
    let model = if Profile::is_of_inks(&bytes) && has_inks() {
        ColourModel::Cmyk
    } else if decoder.color_type().has_color() {
        ColourModel::Rgb
    } else {
        ColourModel::Grey
    };
    Profile::read(&bytes, model)
}

fn check_size(path: &Path, (width, height): (u32, u32)) -> Result<(), Problem> {
    if limits::is_picture_size(width, height) && width.min(height) > 0 {
        return Ok(());
    }

    let message = format!("`{}` is {width} x {height}; the limit is 32,768 a side and 128 megapixels", path.display());
    Err(Problem::error(Code::Limit, message).at(Place::whole(path)).cure("export it smaller"))
}
