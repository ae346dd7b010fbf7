//! The flat list of layers that a file keeps, from the bottom up.

use super::blocks::{Block, next_block};
use super::channel::{Channel, Format};
use super::fault::Fault;
use super::layer::{Layer, LayerLook};
use super::mask::{Mask, MaskSettings};
use super::section::Section;
use crate::media::area::Area;
use crate::media::raster::product;
use crate::model::Blend;
use crate::source::{self, limits};
use std::io;
use std::sync::OnceLock;

const IS_HIDDEN: u8 = 0x02;
const VECTOR_MASK_IS_DISABLED: u64 = 0x04;

/// The ids of the channels that are no colour.
const ALPHA: i16 = -1;
const FIRST_MASK: i16 = -2;
const SECOND_MASK: i16 = -3;

/// Photoshop's own limit.
pub(super) const MOST_CHANNELS: u64 = 56;
/// Photoshop's own limit, in UTF-16 units.
const LONGEST_NAME: u64 = 255;
/// No more of a list of effects or of blending ranges is looked at.
const MOST_DESCRIPTION_BYTES: u64 = 1 << 16;

const ADJUSTMENTS: [&[u8; 4]; 17] = [
    b"brit", b"levl", b"curv", b"expA", b"vibA", b"hue ", b"hue2", b"blnc", b"blwh", b"phfl", b"mixr", b"clrL",
    b"nvrt", b"post", b"thrs", b"grdm", b"selc",
];

/// One entry of the list.
pub(super) struct Record {
    /// Its address is just its name so far, and it has no layers inside it.
    pub layer: Layer,
    pub role: Role,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Layer,
    /// A mark below a group's lowest layer.
    StartOfGroup,
    /// The group itself, which comes above its layers.
    Group,
}

/// The list, and what it tells of the merged picture.
#[derive(Default)]
pub(super) struct Records {
    pub records: Vec<Record>,
    pub merged_has_alpha: bool,
}

pub(super) fn read_records(mut list: Section, format: Format) -> Result<Records, Fault> {
    if list.is_empty() {
        return Ok(Records::default());
    }

    let signed_count = list.number(2)? as i16;
    let mut descriptions = Vec::new();
    for _ in 0..signed_count.unsigned_abs() {
        descriptions.push(Description::read(&mut list, format)?);
    }
    if descriptions.iter().filter(|layer| layer.role != Role::StartOfGroup).count() > limits::PAINTING_LAYERS {
        let excess = "has more than 8,000 layers and groups, which is the limit".into();
        return Err(Fault::Limit { excess, cure: "merge some of them" });
    }

    // The pixels of all the layers follow the last description.
    let mut records = Vec::new();
    for description in descriptions {
        records.push(description.into_record(&mut list, format)?);
    }
    Ok(Records { records, merged_has_alpha: signed_count < 0 })
}

/// A layer as the file describes it.
#[derive(Default)]
struct Description {
    name: String,
    role: Role,
    area: Area,
    /// The id and the length of each.
    channels: Vec<(i16, u64)>,
    masks: Vec<MaskSettings>,
    blend_key: [u8; 4],
    opacity: u8,
    fill: Option<u8>,
    is_clipped: bool,
    is_hidden: bool,
    is_adjustment: bool,
    /// Whether it is a shape or a fill, whose stored pixels have been cut by its vector mask already.
    is_shape: bool,
    has_vector_mask: bool,
    /// There is no answer without a list of effects.
    has_effects: Option<bool>,
    /// Photoshop keeps this older list beside the other, whether or not any effect is on.
    has_old_effects: bool,
    has_blending_options: bool,
}

impl Description {
    fn read(list: &mut Section, format: Format) -> Result<Self, Fault> {
        let mut layer = Self { area: list.area()?, ..Self::default() };
        let channel_count = list.number(2)?;
        for _ in 0..channel_count.min(MOST_CHANNELS) {
            layer.channels.push((list.number(2)? as i16, list.number(format.length_bytes)?));
        }
        if &list.key()? != b"8BIM" {
            return Err(Fault::damaged("its list of layers makes no sense"));
        }

        layer.blend_key = list.key()?;
        layer.opacity = list.byte()?;
        layer.is_clipped = list.byte()? != 0;
        layer.is_hidden = list.byte()? & IS_HIDDEN != 0;
        list.skip(1)?;

        let mut rest = list.section(4)?;
        let has_second_mask = layer.channels.iter().any(|(id, _)| *id == SECOND_MASK);
        layer.masks = MaskSettings::read_all(rest.section(4)?, has_second_mask)?;
        layer.has_blending_options = narrows_blending(&rest.section(4)?.up_to(MOST_DESCRIPTION_BYTES)?);
        layer.name = source::text_in_any_code_page(&rest.short_text(4)?);
        while let Some(block) = next_block(&mut rest, format)? {
            layer.note(block)?;
        }
        Ok(layer)
    }

