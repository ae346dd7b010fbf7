//! Every limit on input. Past one, the player refuses at once and states it.

pub(crate) const TEXT_FILE_BYTES: u64 = 64 << 20;
pub(crate) const CATALOGUE_LINES: usize = 2_000_000;
/// A text that is joined from others, or has variables filled in.
pub(crate) const BUILT_TEXT_BYTES: usize = 1 << 20;
/// The depth of JSON, regions, expressions, trees, includes and runs.
pub(crate) const NESTING: usize = 100;
/// How many errors are listed, and how many warnings.
pub(crate) const FINDINGS: usize = 400;
/// After so many errors, the rest of a JSON file's lists is not read.
pub(crate) const ERRORS_IN_A_FILE: usize = 10_000;
pub(crate) const IMAGE_SIDE: u32 = 32_768;
pub(crate) const IMAGE_PIXELS: u64 = 128_000_000;
/// The layers and groups of one painting. It is Photoshop's own limit.
pub(crate) const PAINTING_LAYERS: usize = 8_000;
/// The pixels of all a painting's layers, masks and groups, through which drawing it may have to go.
pub(crate) const PAINTING_PIXELS: u64 = 20_000_000_000;
/// No more of a painting's colour profile is read.
pub(crate) const COLOUR_PROFILE_BYTES: u64 = 16 << 20;
/// The frames of a numbered path, or of an animated file.
pub(crate) const FRAMES: usize = 100_000;
/// The pixels of all the frames of an animated file, through which one seek may have to go.
pub(crate) const ANIMATED_PIXELS: u64 = 20_000_000_000;
/// How many groups a layer may be inside, in a cutscene or a painting. Each may need a picture of the whole's size.
pub(crate) const GROUP_DEPTH: usize = 16;
/// The keys of one layer or camera.
pub(crate) const KEYS: usize = 10_000;
pub(crate) const PARTICLES_IN_A_LAYER: usize = 10_000;
pub(crate) const PARTICLES_IN_A_CUTSCENE: usize = 100_000;
/// A text layer's words, with their variables filled in.
pub(crate) const LAYER_TEXT_BYTES: usize = 64 << 10;
/// How far from its origin a glyph's ink may lie.
pub(crate) const GLYPH_REACH_IN_EMS: f64 = 16.0;
/// A side of the picture that a colour font keeps for a glyph.
pub(crate) const GLYPH_PICTURE_SIDE: u32 = 2048;
/// The pixels of a layered colour glyph, times its steps of painting.
pub(crate) const GLYPH_PAINTED_PIXELS: usize = 1 << 30;
pub(crate) const TIME_MS: f64 = 24.0 * 3600.0 * 1000.0;
/// A longer one is taken for a signal of the game's own, whose time may well be in milliseconds.
pub(crate) const TRANSITION_SECONDS: f64 = 60.0;
/// How far the camera of a scene's stage can zoom in.
pub(crate) const STAGE_ZOOM: f64 = 10.0;
pub(crate) const SCREEN_SIDE: u32 = 16_384;
/// The loops, and other sounds that can be stopped, that play at once. One more stops the oldest.
pub(crate) const ONGOING_SOUNDS: usize = 64;
pub(crate) const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1_000..=768_000;
/// The files in one pack.
pub(crate) const FILES_IN_A_PACK: usize = 200_000;
/// A pack's texts together, unpacked. All of them are read as it is loaded.
pub(crate) const TEXT_BYTES_IN_A_PACK: u64 = 256 << 20;
/// One compressed file of a pack, unpacked. It is kept in memory while it is read.
pub(crate) const COMPRESSED_FILE_BYTES: u64 = 512 << 20;
/// A saved state's text. It leaves room in a line of the protocol for the command around it.
pub(crate) const STATE_BYTES: usize = 1_000_000;
pub(crate) const UNPACKED_STATE_BYTES: usize = 16 << 20;
/// The fields, in all its tables, of a Lua script that is to be saved.
pub(crate) const SAVED_LUA_FIELDS: usize = 500_000;

pub(crate) fn is_picture_size(width: u32, height: u32) -> bool {
    width.max(height) <= IMAGE_SIDE && u64::from(width) * u64::from(height) <= IMAGE_PIXELS
}
