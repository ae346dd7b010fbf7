//! A cutscene's layers, and the groups among them.

use super::frames::read_frames;
use super::framing::{read_camera, read_cover, read_placement};
use super::text::read_text;
use super::times::LikelyTimes;
use crate::format::keys::Keys;
use crate::format::lowering::Lowering;
use crate::format::values::{read_cadence, within};
use crate::format::{ranges, units};
use crate::model::{
    Axes, Blend, Colour, Content, Direction, Extremes, Fade, Framing, Group, Layer, LayerPicture, Millis, Particles,
    Preset, Size, Wipe, WipeShape, sized, xy,
};
use crate::source::{AssetKind, Code, Fields, Problem, limits};

pub(in crate::format) const BLENDS: [(&str, Blend); 4] =
    [("normal", Blend::Normal), ("add", Blend::Add), ("screen", Blend::Screen), ("multiply", Blend::Multiply)];
pub(in crate::format) const TILINGS: [(&str, Axes); 3] = [("x", Axes::X), ("y", Axes::Y), ("both", Axes::BOTH)];
/// The keys that say what a layer shows. The first that it has counts.
const CONTENT_KEYS: [&str; 5] = ["path", "layers", "text", "color", "particles"];

/// An opacity may be keyed or swayed a little past 1, so as to rest there. One past this is a percentage, or of 255.
const MOST_LIKELY_OPACITY: f64 = 5.0;
/// The canvas of a cutscene that names none. The presets of particles are made for its height.
const USUAL_CANVAS: Size = xy(1920.0, 1080.0);

/// Reads the layers of one cutscene.
pub(super) struct LayerReader<'a, 'l> {
    lowering: &'a mut Lowering<'l>,
    times: LikelyTimes,
    pub canvas: Size,
    /// What `Shot::blends` is to be.
    pub blends: Vec<Blend>,
    /// How many particles the layers so far have.
    particle_count: usize,
}

/// What a layer needs to know of its parent while it is read.
#[derive(Clone, Copy)]
struct Enclosure {
    size: Size,
    /// The length of the group that the layer is in, if it is in one.
    group_length: Option<Millis>,
    /// How many groups the layer is in.
    depth: usize,
}

