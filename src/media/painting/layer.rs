//! A layer or a group of a painting.

use super::channel::Channel;
use super::mask::Mask;
use crate::media::area::Area;
use crate::model::Blend;
use std::sync::OnceLock;

pub(super) struct Layer {
    /// What follows the `#` of a path to it, which no other layer of the painting shares.
    pub address: String,
    pub look: LayerLook,
    /// What of it cannot be drawn, as that follows its name in a message: "has a layer effect".
    pub unhonoured: Option<&'static str>,
    /// A group has none.
    pub colours: [Option<Channel>; 3],
    /// A layer without one is opaque.
    pub alpha: Option<Channel>,
    /// Those that are enabled.
    pub masks: Vec<Mask>,
    /// A group's layers, from the bottom up.
    pub layers: Vec<Layer>,
    /// The part of the canvas in which it has paint of its own, once that has been found.
    pub painted: OnceLock<Area>,
}

/// How a layer is laid over those below it.
#[derive(Clone, Copy, Hash)]
pub(super) struct LayerLook {
    pub is_visible: bool,
    /// Whether it shows only on the nearest layer below it that is not clipped, its base.
    pub is_clipped: bool,
    pub blend: Blend,
    /// Whether it is a group whose layers blend with what is below the group too.
    pub passes_through: bool,
    /// Its opacity times its fill.
    pub opacity: u8,
}

impl Layer {
    pub fn channels(&self) -> impl Iterator<Item = &Channel> {
        self.colours.iter().flatten().chain(&self.alpha).chain(self.masks.iter().map(|mask| &mask.channel))
    }

    /// The area of the pixels that it stores, clear ones too.
    pub fn stored_area(&self) -> Area {
        self.colours[0].as_ref().map_or(Area::EMPTY, |channel| channel.area)
    }

    /// Whether its opacity or a mask takes anything from it.
    pub fn is_faded(&self) -> bool {
        self.look.opacity < u8::MAX || !self.masks.is_empty()
    }

    /// Adds to `found` this layer, and all that shows inside it.
    pub fn gather_shown<'a>(&'a self, found: &mut Vec<&'a Self>) {
        found.push(self);
        for unit in Unit::shown_among(&self.layers) {
            unit.gather_shown(found);
        }
    }
}

/// A layer together with those that are clipped to it.
#[derive(Clone, Copy)]
pub(super) struct Unit<'a> {
    pub base: &'a Layer,
    /// Hidden ones too.
    clipped: &'a [Layer],
}

impl<'a> Unit<'a> {
    pub fn alone(base: &'a Layer) -> Self {
        Self { base, clipped: &[] }
    }

    /// The units of a painting's or a group's layers, from the bottom up.
    pub fn among(layers: &'a [Layer]) -> impl Iterator<Item = Self> {
        layers.chunk_by(|_, above| above.look.is_clipped).map(|unit| Self { base: &unit[0], clipped: &unit[1..] })
    }

    pub fn shown_among(layers: &'a [Layer]) -> impl Iterator<Item = Self> {
        Self::among(layers).filter(|unit| unit.base.look.is_visible)
    }

    pub fn all_clipped(self) -> &'a [Layer] {
        self.clipped
    }

    pub fn shown_clipped(self) -> impl Iterator<Item = &'a Layer> {
        self.clipped.iter().filter(|layer| layer.look.is_visible)
    }

    /// A group that something is clipped to is drawn by itself first, whatever its blend.
    pub fn passes_through(self) -> bool {
        self.base.look.passes_through && self.shown_clipped().next().is_none()
    }

    /// Adds to `found` the base, and all that shows inside it and on it.
    pub fn gather_shown(self, found: &mut Vec<&'a Layer>) {
        self.base.gather_shown(found);
        for layer in self.shown_clipped() {
            layer.gather_shown(found);
        }
    }
}
