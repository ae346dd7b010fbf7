//! Pictures, decoded ahead of need; and sound, mixed for a device or for a file.

mod animated;
mod area;
mod blur;
mod catalogue;
mod cmyk_jpeg;
mod colour;
mod coverage;
mod decode;
mod decode_queue;
mod flat_file;
mod hull;
mod paint_map;
mod painting;
mod picture;
mod picture_ending;
mod raster;
mod reel;
mod resample;
mod sound;
mod threads;
mod unreadable;

pub(crate) use catalogue::PictureCatalogue;
pub(crate) use coverage::{Cover, Coverage};
pub(crate) use decode::{
    PictureFacts, PictureHeader, decode as decode_picture, inspect as inspect_picture, measure as measure_picture,
    verify_frames,
};
pub(crate) use decode_queue::{DecodeQueue, DecodedPicture, Urgency};
pub(crate) use hull::HullSide;
pub(crate) use paint_map::{PaintMap, PaintMaps};
pub(crate) use painting::{StackedPlane, forget as forget_painting, planes_of};
pub(crate) use picture::{MipLevel, Picture, PictureKey};
pub(crate) use reel::{Reel, ReelFrame, frame_size};
pub(crate) use sound::{
    AudioOutput, EXPORT_RATE, MIX_FORESIGHT, Playhead, SoundCue, Soundtrack, SoundtrackSnapshot, Waveform, mix_down,
    probe_sound, sound_length, verify_sound,
};
pub(crate) use threads::{Task, Waker, lower_thread_priority, no_waker};