impl<'a, 'l> LayerReader<'a, 'l> {
    pub fn new(cutscene: &Fields, times: LikelyTimes, lowering: &'a mut Lowering<'l>) -> Self {
        let written = cutscene.object_if_meant("canvas", r#"{ "width": 1920, "height": 1080 }"#);
        let canvas = written.map_or(USUAL_CANVAS, |canvas| {
            let side = |key| within(canvas.require(key), key, ranges::CANVAS_SIDE);
            xy(side("width").unwrap_or(USUAL_CANVAS.x), side("height").unwrap_or(USUAL_CANVAS.y))
        });
        Self { lowering, times, canvas, blends: Vec::new(), particle_count: 0 }
    }

    pub fn image_segments(&mut self, cutscene: &Fields) -> Vec<Layer> {
        self.layers(cutscene, "imageSegments", Enclosure { size: self.canvas, group_length: None, depth: 0 })
    }

    fn layers(&mut self, owner: &Fields, key: &'static str, parent: Enclosure) -> Vec<Layer> {
        let mut layers = Vec::new();
        for mut fields in owner.objects(key) {
            fields.read_allow();
            layers.extend(self.layer(&fields, parent));
        }
        layers
    }

    /// A layer with nothing to show is left out, but only after all of its keys have been checked.
    fn layer(&mut self, fields: &Fields, parent: Enclosure) -> Option<Layer> {
        let start = fields.or_default("startMs");
        let end = read_end(fields, start, parent.group_length);
        self.times.check_layer(fields, start, end);
        let fade_in = self.fade(fields, "fadeInMs", "enter");
        let fade_out = self.fade(fields, "fadeOutMs", "leave");

        let side = |key| within(fields, key, ranges::LAYER_SIDE).unwrap_or_default();
        let stated_size = xy(side("width"), side("height"));

        let keys = Keys::read(fields);
        let content_key = content_key(fields);
        let is_placed = fields.raw("place").is_some() || content_key != "path";
        let framing = if is_placed {
            Framing::Placed(Box::new(read_placement(fields, &keys, parent.size, self.lowering)))
        } else {
            Framing::Cover(Box::new(read_cover(fields, &keys, end - start)))
        };

        let opacity = keys.number(fields, "opacity", ranges::OPACITY, 1.0);
        let most_opacity = opacity.extremes().most;
        if most_opacity > MOST_LIKELY_OPACITY {
            let problem =
                Problem::warning(Code::BadValue, "an opacity above 1 acts as 1").at(fields.place_of("opacity"));
            fields.add(problem.cure(units::cure_for_opacity(most_opacity)));
        }
        let saturation = keys.number(fields, "saturation", ranges::SATURATION, 1.0);
        let tint = keys.colour("tint", fields.get("tint").unwrap_or(Colour::WHITE));
        let blend = fields.named("blend", &BLENDS).unwrap_or_default();

        let has_wipe = fade_in.wipe.is_some() || fade_out.wipe.is_some();
        let is_grey = saturation.extremes() != Extremes::exactly(1.0);
        let is_plain_cover = !is_placed && !has_wipe && !is_grey && blend == Blend::Normal;
        if !is_plain_cover && !self.blends.contains(&blend) {
            self.blends.push(blend);
        }

        let content = match content_key {
            "layers" => {
                let size = sized(stated_size, parent.size);
                let inside = Enclosure { size, group_length: Some(end - start), depth: parent.depth + 1 };
                Content::Group(self.group(fields, inside)?)
            }
            "text" => Content::Text(Box::new(read_text(fields, self.canvas, self.lowering)?)),
            "color" => Content::Colour(fields.get("color")?),
            "particles" => Content::Particles(self.particles(&fields.object("particles")?)?),
            _ => Content::Picture(self.picture(fields, is_placed)?),
        };
        Some(Layer {
            content,
            framing,
            stated_size,
            start,
            end,
            fade_in,
            fade_out,
            opacity,
            saturation,
            tint,
            blend,
            place: fields.place(),
            content_place: fields.place_of(content_key),
        })
    }

    fn fade(&mut self, layer: &Fields, length_key: &'static str, wipe_key: &'static str) -> Fade {
        let length = layer.or_default(length_key);
        if layer.raw(wipe_key).is_some() && length == Millis::ZERO {
            layer.ignore_with_cure(&[wipe_key], &format!("it shapes a fade; add \"{length_key}\": 500"));
            return Fade::NONE;
        }
        Fade { length, wipe: layer.object(wipe_key).and_then(|wipe| self.wipe(&wipe)) }
    }

    fn wipe(&mut self, fields: &Fields) -> Option<Wipe> {
        let softness = within(fields, "softness", ranges::SOFTNESS).unwrap_or(Wipe::USUAL_SOFTNESS);
        let shape = match self.lowering.asset_at(AssetKind::Picture, fields, "mask") {
            Some(mask) => {
                fields.ignore_with_cure(&["wipe"], "the `mask` gives the shape; remove one of the two");
                WipeShape::Mask(mask)
            }
            None => WipeShape::Travelling(fields.require("wipe").named("wipe", &Direction::NAMES)?),
        };
        Some(Wipe { shape, softness })
    }

    fn picture(&mut self, layer: &Fields, is_placed: bool) -> Option<LayerPicture> {
        let is_smooth = layer.get("smooth").unwrap_or(true);
        let tile = if is_placed { layer.named("tile", &TILINGS) } else { None };
        if layer.name("path").is_none() {
            let cure = "add \"path\": ..., or else `color`, `layers`, `text` or `particles`";
            layer.add(Problem::error(Code::MissingKey, "`path` is missing").at(layer.place_of("path")).cure(cure));
        }

        let cadence = read_cadence(layer);
        let asset = read_frames(layer, self.lowering)?;
        Some(LayerPicture { asset, cadence, is_smooth, tile: tile.unwrap_or(Axes::NEITHER) })
    }

    fn group(&mut self, fields: &Fields, inside: Enclosure) -> Option<Group> {
        let camera = Box::new(read_camera(fields, inside.size));
        if inside.depth > limits::GROUP_DEPTH {
            let message = format!("this group is inside too many others; the limit is {} deep", limits::GROUP_DEPTH);
            fields.add(Problem::error(Code::Limit, message).at(fields.place()).cure("move its layers out of it"));
            return None;
        }
        Some(Group { layers: self.layers(fields, "layers", inside), camera })
    }

    fn particles(&mut self, fields: &Fields) -> Option<Particles> {
        let preset = fields.require("preset").named("preset", &Preset::NAMES);
        let picture = self.lowering.asset_at(AssetKind::Picture, fields, "path");
        let stated_count = within(fields, "count", 0.0..=f64::INFINITY);
        let speed = within(fields, "speed", ranges::PARTICLE_FACTOR).unwrap_or(1.0);
        let size = within(fields, "size", ranges::PARTICLE_FACTOR).unwrap_or(1.0);
        units::check_shares(fields, &["speed", "size"], units::PERCENT_OF_FACTOR);
        let angle = within(fields, "angle", ranges::DEGREES).unwrap_or(0.0);

        let preset = preset?;
        let count = stated_count.map_or(preset.count, |count| count.ceil() as usize);
        let serial = self.particle_count as u64;
        if count > limits::PARTICLES_IN_A_LAYER || self.particle_count + count > limits::PARTICLES_IN_A_CUTSCENE {
            fields.add(too_many_particles().at(fields.place_of("count")));
            return None;
        }
        self.particle_count += count;

        let unit = self.canvas.y / USUAL_CANVAS.y;
        Some(Particles { preset, picture, count, speed, size, angle, unit, serial })
    }
}

fn too_many_particles() -> Problem {
    let message = format!(
        "`count` is too high: the limit is {} particles in a layer, and {} in a cutscene",
        limits::PARTICLES_IN_A_LAYER,
        limits::PARTICLES_IN_A_CUTSCENE
    );
    Problem::error(Code::Limit, message).cure("use fewer, or larger ones")
}

/// The key that says what a layer shows, or that should have.
fn content_key(layer: &Fields) -> &'static str {
    let mut written = CONTENT_KEYS.into_iter().filter(|key| layer.has(key) && layer.raw(key).is_some());
    let first = written.next().unwrap_or("path");
    for other in written {
        if [first, other] == ["text", "color"] {
            layer.ignore_with_cure(&[other], "a text's colour is `textColor`");
            continue;
        }
        layer.ignore_with_cure(&[other], &format!("a layer shows one thing, and this has `{first}`; make two layers"));
    }
    first
}

fn read_end(layer: &Fields, start: Millis, group_length: Option<Millis>) -> Millis {
    if let Some(length) = group_length.filter(|_| layer.raw("endMs").is_none()) {
        if length <= start && start > Millis::ZERO {
            let fault = format!("is not before its group's end ({})", length.0);
            layer.refuse("startMs", &fault, "inside a group, times count from the group's start");
        }
        return length;
    }

    let Some(end) = layer.require("endMs").get::<Millis>("endMs") else { return start };
    if end <= start {
        let fault = format!("is not after `startMs` ({})", start.0);
        let cure = "it is the moment at which the layer ends, not the layer's length";
        layer.refuse("endMs", &fault, &units::cure_for_early_end(end, start, cure));
    }
    end
}
