//! Which pictures a layer is drawn from, and at what detail. That is the same for all of a layer's time, so that
//! each is decoded once.

use super::frames::{FEWEST_FRAMES_AHEAD, Timetable};
use crate::compose::wipe::WipedArea;
use crate::compose::{Canvas, PlayingReel};
use crate::media::PictureKey;
use crate::model::{
    Content, Extremes, Framing, Layer, LayerPicture, Millis, Parent, Particles, Pose, Rect, Shot, Size,
};

/// A placed layer's scale is rounded up to one of so many steps in each doubling, so that layers of one picture at
/// nearly one size share its texture.
const SCALE_STEPS_AN_OCTAVE: f64 = 4.0;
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

    /// How many pixels one unit of a placed layer ever takes, or of what a cover layer fills.
    fn enlargement_of(&self, layer: &Layer) -> Extremes {
        match &layer.framing {
            Framing::Cover(_) if self.covered_area.is_some() => Extremes::exactly(1.0),
            Framing::Cover(_) => self.enlargement,
            Framing::Placed(placement) => {
                let Extremes { least, most } = placement.enlargement(self.parent.camera);
                let steps = (most.log2() * SCALE_STEPS_AN_OCTAVE).ceil();
                self.enlargement * Extremes { least, most: (steps / SCALE_STEPS_AN_OCTAVE).exp2() }
            }
        }
    }

    /// What shows at a time since the layer's start. There is none where the file cannot be read.
    pub fn picture(&self, canvas: &Canvas, layer: &Layer, picture: &LayerPicture, age: Millis) -> Option<ShownPicture> {
        let size = layer.size(canvas.pictures.frame_size(&picture.asset)?);
        let (shown, enlargement) = match &layer.framing {
            Framing::Placed(_) => (size, self.enlargement_of(layer)),
            Framing::Cover(cover) => {
                let just_covering = Pose::default().shown_size(size, self.covered_size());
                let by_pose = cover.scale.extremes().map(|scale| scale.max(1.0));
                (just_covering, self.enlargement_of(layer) * by_pose)
            }
        };

        let Some(timetable) = Timetable::of(picture, canvas.pictures) else {
            return Some(ShownPicture {
                key: canvas.picture_key(&picture.asset, shown, enlargement)?,
                size,
                reel: None,
            });
        };
        let Extremes { least, most } = enlargement;
        let reel = timetable
            .reel_at(age, |index| canvas.pictures.frame_key(&picture.asset, index, shown * least, shown * most))?;
        Some(ShownPicture { key: reel.due.clone(), size, reel: Some(reel) })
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
        let as_large_as_parent = layer.size(self.parent.size);
        let (content, size) = match &layer.content {
            Content::Picture(picture) => match self.picture(canvas, layer, picture, age) {
                Some(ShownPicture { key, size, reel }) => {
                    let next_frames = reel.into_iter().flat_map(|reel| reel.next).take(FEWEST_FRAMES_AHEAD);
                    ([key].into_iter().chain(next_frames).collect(), size)
                }
                None => return Vec::new(),
            },
            Content::Particles(particles) => (
                Vec::from_iter(self.particle_picture(canvas, layer, particles).map(|picture| picture.key)),
                as_large_as_parent,
            ),
            Content::Colour(_) | Content::Group(_) | Content::Text(_) => (Vec::new(), as_large_as_parent),
        };

        let wipes = [&layer.fade_in.wipe, &layer.fade_out.wipe].into_iter().flatten();
        let wipe_masks = wipes.filter_map(|wipe| self.wiped_area().mask(canvas, wipe));
        content.into_iter().chain(self.mask(canvas, layer, size)).chain(wipe_masks).collect()
    }
}
