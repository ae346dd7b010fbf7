//! All of a painting's file but its pixels.

use super::blocks::{Block, next_block};
use super::channel::{Channel, Format};
use super::fault::Fault;
use super::layer::Layer;
use super::record::{MOST_CHANNELS, Records, read_records};
use super::section::{OpenFile, Section};
use super::tree;
use crate::media::area::Area;
use crate::media::colour::{ColourModel, Profile};
use crate::source::files::{self, FileCache, Stamp};
use crate::source::{Problem, limits};
use std::path::Path;
use std::sync::Arc;

pub(in crate::media) const SIGNATURE: &[u8; 4] = b"8BPS";

/// The ids of resources.
const ALPHA_NAMES: u64 = 1006;
const COLOUR_PROFILE: u64 = 1039;
const VERSION_INFO: u64 = 1057;

static PAINTINGS: FileCache<Arc<Painting>> = FileCache::new();

/// Has a painting read anew. Two saves may be too close together for the file's time to tell them apart.
pub(crate) fn forget(path: &Path) {
    PAINTINGS.forget(path);
}

pub(super) struct Painting {
    /// That of its file just before it was read.
    pub stamp: Option<Stamp>,
    pub size: [u32; 2],
    pub format: Format,
    pub profile: Profile,
    pub profile_checksum: u32,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// There is none in a file that was saved without it.
    pub merged: Option<MergedPicture>,
}

/// The whole painting, as the paint program drew it.
pub(super) struct MergedPicture {
    /// The rows of each channel lie below those of the one before.
    pub channels: Channel,
    /// Whether there is a channel after the colours. It may be their alpha, or a selection that was kept.
    pub has_further_channel: bool,
    pub has_alpha: bool,
}

/// The file's first bytes.
struct Header {
    size: [u32; 2],
    format: Format,
    channel_count: usize,
}

/// What the file keeps beside its layers.
#[derive(Default)]
struct Resources {
    profile: Vec<u8>,
    lacks_merged_picture: bool,
    /// Whether the first channel after the colours is named as something other than their alpha.
    has_kept_selection: bool,
}

impl Painting {
    /// All the planes of a file share one reading of it, until it is saved again.
    pub fn of(path: &Path) -> Result<Arc<Self>, Problem> {
        let read = || Self::read(files::stamp(path), &OpenFile::open(path)?).map(Arc::new);
        PAINTINGS.get_or_find(path, read).map_err(|fault| fault.into_problem(path))
    }

    fn read(stamp: Option<Stamp>, file: &OpenFile) -> Result<Self, Fault> {
        let mut rest = file.whole();
        let header = Header::read(&mut rest)?;
        let Header { size, format, channel_count } = header;
        let _palette = rest.section(4)?;
        let resources = Resources::read(rest.section(4)?)?;
        let Records { records, merged_has_alpha } = read_layers(rest.section(format.length_bytes)?, format)?;
        let layers = tree::nest(records)?;
        check_work(&layers, Area::whole(size))?;

        // A blank picture stands in for one that was left out, and tells just as well whether the file is whole.
        let is_left_out = resources.lacks_merged_picture && !layers.is_empty();
        let channels = if is_left_out && rest.is_empty() { None } else { Some(whole_merged(file, rest, &header)?) };
        let has_further_channel = channel_count > format.colour_count;
        let has_alpha = has_further_channel && (merged_has_alpha || layers.is_empty() && !resources.has_kept_selection);
        let merged = channels.map(|channels| MergedPicture { channels, has_further_channel, has_alpha });

        let model = if format.colour_count == 1 { ColourModel::Grey } else { ColourModel::Rgb };
        Ok(Self {
            stamp,
            size,
            format,
            profile: Profile::read(&resources.profile, model),
            profile_checksum: crc32fast::hash(&resources.profile),
            layers,
            merged: merged.filter(|_| !is_left_out),
        })
    }

    pub fn canvas(&self) -> Area {
        Area::whole(self.size)
    }
}

