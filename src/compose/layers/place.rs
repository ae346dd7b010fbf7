//! Where a layer lies, for an artist who points at it.

use super::moment::LayerMoment;
use super::text::SetText;
use crate::compose::subject_place::Paint;
use crate::compose::{Canvas, Item, PlaceKind, SubjectPlace};
use crate::model::{Content, Framing, Pose, Subject, xy};

impl LayerMoment<'_> {
    /// Where the layer lies, which these items draw. A picture that cannot be read lies nowhere.
    pub fn place(&self, canvas: &mut Canvas, path: &[usize], items: &[Item]) -> Option<SubjectPlace> {
        let Self { layer, parent, age, .. } = *self;
        let surroundings = &parent.surroundings;
        let (size, paint) = match &layer.content {
            Content::Picture(picture) => (
                layer.size(canvas.pictures.frame_size(&picture.asset)?),
                Paint::of_picture(&canvas.pictures.paint_maps, items),
            ),
            Content::Text(text) => (SetText::new(canvas, layer, text, parent.inputs.variables).size, Paint::Rectangle),
            Content::Colour(colour) if colour.alpha() > 0.0 => (layer.size(surroundings.parent.size), Paint::Rectangle),
            _ => (layer.size(surroundings.parent.size), Paint::Nothing),
        };

        let (rectangle, kind) = match &layer.framing {
            Framing::Placed(placement) => {
                let from_position = parent.camera.transform(placement.parallax).then(parent.to_screen);
                let anchor = xy(placement.anchor_x.at(age), placement.anchor_y.at(age));
                (self.rectangle(size), PlaceKind::Placed { from_position, anchor })
            }
            Framing::Cover(_) => {
                let covered = surroundings.covered_size();
                let widest_view = Pose::default().visible_part(size, covered).0.size();
                (self.rectangle(covered), PlaceKind::Cover { widest_view })
            }
        };

        let mask = surroundings.mask(canvas, layer, size).and_then(|key| canvas.pictures.paint_maps.get(&key));
        let is_cut = mask.is_some() || (layer.is_cut() && matches!(layer.content, Content::Group(_)));
        let subject = Subject::layer(path);
        let opacity = layer.opacity(age);
        let place = SubjectPlace { subject, rectangle, painted_box: rectangle, kind, paint, is_cut, mask, opacity };
        Some(place.with_tight_box(&canvas.frame.places))
    }
}
