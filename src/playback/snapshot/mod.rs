//! The parts of a player at one moment, as plain data that names its content in the script's own words. So it comes
//! back in any language, and outlives edits. The names of these types' fields are the format of a saved state.

mod content_index;
mod lines;
mod restoring;
mod scenery;
mod sounds;

pub(crate) use content_index::ContentIndex;
pub(super) use content_index::{AssetSnapshot, TextSnapshot};
pub(super) use lines::LineSnapshot;
pub(crate) use lines::PastLineSnapshot;
pub(super) use restoring::Restoring;
pub(super) use scenery::ScenerySnapshot;
pub(super) use sounds::OngoingSnapshot;
pub(crate) use sounds::SoundSnapshot;
