//! A picture that jumps where one layer of it ends and the next begins.

use super::inspected_layer::{InspectedLayer, When};
use super::layer_tree::LayerNode;
use crate::model::{Framing, Millis, Transform};
use crate::source::{Code, Problem};
use std::collections::{HashMap, HashSet};
use std::path::Path;

/// The least jump that is seen, as a share of the screen's height. It is two pixels in 720.
const LEAST_JUMP: f64 = 1.0 / 360.0;
/// With more layers than this of one picture at one cut, there is no telling which goes on as which.
const MOST_COPIES: usize = 16;
/// A layer that is fainter than this at a cut has as good as faded.
const LEAST_OPACITY: f64 = 0.05;

/// A picture, and a whole millisecond.
#[derive(PartialEq, Eq, Hash)]
struct Cut<'a> {
    file: &'a Path,
    time: u64,
}

/// The layers of one parent that start or end without a fade.
#[derive(Default)]
pub(super) struct Cuts<'a> {
    ending: HashMap<Cut<'a>, Vec<&'a InspectedLayer<'a>>>,
    starting: HashMap<Cut<'a>, Vec<&'a InspectedLayer<'a>>>,
    /// When the whole scene changes. Anything may be elsewhere after that.
    scene_changes: HashSet<u64>,
}

impl<'a> Cuts<'a> {
    pub fn among(layers: &'a [LayerNode<'a>]) -> Self {
        let mut cuts = Self::default();
        for inspected in layers.iter().map(|node| &*node.inspected) {
            if let Some(cut) = cut_at_end(inspected) {
                cuts.ending.entry(cut).or_default().push(inspected);
            }
            if let Some(cut) = cut_at_start(inspected) {
                cuts.starting.entry(cut).or_default().push(inspected);
            }
        }

        for LayerNode { inspected, opaque, .. } in layers {
            let start = inspected.span.start;
            let goes_on = cut_at_start(inspected).is_some_and(|cut| cuts.ending.contains_key(&cut));
            if !goes_on && opaque.covers(start..start + Millis(1.0)) {
                cuts.scene_changes.insert(start.whole());
            }
        }
        cuts
    }

    /// Finds a layer of the same picture that ends elsewhere as this one starts, where no other takes up from either.
    pub fn jump_into(&self, later: &InspectedLayer) -> Option<Problem> {
        let cut = cut_at_start(later).filter(|cut| !self.scene_changes.contains(&cut.time))?;
        let ending = self.ending.get(&cut).filter(|ending| ending.len() <= MOST_COPIES)?;
        let starting = self.starting.get(&cut).filter(|starting| starting.len() <= MOST_COPIES)?;
        if later.span.start <= later.inspection.shot.opening.darken {
            return None;
        }

        let least = LEAST_JUMP * later.inspection.screen.size().y;
        let joins = |earlier, later| jump_length(earlier, later).is_some_and(|length| length < least);
        if ending.iter().any(|earlier| joins(earlier, later)) {
            return None;
        }

        let mut left_over = ending.iter().filter(|earlier| !starting.iter().any(|other| joins(earlier, other)));
        let (earlier, length) = left_over.find_map(|earlier| Some((earlier, jump_length(earlier, later)?)))?;

        let name = later.layer.name();
        let message =
            format!("at {} ms `{name}` jumps by {length:.0} pixels from the layer before", later.span.start.0);
        let cure = format!(
            "start this layer where that one ends, at {}; if the cut is meant, make them one layer with a `Hold` key",
            last_values(earlier)
        );
        Some(Problem::warning(Code::Jump, message).at(later.layer.content_place.clone()).cure(cure))
    }
}

fn cut_at_start<'a>(inspected: &InspectedLayer<'a>) -> Option<Cut<'a>> {
    cut_at(inspected, inspected.span.start).filter(|_| inspected.layer.fade_in.length == Millis::ZERO)
}

fn cut_at_end<'a>(inspected: &InspectedLayer<'a>) -> Option<Cut<'a>> {
    cut_at(inspected, inspected.span.end.just_before()).filter(|_| inspected.layer.fade_out.length == Millis::ZERO)
}

/// A picture that repeats may start over at any of its copies, so it has no cuts.
fn cut_at<'a>(inspected: &InspectedLayer<'a>, time: Millis) -> Option<Cut<'a>> {
    let picture = inspected.picture().filter(|picture| !picture.tile.x && !picture.tile.y)?;
    let is_seen = !inspected.span.is_empty() && inspected.layer.opacity.at(inspected.age(time)) >= LEAST_OPACITY;
    is_seen.then_some(Cut { file: picture.asset.file.as_deref()?, time: time.whole() })
}

/// How far what shows of the picture moves, in pixels. One that is out of view, or is mirrored, does not jump.
fn jump_length(earlier: &InspectedLayer, later: &InspectedLayer) -> Option<f64> {
    // The cameras are the same for both, since a cut of theirs is meant.
    let after = When::at(later.span.start);
    let before = When { layers: earlier.span.end.just_before(), ..after };
    let view = later.inspection.view();
    later.outline(after)?.bounds().overlap(view)?;
    let shown = earlier.outline(before)?.bounds().overlap(view)?;

    let jump = picture_onto_screen(earlier, before)?.inverse()?.then(picture_onto_screen(later, after)?);
    let is_mirrored = jump.x_step.x * jump.y_step.y < jump.x_step.y * jump.y_step.x;
    let lengths = shown.corners().map(|corner| (jump.point(corner) - corner).length());
    (!is_mirrored).then(|| lengths.into_iter().fold(0.0, f64::max))
}

/// From shares of a layer's picture to the screen.
fn picture_onto_screen(inspected: &InspectedLayer, when: When) -> Option<Transform> {
    let size = inspected.size()?;
    Some(Transform::scaling(size).then(inspected.onto_screen(size, when)))
}

/// Where a layer is as it ends, as it would be written.
fn last_values(inspected: &InspectedLayer) -> String {
    let values = match &inspected.layer.framing {
        Framing::Cover(cover) => {
            vec![("centerX", &cover.center_x), ("centerY", &cover.center_y), ("scale", &cover.scale)]
        }
        Framing::Placed(place) => {
            vec![("x", &place.x), ("y", &place.y), ("scale", &place.scale), ("rotation", &place.rotation)]
        }
    };

    let age = inspected.age(inspected.span.end.just_before());
    let rounded = |number: f64| (number * 1000.0).round() / 1000.0 + 0.0;
    let written: Vec<_> = values.iter().map(|(key, value)| format!("\"{key}\": {}", rounded(value.at(age)))).collect();
    format!("{{ {} }}", written.join(", "))
}
