//! The frames of a moving picture, each of which is drawn as a picture of its own.

use super::animated::Painter;
use super::decode;
use super::flat_file::Presentation;
use crate::source::{Frames, Problem};
use image::DynamicImage;
use std::path::Path;
use std::sync::Arc;

/// All the frames of one moving picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reel {
    /// The file of the first frame.
    pub file: Arc<Path>,
    pub frames: Frames,
}

impl Reel {
    pub(super) fn has_a_file_for_each_frame(&self) -> bool {
        matches!(self.frames, Frames::Numbered(_))
    }
}

/// One frame of a reel.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ReelFrame {
    pub reel: Reel,
    pub index: u32,
}

/// A file of several frames, kept open from one frame to the next.
pub(super) enum OpenReel {
    Sheet { sheet: DynamicImage, count: u32 },
    Animated { painter: Box<Painter>, presentation: Presentation },
}

impl OpenReel {
    pub fn open(reel: &Reel) -> Result<Self, Problem> {
        if let Frames::Sheet(count) = reel.frames {
            return Ok(Self::Sheet { sheet: decode::decode(&reel.file)?, count });
        }
        let (file, presentation) = decode::open_animated(&reel.file)?;
        Ok(Self::Animated { painter: Box::new(Painter::new(file)), presentation })
    }

    pub fn frame(&mut self, index: u32) -> Result<DynamicImage, Problem> {
        match self {
            Self::Sheet { sheet, count } => {
                let left = sheet.width() * index / *count;
                Ok(sheet.crop_imm(left, 0, frame_width(sheet.width(), *count), sheet.height()))
            }
            Self::Animated { painter, presentation } => Ok(presentation.apply(painter.frame(index as usize)?.into())),
        }
    }
}

/// The size of one frame, given that of its file.
pub(crate) fn frame_size([width, height]: [u32; 2], frames: &Frames) -> [u32; 2] {
    match frames {
        Frames::Sheet(count) => [frame_width(width, *count), height],
        Frames::One | Frames::OfFile | Frames::Numbered(_) => [width, height],
    }
}

fn frame_width(sheet_width: u32, count: u32) -> u32 {
    (sheet_width / count).max(1)
}
