//! A layer's `path`, and the number of its `frames`.

use crate::format::lowering::Lowering;
use crate::format::ranges;
use crate::format::values::within;
use crate::source::{Asset, Fields};

pub(super) fn read_frames(layer: &Fields, lowering: &mut Lowering) -> Option<Asset> {
    let sheet = within(layer, "frames", ranges::FRAME_COUNT).map(|count| count as u32);
    let asset = lowering.frames_at(layer, "path", sheet)?;

    // To state the number of the files is needless, but no mistake.
    if let Some((sequence, stated)) = asset.sequence().zip(sheet)
        && sequence.files().len() != stated as usize
    {
        let fault = format!("is {stated}, but `{}` has {} files", asset.written, sequence.files().len());
        layer.refuse("frames", &fault, "it is for a sheet, and a numbered path plays all of its files; remove it");
    }
    Some(asset)
}
