//! The layers and cameras of a cutscene, and the numbers of theirs that can be set by hand.

use super::{AnimatedNumber, Camera, Content, Easing, Framing, Layer, Millis, Shot, Track};
use crate::source::Sorting;

/// A layer or a camera of a cutscene.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Subject {
    /// The index of a layer among the outermost, then among those of that group, and so on.
    pub path: Vec<usize>,
    /// Whether it is the camera of the group at `path`. The cutscene's own has an empty path.
    pub is_camera: bool,
}

/// A number that says where a layer is, or where a camera looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Property {
    X,
    Y,
    CenterX,
    CenterY,
    AnchorX,
    AnchorY,
    Scale,
    Zoom,
    Rotation,
}

impl Property {
    /// Its key in a file.
    pub fn name(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::Y => "y",
            Self::CenterX => "centerX",
            Self::CenterY => "centerY",
            Self::AnchorX => "anchorX",
            Self::AnchorY => "anchorY",
            Self::Scale => "scale",
            Self::Zoom => "zoom",
            Self::Rotation => "rotation",
        }
    }

    /// A value with no more decimal places than a pixel can show.
    pub fn rounded(self, value: f64) -> f64 {
        let steps_a_unit = if matches!(self, Self::X | Self::Y | Self::Rotation) { 10.0 } else { 1e4 };
        // Adding 0 turns -0 into 0.
        (value * steps_a_unit).round() / steps_a_unit + 0.0
    }
}

impl Subject {
    pub fn layer(path: &[usize]) -> Self {
        Self { path: path.into(), is_camera: false }
    }

    pub fn camera(path: &[usize]) -> Self {
        Self { path: path.into(), is_camera: true }
    }

    /// The path of the group that it lies in, which is empty for the canvas.
    pub fn parent_path(&self) -> &[usize] {
        if self.is_camera { &self.path } else { &self.path[..self.path.len().saturating_sub(1)] }
    }
}

/// A cutscene's layers and camera, apart from the cutscene, so that they can be changed.
#[derive(Clone)]
pub(crate) struct Arrangement {
    pub layers: Vec<Layer>,
    pub camera: Camera,
}

impl Arrangement {
    pub fn of(shot: &Shot) -> Self {
        Self { layers: shot.layers.clone(), camera: shot.camera.clone() }
    }

    pub fn layer_mut(&mut self, path: &[usize]) -> Option<&mut Layer> {
        let (first, rest) = path.split_first()?;
        rest.iter().try_fold(self.layers.get_mut(*first)?, |layer, index| layer.layers_mut().get_mut(*index))
    }

    pub fn number_mut(&mut self, subject: &Subject, property: Property) -> Option<&mut AnimatedNumber> {
        if subject.path.is_empty() {
            return self.camera.number_mut(property);
        }
        let layer = self.layer_mut(&subject.path)?;
        match &mut layer.content {
            Content::Group(group) if subject.is_camera => group.camera.number_mut(property),
            _ => layer.framing.number_mut(property),
        }
    }
}

impl Shot {
    /// The layers along a path, the outermost first.
    pub fn layers_along(&self, path: &[usize]) -> Vec<&Layer> {
        let mut siblings = &self.layers[..];
        let step = |index: &usize| {
            let layer = siblings.get(*index)?;
            siblings = layer.layers();
            Some(layer)
        };
        path.iter().map_while(step).collect()
    }

    pub fn layer_at(&self, path: &[usize]) -> Option<&Layer> {
        self.layers_along(path).get(path.len().checked_sub(1)?).copied()
    }

    /// The layers of the group at a path, or with an empty path the outermost.
    pub fn layers_in(&self, path: &[usize]) -> &[Layer] {
        self.layer_at(path).map_or(&self.layers, Layer::layers)
    }

    /// The camera of the group at a path, or else the cutscene's.
    pub fn camera_at(&self, path: &[usize]) -> &Camera {
        match self.layer_at(path).map(|layer| &layer.content) {
            Some(Content::Group(group)) => &group.camera,
            _ => &self.camera,
        }
    }

    /// The moment of the cutscene from which the keys at a path count.
    pub fn start_of(&self, path: &[usize]) -> Millis {
        self.layers_along(path).iter().fold(Millis::ZERO, |start, layer| start + layer.start)
    }

    pub fn properties_of(&self, subject: &Subject) -> Vec<(Property, &AnimatedNumber)> {
        if subject.is_camera {
            return self.camera_at(&subject.path).properties();
        }
        self.layer_at(&subject.path).map(|layer| layer.framing.properties()).unwrap_or_default()
    }

