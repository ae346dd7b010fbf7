//! A layer's masks.

use super::channel::Channel;
use super::section::Section;
use crate::media::area::Area;
use crate::media::raster::product;
use std::io;

const IS_DISABLED: u8 = 0x02;
const IS_FROM_A_VECTOR: u8 = 0x08;
const HAS_SETTINGS: u8 = 0x10;
/// Its flags, the value around it, and its area.
const SECOND_MASK_BYTES: u64 = 18;

/// A grey picture that cuts a layer.
pub(super) struct Mask {
    pub channel: Channel,
    pub settings: MaskSettings,
}

/// All that a layer's record tells of a mask.
#[derive(Clone, Copy, Hash)]
pub(super) struct MaskSettings {
    pub area: Area,
    /// The value all round the area.
    pub outside: u8,
    /// At 255 black hides all, and at 0 nothing.
    pub density: u8,
    pub is_feathered: bool,
    flags: u8,
}

impl MaskSettings {
    /// A layer has a second mask, the painted one, only if the first holds the pixels of a vector mask.
    pub fn read_all(mut data: Section, has_second: bool) -> io::Result<Vec<Self>> {
        if data.is_empty() {
            return Ok(Vec::new());
        }

        let plain = Self { area: Area::EMPTY, outside: 0, density: u8::MAX, is_feathered: false, flags: 0 };
        let mut masks = vec![Self { area: data.area()?, outside: data.byte()?, flags: data.byte()?, ..plain }];
        if has_second && data.len() >= SECOND_MASK_BYTES {
            masks.push(Self { flags: data.byte()?, outside: data.byte()?, area: data.area()?, ..plain });
        }

        if masks[0].flags & HAS_SETTINGS != 0 {
            // Two bits for the painted mask and two for the vector one tell which settings follow.
            let present = data.byte()?;
            for (is_from_a_vector, bits) in [(false, present), (true, present >> 2)] {
                let density = if bits & 1 == 0 { u8::MAX } else { data.byte()? };
                let is_feathered = bits & 2 != 0 && data.number(8)? != 0;
                if let Some(mask) = masks.iter_mut().find(|mask| mask.is_from_a_vector() == is_from_a_vector) {
                    *mask = Self { density, is_feathered, ..*mask };
                }
            }
        }
        Ok(masks)
    }

    pub fn is_enabled(&self) -> bool {
        self.flags & IS_DISABLED == 0
    }

    pub fn is_from_a_vector(&self) -> bool {
        self.flags & IS_FROM_A_VECTOR != 0
    }

    /// How much shows where the mask has this value.
    pub fn share_at(&self, value: u8) -> u8 {
        !product(!value, self.density)
    }

    /// The part of an area in which the mask may let something through.
    pub fn leaves_of(&self, area: Area) -> Area {
        if self.share_at(self.outside) == 0 { area.overlap(self.area) } else { area }
    }
}