    fn note(&mut self, Block { key, mut data }: Block) -> io::Result<()> {
        match &key {
            b"luni" => {
                let unit_count = data.number(4)?.min(LONGEST_NAME);
                let bytes = data.up_to(2 * unit_count)?;
                self.name = encoding_rs::UTF_16BE.decode_without_bom_handling(&bytes).0.into_owned();
            }
            b"lsct" | b"lsdk" => self.note_role(data)?,
            b"iOpa" => self.fill = Some(data.byte()?),
            b"knko" => self.has_blending_options |= data.byte()? != 0,
            b"SoCo" | b"GdFl" | b"PtFl" | b"vscg" => self.is_shape = true,
            b"vmsk" | b"vsms" => self.has_vector_mask = data.number(8)? & VECTOR_MASK_IS_DISABLED == 0,
            b"lfx2" | b"lmfx" | b"lfxs" => self.has_effects = Some(is_any_on(&data.up_to(MOST_DESCRIPTION_BYTES)?)),
            b"lrFX" => self.has_old_effects = true,
            key => self.is_adjustment |= ADJUSTMENTS.contains(&key),
        }
        Ok(())
    }

    fn note_role(&mut self, mut data: Section) -> io::Result<()> {
        self.role = match data.number(4)? {
            1 | 2 => Role::Group,
            3 => Role::StartOfGroup,
            _ => Role::Layer,
        };
        if self.role == Role::Group && data.len() >= 8 {
            data.skip(4)?;
            self.blend_key = data.key()?;
        }
        Ok(())
    }

    /// Takes the layer's channels off the front of `pixels`.
    fn into_record(self, pixels: &mut Section, format: Format) -> Result<Record, Fault> {
        let subject = format!("has a layer, `{}`, of", self.name);
        for area in self.masks.iter().map(|mask| mask.area).chain([self.area]) {
            Fault::check_size(area, &subject, "cut off what lies outside the canvas")?;
        }

        let mut layer = Layer {
            address: self.name.clone(),
            look: self.look(),
            unhonoured: self.unhonoured(),
            colours: [None, None, None],
            alpha: None,
            masks: Vec::new(),
            layers: Vec::new(),
            painted: OnceLock::new(),
        };
        let has_pixels = self.role == Role::Layer && !self.is_adjustment;
        for &(id, byte_count) in &self.channels {
            let bytes = pixels.split_off(byte_count)?;
            if let FIRST_MASK | SECOND_MASK = id {
                let settings = self.masks.get(usize::from(id == SECOND_MASK)).filter(|mask| mask.is_enabled());
                if let Some(&settings) = settings {
                    layer.masks.push(Mask { channel: Channel::new(settings.area, bytes)?, settings });
                }
            } else if has_pixels && id == ALPHA {
                layer.alpha = Some(Channel::new(self.area, bytes)?);
            } else if has_pixels && (0..format.colour_count as i16).contains(&id) {
                layer.colours[id as usize] = Some(Channel::new(self.area, bytes)?);
            }
        }
        Ok(Record { layer, role: self.role })
    }

    fn look(&self) -> LayerLook {
        LayerLook {
            is_visible: !self.is_hidden,
            is_clipped: self.is_clipped,
            blend: self.blend().unwrap_or_default(),
            passes_through: self.role == Role::Group && &self.blend_key == b"pass",
            opacity: product(self.opacity, self.fill.unwrap_or(u8::MAX)),
        }
    }

    fn blend(&self) -> Option<Blend> {
        match &self.blend_key {
            b"norm" | b"pass" => Some(Blend::Normal),
            b"lddg" => Some(Blend::Add),
            b"scrn" => Some(Blend::Screen),
            b"mul " => Some(Blend::Multiply),
            _ => None,
        }
    }

    fn unhonoured(&self) -> Option<&'static str> {
        let is_vector_stored = self.is_shape || self.masks.iter().any(MaskSettings::is_from_a_vector);
        if self.is_adjustment {
            Some("is an adjustment layer")
        } else if self.has_effects.unwrap_or(self.has_old_effects) {
            Some("has a layer effect")
        } else if self.blend().is_none() {
            Some("has a blend other than normal, add, screen or multiply")
        } else if self.is_shape && self.area.is_empty() {
            Some("is a shape or a fill without stored pixels")
        } else if self.has_vector_mask && !is_vector_stored {
            Some("has a vector mask without stored pixels")
        } else if self.masks.iter().any(|mask| mask.is_enabled() && mask.is_feathered) {
            Some("has a feathered mask")
        } else if self.has_blending_options {
            Some("has a knockout or a \"blend if\"")
        } else {
            None
        }
    }
}

/// Whether any range of "blend if" is narrower than from black to white. Some programs write zeros for none.
fn narrows_blending(ranges: &[u8]) -> bool {
    ranges.as_chunks().0.iter().any(|range| !matches!(range, [0, 0, 255, 255] | [0, 0, 0, 0]))
}

/// Photoshop keeps the effects that are switched off too. A switch is its name, its type and one byte.
fn is_any_on(effects: &[u8]) -> bool {
    let has = |bytes: &[u8]| effects.windows(bytes.len()).any(|window| window == bytes);
    let is_each_off = has(b"enabbool\0") && !has(b"enabbool\x01");
    !has(b"masterFXSwitchbool\0") && !is_each_off
}
