//! Whether the frames of moving pictures are whole, and fit together.

use crate::media::PictureHeader;
use crate::source::{Asset, Code, Frames, Problem, Sequence};
use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

/// The first thing that is wrong with each asset's frames, at the place that names it. Each reel is examined once.
pub(crate) fn frame_problems<'a>(
    assets: impl IntoIterator<Item = &'a Asset>,
    mut measure: impl FnMut(&Arc<Path>) -> Result<PictureHeader, Problem>,
) -> Vec<Problem> {
    let mut examined = HashMap::new();
    let mut problems = Vec::new();
    for asset in assets {
        let Some(file) = &asset.file else { continue };
        let outcome = examined.entry((file, &asset.frames)).or_insert_with(|| match &asset.frames {
            Frames::One => Ok(()),
            Frames::OfFile => measure(file)?.frame_ends.transpose().map(drop),
            Frames::Sheet(count) => check_sheet(file, measure(file)?.size[0], *count),
            Frames::Numbered(sequence) => check_sequence(sequence, &mut measure),
        });
        if let Err(problem) = outcome {
            problems.push(problem.clone().at(asset.place.clone()));
        }
    }
    problems
}

fn check_sheet(file: &Path, width: u32, count: u32) -> Result<(), Problem> {
    if width.is_multiple_of(count) {
        return Ok(());
    }

    let message = format!("`{}` is {width} pixels wide, which does not divide into {count} frames", file.display());
    let cure = "`frames` counts pictures of one width, side by side in one row; mend it, or the sheet";
    let problem = Problem::error(Code::FrameSize, message).cure(cure);
    // An actor's sheet of this width plays too.
    Err(if width > count { problem.into_warning() } else { problem })
}

fn check_sequence(
    sequence: &Sequence,
    measure: &mut impl FnMut(&Arc<Path>) -> Result<PictureHeader, Problem>,
) -> Result<(), Problem> {
    let first = &sequence.files()[0];
    let first_size = measure(first)?.size;
    let described = |file: &Path, [width, height]: [u32; 2]| format!("`{}` is {width} x {height}", file.display());

    for file in &sequence.files()[1..] {
        let size = measure(file)?.size;
        if size != first_size {
            let message = format!("the frame {}, but {}", described(file, size), described(first, first_size));
            return Err(Problem::error(Code::FrameSize, message).cure("export all the frames at one size"));
        }
    }
    Ok(())
}
