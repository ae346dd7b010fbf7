//! Which pictures a layer is drawn from, and at what detail. That is the same for all of a layer's time, so that
//! each is decoded once.

use super::frames::{FEWEST_FRAMES_AHEAD, Timetable};
use crate::compose::wipe::WipedArea;
use crate::compose::{Canvas, PlayingReel};
use crate::media::PictureKey;
use crate::model::{
    Content, Extremes, Framing, Layer, LayerPicture, Millis, Parent, Particles, Pose, Rect, Shot, Size, xy,
};

/// A placed layer's scale is rounded up to one of so many steps in each doubling, so that layers of one picture at
/// nearly one size share its texture.
const SCALE_STEPS_AN_OCTAVE: f64 = 8.0;
/// The furthest particles are this share of the nearest ones' size.
const FURTHEST_PARTICLE: f64 = 1.0 / 3.0;

/// A parent, and how large it is ever shown.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub parent: Parent<'a>,
    /// How many pixels one of the parent's units ever takes.
    enlargement: Extremes,
    /// For the canvas, the part of the screen that cover layers fill. In a group they fill the group.
    pub covered_area: Option<Rect>,
}

/// A layer's picture.
pub(super) struct ShownPicture {
    pub key: PictureKey,
    /// The layer's size, in its own units.
    pub size: Size,
    /// How far it has come, if it moves.
    pub reel: Option<PlayingReel>,
}

impl<'a> Surroundings<'a> {
    pub fn of_canvas(shot: &'a Shot, area: Rect) -> Self {
        let enlargement = Extremes::exactly(shot.canvas.scale_to_cover(area.size()));
        Self { parent: shot.as_parent(), enlargement, covered_area: Some(area) }
    }

    /// The surroundings inside one of the parent's layers, if that is a group.
    pub fn inside(&self, layer: &'a Layer) -> Option<Self> {
        Some(Self {
            parent: layer.as_parent(&self.parent)?,
            enlargement: self.enlargement_of(layer),
            covered_area: None,
        })
    }

    /// The size of what cover layers fill.
    pub fn covered_size(&self) -> Size {
        self.covered_area.map_or(self.parent.size, Rect::size)
    }

    pub fn wiped_area(&self) -> WipedArea {
        WipedArea { size: self.parent.size, enlargement: self.enlargement }
    }

    /// How many pixels one unit of a placed layer ever takes, or of what a cover layer fills: across, and downwards.
    fn enlargements_of(&self, layer: &Layer) -> [Extremes; 2] {
        match &layer.framing {
            Framing::Cover(_) if self.covered_area.is_some() => [Extremes::exactly(1.0); 2],
            Framing::Cover(_) => [self.enlargement; 2],
            Framing::Placed(placement) => placement.scales().map(|Extremes { least, most }| {
                let steps = (most.log2() * SCALE_STEPS_AN_OCTAVE).ceil();
                let own = Extremes { least, most: (steps / SCALE_STEPS_AN_OCTAVE).exp2() };
                self.enlargement * placement.zoom(self.parent.camera) * own
            }),
        }
    }

    /// The same along either axis, for what may be turned inside the layer.
    fn enlargement_of(&self, layer: &Layer) -> Extremes {
        let [across, down] = self.enlargements_of(layer);
        across.join(down)
    }

    /// What shows at a time since the layer's start. There is none where the file cannot be read.
    pub fn picture(&self, canvas: &Canvas, layer: &Layer, picture: &LayerPicture, age: Millis) -> Option<ShownPicture> {
        let size = layer.size(canvas.pictures.frame_size(&picture.asset)?);
        let [smallest, largest] = self.shown_sizes(layer, size);
        // A picture that covers the screen keeps every pixel that it can.
        let covers_screen = self.covered_area.is_some() && layer.as_cover().is_some();
        let fitted = |key: PictureKey| if covers_screen { key } else { key.without_needless_levels(smallest, largest) };

        let Some(timetable) = Timetable::of(picture, canvas.pictures) else {
            let key = canvas.pictures.key(picture.asset.file.as_ref()?, smallest, largest)?;
            return Some(ShownPicture { key: fitted(key).repeating(picture.tile), size, reel: None });
        };
        let frame_key = |index| canvas.pictures.frame_key(&picture.asset, index, smallest, largest).map(fitted);
        let reel = timetable.reel_at(age, frame_key)?;
        Some(ShownPicture { key: reel.due.clone(), size, reel: Some(reel) })
    }

    /// The smallest and the largest that a layer's whole picture, which has this size, is ever shown in pixels.
    fn shown_sizes(&self, layer: &Layer, size: Size) -> [Size; 2] {
        let (unscaled, by_pose) = match &layer.framing {
            Framing::Placed(_) => (size, Extremes::exactly(1.0)),
            Framing::Cover(cover) => {
                let just_covering = Pose::default().shown_size(size, self.covered_size());
                (just_covering, cover.scale.extremes().map(|scale| scale.max(1.0)))
            }
        };
        let [across, down] = self.enlargements_of(layer).map(|enlargement| enlargement * by_pose);
        [unscaled * xy(across.least, down.least), unscaled * xy(across.most, down.most)]
    }

    /// The picture that each particle shows, at its file's size. There is none for a preset's own specks.
    pub fn particle_picture(&self, canvas: &Canvas, layer: &Layer, particles: &Particles) -> Option<ShownPicture> {
        let asset = particles.picture.as_ref()?;
        let size = canvas.pictures.size(asset.file.as_ref()?)?;
        let enlargement = self.enlargement_of(layer) * Extremes { least: FURTHEST_PARTICLE, most: 1.0 };
        let key = canvas.picture_key(asset, particles.largest_size(Some(size)), enlargement)?;
        Some(ShownPicture { key, size, reel: None })
    }

    /// The mask of a layer that has this size.
    pub fn mask(&self, canvas: &Canvas, layer: &Layer, size: Size) -> Option<PictureKey> {
        canvas.picture_key(layer.mask()?, size, self.enlargement_of(layer))
    }

    /// Every picture that the layer itself is drawn from at `age`, not counting those of the layers inside it.
    pub fn pictures_of(&self, canvas: &Canvas, layer: &Layer, age: Millis) -> Vec<PictureKey> {
        let mut keys = Vec::new();
        let mut size = layer.size(self.parent.size);
        if let Content::Picture(picture) = &layer.content {
            let Some(shown) = self.picture(canvas, layer, picture, age) else { return keys };
            size = shown.size;
            keys.push(shown.key);
            keys.extend(shown.reel.into_iter().flat_map(|reel| reel.next).take(FEWEST_FRAMES_AHEAD));
        } else if let Content::Particles(particles) = &layer.content {
            keys.extend(self.particle_picture(canvas, layer, particles).map(|picture| picture.key));
        }

        keys.extend(self.mask(canvas, layer, size));
        let wipes = [&layer.fade_in.wipe, &layer.fade_out.wipe].into_iter().flatten();
        keys.extend(wipes.filter_map(|wipe| self.wiped_area().mask(canvas, wipe)));
        keys
    }
}
