//! An animated file that is open, and whose patches have been found.

use super::patch::Patch;
use super::{png, webp};
use crate::media::unreadable::{cause_of, run_decoder, unreadable_picture};
use crate::model::Millis;
use crate::source::files::{self, Stream};
use crate::source::{Code, Place, Problem, limits};
use image::{ImageFormat, ImageReader, RgbaImage};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(in crate::media) struct AnimatedFile {
    path: PathBuf,
    stream: Box<dyn Stream>,
    format: Format,
    /// The size of a whole frame, as it is stored.
    pub(super) size: [u32; 2],
    pub(super) patches: Vec<Patch>,
}

enum Format {
    Png(png::Colours),
    WebP,
}

/// Looks at the header of a stream that is at its start, and leaves it there. A damaged one is left to the decoder.
pub(in crate::media) fn is_animated(stream: &mut dyn Stream, format: ImageFormat) -> io::Result<bool> {
    let is_animated = match format {
        ImageFormat::Png => png::is_animated(stream),
        ImageFormat::WebP => webp::is_animated(stream),
        _ => return Ok(false),
    };

    // A relative seek keeps what is buffered.
    let position = stream.stream_position()?;
    stream.seek_relative(-position.cast_signed())?;
    Ok(is_animated.unwrap_or(false))
}

impl AnimatedFile {
    /// `size` is the one that the file's header gives.
    pub fn open(path: &Path, size: [u32; 2]) -> Result<Self, Problem> {
        let file = Self::read(path, size).map_err(|error| unreadable_picture(path, cause_of(&error)))?;
        file.check_limits()?;

        match file.patches.iter().position(|patch| !patch.lies_within(size)) {
            Some(index) => Err(file.damaged(index, "it lies outside the picture")),
            None => Ok(file),
        }
    }

    fn read(path: &Path, size: [u32; 2]) -> io::Result<Self> {
        let (mut stream, byte_count) = files::open(path)?;
        let (patches, format) = if stream.fill_buf()?.starts_with(b"RIFF") {
            (webp::read_patches(&mut *stream, byte_count)?, Format::WebP)
        } else {
            png::read_patches(&mut *stream).map(|(patches, colours)| (patches, Format::Png(colours)))?
        };
        Ok(Self { path: path.into(), stream, format, size, patches })
    }

    fn check_limits(&self) -> Result<(), Problem> {
        let pixel_count = self.patches.iter().map(Patch::pixel_count).fold(0, u64::saturating_add);
        let excess = if self.patches.len() > limits::FRAMES {
            "more than 100,000 frames"
        } else if pixel_count > limits::ANIMATED_PIXELS {
            "more than 20 gigapixels in all its frames"
        } else {
            return Ok(());
        };

        let message = format!("`{}` has {excess}, which is the limit", self.path.display());
        Err(Problem::error(Code::Limit, message).at(Place::whole(&self.path)).cure("split it among several layers"))
    }

    /// The moment at which each frame ends.
    pub fn frame_ends(&self) -> Arc<[Millis]> {
        let mut end = Millis::ZERO;
        let mut ends = Vec::new();
        for patch in &self.patches {
            end = end + patch.length;
            ends.push(end);
        }
        ends.into()
    }

    /// Decodes every patch.
    pub fn verify(&mut self) -> Result<(), Problem> {
        (0..self.patches.len()).try_for_each(|index| self.decode(index).map(drop))
    }

    /// The pixels of one patch, which have the patch's size.
    pub(super) fn decode(&mut self, index: usize) -> Result<RgbaImage, Problem> {
        let still = self.still(index).map_err(|error| self.damaged(index, &cause_of(&error)))?;
        let mut reader = ImageReader::new(files::in_memory(still));
        reader.no_limits();

        let decoded = run_decoder(|| reader.with_guessed_format()?.decode());
        Ok(decoded.map_err(|cause| self.damaged(index, &cause))?.into_rgba8())
    }

    fn still(&mut self, index: usize) -> io::Result<Vec<u8>> {
        let patch = &self.patches[index];
        let chunks = patch.read_chunks(&mut *self.stream)?;
        match &self.format {
            Format::Png(colours) => png::still(patch, &chunks, colours),
            Format::WebP => Ok(webp::still(patch, &chunks)),
        }
    }

    pub(super) fn damaged(&self, index: usize, cause: &str) -> Problem {
        unreadable_picture(&self.path, format!("frame {}: {cause}", index + 1))
    }
}