    /// The times of a subject's keys, in order and each once. They count from its start.
    pub fn key_times_of(&self, subject: &Subject) -> Vec<Millis> {
        let mut times: Vec<_> = self.keys_of(subject).iter().map(|key| key.at).collect();
        times.order_by_number(|time| time.0);
        times.dedup();
        times
    }

    /// The time after which a subject's keys start over, if they do.
    pub fn key_period_of(&self, subject: &Subject) -> Option<Millis> {
        self.keys_of(subject).iter().find_map(|key| key.period)
    }

    pub fn easing_of_key(&self, subject: &Subject, at: Millis) -> Option<Easing> {
        self.keys_of(subject).iter().find(|key| key.at == at).map(|key| key.easing)
    }

    /// The keys of each of a subject's values.
    fn keys_of(&self, subject: &Subject) -> Vec<KeyTiming> {
        let layer = self.layer_at(&subject.path).filter(|_| !subject.is_camera);
        let numbers = layer.map_or_else(|| self.camera_at(&subject.path).numbers().into(), Layer::keyed_numbers);
        let of_numbers = numbers.iter().flat_map(|number| timings(number.track()));
        of_numbers.chain(layer.iter().flat_map(|layer| timings(&layer.tint))).collect()
    }
}

/// A key, whatever the kind of its value.
struct KeyTiming {
    at: Millis,
    easing: Easing,
    period: Option<Millis>,
}

fn timings<T>(track: &Track<T>) -> impl Iterator<Item = KeyTiming> {
    track.keys.iter().map(|key| KeyTiming { at: key.at, easing: key.easing, period: track.period })
}

impl Layer {
    /// The layers inside it. Only a group has any.
    pub fn layers(&self) -> &[Self] {
        if let Content::Group(group) = &self.content { &group.layers } else { &[] }
    }

    pub fn layers_mut(&mut self) -> &mut [Self] {
        if let Content::Group(group) = &mut self.content { &mut group.layers } else { &mut [] }
    }

    fn keyed_numbers(&self) -> Vec<&AnimatedNumber> {
        let mut numbers = vec![&self.opacity, &self.saturation];
        // `from` and `to` make keys of their own, which nobody wrote.
        if self.as_cover().is_none_or(|(_, cover)| cover.has_keys) {
            numbers.extend(self.framing.numbers());
        }
        numbers
    }
}

impl Framing {
    fn properties(&self) -> Vec<(Property, &AnimatedNumber)> {
        use Property::{AnchorX, AnchorY, CenterX, CenterY, Rotation, Scale, X, Y};
        match self {
            Self::Cover(cover) => vec![(CenterX, &cover.center_x), (CenterY, &cover.center_y), (Scale, &cover.scale)],
            Self::Placed(placed) => vec![
                (X, &placed.x),
                (Y, &placed.y),
                (Scale, &placed.scale),
                (Rotation, &placed.rotation),
                (AnchorX, &placed.anchor_x),
                (AnchorY, &placed.anchor_y),
            ],
        }
    }

    fn number_mut(&mut self, property: Property) -> Option<&mut AnimatedNumber> {
        Some(match (self, property) {
            (Self::Cover(cover), Property::CenterX) => &mut cover.center_x,
            (Self::Cover(cover), Property::CenterY) => &mut cover.center_y,
            (Self::Cover(cover), Property::Scale) => &mut cover.scale,
            (Self::Placed(placed), Property::X) => &mut placed.x,
            (Self::Placed(placed), Property::Y) => &mut placed.y,
            (Self::Placed(placed), Property::Scale) => &mut placed.scale,
            (Self::Placed(placed), Property::Rotation) => &mut placed.rotation,
            (Self::Placed(placed), Property::AnchorX) => &mut placed.anchor_x,
            (Self::Placed(placed), Property::AnchorY) => &mut placed.anchor_y,
            _ => return None,
        })
    }
}

impl Camera {
    fn properties(&self) -> Vec<(Property, &AnimatedNumber)> {
        [Property::X, Property::Y, Property::Zoom, Property::Rotation].into_iter().zip(self.numbers()).collect()
    }

    fn number_mut(&mut self, property: Property) -> Option<&mut AnimatedNumber> {
        Some(match property {
            Property::X => &mut self.x,
            Property::Y => &mut self.y,
            Property::Zoom => &mut self.zoom,
            Property::Rotation => &mut self.rotation,
            _ => return None,
        })
    }
}