impl Header {
    fn read(file: &mut Section) -> Result<Self, Fault> {
        if file.up_to(4)? != SIGNATURE {
            return Err(Fault::damaged("it is no PSD or PSB painting"));
        }
        let length_bytes = match file.number(2)? {
            1 => 4,
            2 => 8,
            _ => return Err(Fault::damaged("it is of an unknown version")),
        };
        file.skip(6)?;

        let channel_count = file.number(2)?;
        let height = file.number(4)? as u32;
        let size = [file.number(4)? as u32, height];
        let depth = file.number(2)?;
        let colour_count = match file.number(2)? {
            1 => 1,
            3 => 3,
            other => return Err(Fault::Unsupported(name_of_mode(other))),
        };
        let sample_bytes = match depth {
            8 => 1,
            16 => 2,
            32 => return Err(Fault::Unsupported("32 bits a channel")),
            _ => return Err(Fault::Unsupported("an unusual depth")),
        };

        Fault::check_size(Area::whole(size), "is", "make it smaller")?;
        if size.contains(&0) || !(colour_count as u64..=MOST_CHANNELS).contains(&channel_count) {
            return Err(Fault::damaged("its header makes no sense"));
        }
        let format = Format { length_bytes, sample_bytes, colour_count };
        Ok(Self { size, format, channel_count: channel_count as usize })
    }
}

fn name_of_mode(mode: u64) -> &'static str {
    match mode {
        0 => "bitmap mode",
        2 => "indexed colour",
        4 => "CMYK",
        7 => "multichannel mode",
        8 => "duotone",
        9 => "Lab colour",
        _ => "an unknown mode",
    }
}

impl Resources {
    fn read(mut list: Section) -> Result<Self, Fault> {
        const LEAST_RESOURCE_BYTES: u64 = 12;

        let mut resources = Self::default();
        while list.len() >= LEAST_RESOURCE_BYTES {
            let _signature = list.key()?;
            let id = list.number(2)?;
            let _name = list.short_text(2)?;
            let mut data = list.section(4)?;
            list.skip((data.len() % 2).min(list.len()))?;

            match id {
                COLOUR_PROFILE => resources.profile = data.up_to(limits::COLOUR_PROFILE_BYTES)?,
                VERSION_INFO => resources.lacks_merged_picture = data.up_to(5)?.get(4) == Some(&0),
                ALPHA_NAMES if !data.is_empty() => {
                    resources.has_kept_selection = data.short_text(1)? != b"Transparency"
                }
                _ => {}
            }
        }
        Ok(resources)
    }
}

fn read_layers(mut section: Section, format: Format) -> Result<Records, Fault> {
    if section.is_empty() {
        return Ok(Records::default());
    }
    let mut list = section.section(format.length_bytes)?;
    if section.len() >= 4 {
        let _colour_of_masks = section.section(4)?;
    }

    // Photoshop leaves the usual list of a deep painting empty.
    let mut has_alpha_block = false;
    while let Some(Block { key, data }) = next_block(&mut section, format)? {
        match &key {
            b"Lr16" | b"Layr" => list = data,
            b"Mtrn" | b"Mt16" => has_alpha_block = true,
            _ => {}
        }
    }

    let mut records = read_records(list, format)?;
    records.merged_has_alpha |= has_alpha_block;
    Ok(records)
}

/// The merged picture is written last, so a file that has its last row is whole.
fn whole_merged(file: &OpenFile, bytes: Section, header: &Header) -> Result<Channel, Fault> {
    let [width, height] = header.size;
    let area = Area::whole([width, height * header.channel_count as u32]);
    let channels = Channel::new(area, bytes)?;
    channels.read(file, header.format, Area { top: area.bottom - 1, ..area }, &mut |_, _| {})?;
    Ok(channels)
}

fn check_work(layers: &[Layer], canvas: Area) -> Result<(), Fault> {
    let mut pixel_count = 0;
    count_pixels(layers, canvas, &mut pixel_count);
    if pixel_count <= limits::PAINTING_PIXELS {
        return Ok(());
    }
    let excess = "has more than 20 gigapixels in all its layers, masks and groups, which is the limit".into();
    Err(Fault::Limit { excess, cure: "merge some of them" })
}

/// Adds the pixels that drawing these layers goes through, and gives the part of the canvas that they lie in.
fn count_pixels(layers: &[Layer], canvas: Area, pixel_count: &mut u64) -> Area {
    let mut of_all = Area::EMPTY;
    for layer in layers {
        let inside = count_pixels(&layer.layers, canvas, pixel_count);
        let areas = layer.masks.iter().map(|mask| mask.channel.area).chain([layer.stored_area(), inside]);
        *pixel_count += areas.map(|area| area.pixel_count() as u64).sum::<u64>();
        of_all = of_all.union(inside).union(layer.stored_area().overlap(canvas));
    }
    of_all
}
