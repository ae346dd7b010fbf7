//! Reading pictures of every kind. A file's kind is told from its bytes, not its name.

use super::animated::AnimatedFile;
use super::area::Area;
use super::blur::is_blur;
use super::flat_file::{FlatFile, Presentation};
use super::painting::{PAINTING_SIGNATURE, Plane};
use super::picture_ending::PictureEnding;
use super::raster::Raster;
use super::unreadable::unreadable_picture;
use super::{Cover, Coverage};
use crate::model::{Millis, Rect, Size, UvRect, xy};
use crate::source::{LayerPath, Problem, files};
use image::{DynamicImage, RgbaImage};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// The digest and the facts of each plane that has been inspected, so that a save leaves the unchanged ones undecoded.
static INSPECTED_PLANES: Mutex<BTreeMap<PathBuf, (u64, PictureFacts)>> = Mutex::new(BTreeMap::new());

enum OpenedPicture {
    Flat(Box<FlatFile>),
    Plane(Plane),
}

/// A picture's pixels.
pub(super) enum Pixels {
    Whole(DynamicImage),
    /// The rest of the picture, which has this size, is clear.
    Part {
        painted: Raster,
        size: [u32; 2],
    },
}

/// What is known of a picture without decoding it.
#[derive(Clone)]
pub(crate) struct PictureHeader {
    /// The size when upright.
    pub size: [u32; 2],
    /// The moment at which each frame ends, if the file is animated. A fault here matters only to a layer, since
    /// everything else shows the first frame.
    pub frame_ends: Option<Result<Arc<[Millis]>, Problem>>,
    /// For a painting or one of its layers, a number that changes when its pixels do.
    pub digest: Option<u64>,
    /// What keeps it from looking as it does in a paint program.
    pub warnings: Vec<Problem>,
}

impl PictureHeader {
    pub fn of_size(size: [u32; 2]) -> Self {
        Self { size, frame_ends: None, digest: None, warnings: Vec::new() }
    }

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
    /// For a painting or one of its layers, the rectangle around its paint, in shares of its size.
    pub painted: Rect,
}

impl PictureFacts {
    /// `painted` is all of a still picture of this size that is not clear, or more.
    fn of(painted: &RgbaImage, size: [u32; 2]) -> Self {
        let painted_size = painted.dimensions().into();
        let cover = match (!painted.is_empty()).then(|| Coverage::of(painted, painted_size).under(UvRect::WHOLE, 0.0)) {
            None => Cover::Clear,
            Some(Cover::Opaque) if painted_size != size => Cover::Partial,
            Some(cover) => cover,
        };
        Self { size, cover, is_animated: false, is_blur: is_blur(painted), painted: Rect::UNIT }
    }
}

/// Decodes no pixels, yet notices a half-written file.
pub(crate) fn measure(path: &Path) -> Result<PictureHeader, Problem> {
    match open(path)? {
        OpenedPicture::Plane(plane) => Ok(PictureHeader {
            digest: Some(plane.digest()?),
            warnings: plane.warnings()?,
            ..PictureHeader::of_size(plane.size())
        }),
        OpenedPicture::Flat(file) => {
            if file.outline.ending == PictureEnding::Doubtful {
                decode(path)?;
            }
            Ok(PictureHeader {
                frame_ends: file.outline.is_animated.then(|| Ok(file.open_animation()?.frame_ends())),
                warnings: file.presentation.profile.warning(path).into_iter().collect(),
                ..PictureHeader::of_size(file.size())
            })
        }
    }
}

/// Decodes every frame of an animated file, and gives the moment at which each ends.
pub(crate) fn verify_frames(path: &Path) -> Result<Arc<[Millis]>, Problem> {
    let (mut file, _) = open_animated(path)?;
    file.verify()?;
    Ok(file.frame_ends())
}

pub(super) fn open_animated(path: &Path) -> Result<(AnimatedFile, Presentation), Problem> {
    match open(path)? {
        OpenedPicture::Flat(file) => Ok((file.open_animation()?, file.presentation)),
        OpenedPicture::Plane(_) => Err(unreadable_picture(path, "it is not animated")),
    }
}

/// Decodes all of a picture, upright and in sRGB.
pub(crate) fn decode(path: &Path) -> Result<DynamicImage, Problem> {
    Ok(match decode_pixels(path)? {
        Pixels::Whole(image) => image,
        Pixels::Part { painted, size } => painted.into_area(Area::whole(size)).into_image().into(),
    })
}

/// The same, but of a painting only as much as has paint.
pub(super) fn decode_pixels(path: &Path) -> Result<Pixels, Problem> {
    Ok(match open(path)? {
        OpenedPicture::Flat(file) => Pixels::Whole(file.decode()?),
        OpenedPicture::Plane(plane) => Pixels::Part { painted: plane.draw()?, size: plane.size() },
    })
}

pub(crate) fn inspect(path: &Path) -> Result<PictureFacts, Problem> {
    let file = match open(path)? {
        OpenedPicture::Flat(file) => file,
        OpenedPicture::Plane(plane) => return inspect_plane(path, &plane),
    };
    let is_animated = file.outline.is_animated;
    let image = file.decode()?;

    let size = [image.width(), image.height()];
    if !image.color().has_alpha() {
        return Ok(PictureFacts { size, cover: Cover::Opaque, is_animated, is_blur: false, painted: Rect::UNIT });
    }
    Ok(PictureFacts { is_animated, ..PictureFacts::of(&image.into_rgba8(), size) })
}

fn inspect_plane(path: &Path, plane: &Plane) -> Result<PictureFacts, Problem> {
    let inspected = || INSPECTED_PLANES.lock().unwrap_or_else(PoisonError::into_inner);
    let digest = plane.digest()?;
    if let Some((_, facts)) = inspected().get(path).filter(|(known, _)| *known == digest) {
        return Ok(*facts);
    }

    let raster = plane.draw()?;
    let Area { left, top, right, bottom } = raster.area;
    let share = |x: i64, y: i64| xy(x as f64, y as f64) / Size::from(plane.size());
    let painted = Rect { min: share(left, top), max: share(right, bottom) };
    let facts = PictureFacts { painted, ..PictureFacts::of(&raster.into_image(), plane.size()) };
    inspected().insert(path.into(), (digest, facts));
    Ok(facts)
}

fn open(path: &Path) -> Result<OpenedPicture, Problem> {
    if let Some(LayerPath { painting, layer }) = LayerPath::of(path) {
        return Ok(OpenedPicture::Plane(Plane::open(painting, Some(layer))?));
    }

    let (mut stream, byte_count) = files::open(path).map_err(|error| unreadable_picture(path, error))?;
    if stream.fill_buf().map_err(|error| unreadable_picture(path, error))?.starts_with(PAINTING_SIGNATURE) {
        return Ok(OpenedPicture::Plane(Plane::open(path, None)?));
    }
    Ok(OpenedPicture::Flat(Box::new(FlatFile::open(path, stream, byte_count)?)))
}
