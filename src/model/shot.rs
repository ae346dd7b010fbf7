//! A layered cutscene: layers, fades and lines, as a function of time.

use super::{
    Blend, Camera, Content, EffectSettings, Layer, LayerText, Line, Millis, Parent, Rect, Size, Sound, Transform, xy,
};
use crate::source::Place;
use std::sync::Arc;

/// A layered cutscene. Its times count from its start.
#[derive(Clone)]
pub(crate) struct Shot {
    /// Whether the person who is watching may skip it. A game or a Lua script always may.
    pub skippable: bool,
    /// How long the layers play: the later of `durationMs` and every layer's end.
    pub layers_end: Millis,
    /// The passage from the world to the layers.
    pub opening: Fades,
    /// The passage from the layers back to the world.
    pub closing: Fades,
    /// The Lua function to call when the opening fades are over, or an empty text.
    pub on_fade_in: String,
    /// The size of the plane that layers are placed on, in its own units.
    pub canvas: Size,
    pub camera: Camera,
    /// The shape, as width over height, that black bars leave of the picture.
    pub letterbox: Option<f64>,
    pub layers: Vec<Layer>,
    /// The blends of those layers, at any depth, that are more than a picture over the whole screen. Each is here once.
    pub blends: Vec<Blend>,
    /// The lines, which are said one after another once the opening fades are over.
    pub lines: Vec<TimedLine>,
    /// The sounds, in order of time.
    pub audio: Vec<TimedSound>,
    /// The effects, callbacks and signals, in order of time.
    pub events: Vec<TimedEvent>,
}

/// A line, and the time before which it does not begin.
#[derive(Clone)]
pub(crate) struct TimedLine {
    pub start: Millis,
    pub line: Line,
}

/// Something that a cutscene does at a time.
#[derive(Clone)]
pub(crate) struct TimedEvent {
    pub at: Millis,
    pub action: TimedAction,
    /// Where the time is written.
    pub place: Place,
}

#[derive(Clone)]
pub(crate) enum TimedAction {
    Effect(EffectSettings),
    /// Calls the Lua function of this name, and tells the game in a `call` event.
    Call(String),
    /// Tells the game something, in a `signal` event.
    Signal {
        name: String,
        params: serde_json::Value,
    },
}

impl Shot {
    /// The canvas, as the parent of the outermost layers.
    pub fn as_parent(&self) -> Parent<'_> {
        Parent { layers: &self.layers, camera: &self.camera, size: self.canvas, length: self.layers_end }
    }

    /// The text layers, those inside groups too, each with its layer.
    pub fn layer_texts(&self) -> Vec<(&LayerText, &Layer)> {
        texts_in(&self.layers)
    }

    /// From the canvas's units to a screen, which the canvas just covers.
    pub fn canvas_onto(&self, screen: Rect) -> Transform {
        let scale = self.canvas.scale_to_cover(screen.size());
        let corner = screen.center() - self.canvas * scale / 2.0;
        Transform::scaling(xy(scale, scale)).then(Transform::moving(corner))
    }

    /// The part of a screen that the letterbox leaves.
    pub fn between_bars(&self, screen: Rect) -> Rect {
        self.letterbox.map_or(screen, |ratio| screen.fitting(xy(ratio, 1.0)).snapped())
    }
}

fn texts_in(layers: &[Layer]) -> Vec<(&LayerText, &Layer)> {
    let mut texts = Vec::new();
    for layer in layers {
        match &layer.content {
            Content::Text(text) => texts.push((&**text, layer)),
            Content::Group(group) => texts.extend(texts_in(&group.layers)),
            _ => {}
        }
    }
    texts
}

/// A sound, and the time at which it starts.
#[derive(Clone)]
pub(crate) struct TimedSound {
    pub start: Millis,
    pub sound: Arc<Sound>,
    /// Where the sound is written.
    pub place: Place,
}

/// A passage through black.
#[derive(Clone, Copy)]
pub(crate) struct Fades {
    /// How long the old picture takes to go black.
    pub darken: Millis,
    /// How long the new picture then takes to come out of black.
    pub brighten: Millis,
}

impl Fades {
    pub fn length(self) -> Millis {
        self.darken + self.brighten
    }
}
