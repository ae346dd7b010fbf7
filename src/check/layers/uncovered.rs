//! A camera that moves the scenery off some of the screen, and so shows the black behind everything.
//!
//! A camera is blamed only if the same layers would fill the screen without its move. Sprites on black are left alone.

use super::covered_time::{CoveredTime, sort_key};
use super::inspected_layer::{InspectedLayer, Inspection, When};
use super::layer_tree::LayerNode;
use super::motion::Motion;
use super::outline::Outline;
use crate::media::Cover;
use crate::model::{Blend, Camera, Content, Millis, Point, xy};
use crate::source::{Code, Problem, Report};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

/// The view is tried at the corners of a grid of so many cells across and down.
const GRID: [u32; 2] = [8, 4];
/// A time in which more layers than this could be the scenery is not looked at.
const MOST_SCENERY: usize = 200;

/// The layers that start and end at one time, as indices in the scenery.
#[derive(Default)]
struct Change {
    time: Millis,
    starting: Vec<usize>,
    ending: Vec<usize>,
}

pub(super) fn check(inspection: &Inspection, layers: &[LayerNode], leaves: &[&InspectedLayer], report: &Report) {
    let scenery = scenery(leaves);
    if scenery.iter().all(|layer| moving_camera(layer).is_none()) {
        return;
    }

    let mut safe_time = LayerNode::opaque_time(layers);
    safe_time.add(Millis::ZERO..inspection.shot.opening.darken);
    for black in leaves.iter().filter(|leaf| leaf.is_black() && leaf.group.is_none() && is_whole(leaf)) {
        safe_time.add(black.span.clone());
    }

    let mut search =
        Search { inspection, points: points(inspection), last_filled: None, blamed: HashSet::new(), report };
    let mut active = BTreeSet::new();
    let changes = changes(&scenery);
    for (change, next) in changes.iter().zip(changes.iter().skip(1)) {
        active.extend(&change.starting);
        for index in &change.ending {
            active.remove(index);
        }

        if active.len() <= MOST_SCENERY {
            let active: Vec<_> = active.iter().map(|index: &usize| scenery[*index]).collect();
            search.look_through(change.time..next.time, &active, &safe_time);
        }
    }
}

/// The layers that may be what fills the screen. Art with clear parts counts, unless it is a fixed overlay.
fn scenery<'n, 'a>(leaves: &[&'n InspectedLayer<'a>]) -> Vec<&'n InspectedLayer<'a>> {
    let mut scenery = Vec::new();
    let mut time_with_scenery = CoveredTime::default();
    for &leaf in leaves {
        let is_paint = matches!(leaf.layer.content, Content::Picture(_) | Content::Colour(_));
        let is_mixed_in = leaf.with_groups().any(|layer| layer.layer.blend != Blend::Normal);
        let is_faint = leaf.with_groups().any(|layer| layer.layer.opacity.extremes().most < 1.0);
        let is_see_through = leaf.cover != Cover::Opaque || leaf.mask_cover != Cover::Opaque || is_mixed_in || is_faint;
        let is_fixed = moving_camera(leaf).is_none() || is_mixed_in || is_faint;
        let is_overlay = is_see_through && is_fixed && time_with_scenery.covers(leaf.span.clone());

        if is_paint && leaf.cover != Cover::Clear && !is_overlay {
            scenery.push(leaf);
            time_with_scenery.add(leaf.span.clone());
        }
    }
    scenery
}

/// Whether a colour has the size of the canvas, or more. Then black is the background, wherever the camera takes it.
fn is_whole(colour: &InspectedLayer) -> bool {
    let is_large = colour.size().is_some_and(|size| size.max(colour.parent.size) == size);
    is_large && colour.layer.opacity.extremes().least >= 1.0
}

/// The innermost camera that is written, and that moves the layer.
fn moving_camera<'a>(inspected: &InspectedLayer<'a>) -> Option<&'a Camera> {
    let moved = inspected.with_groups().filter(|layer| layer.placement().is_some_and(|place| place.parallax != 0.0));
    moved.map(|layer| layer.parent.camera).find(|camera| camera.place.is_some())
}

/// In order of time.
fn changes(scenery: &[&InspectedLayer]) -> Vec<Change> {
    let mut changes = BTreeMap::new();
    for (index, layer) in scenery.iter().enumerate() {
        let Range { start, end } = layer.shown_span();
        changes.entry(sort_key(start)).or_insert(Change { time: start, ..Change::default() }).starting.push(index);
        changes.entry(sort_key(end)).or_insert(Change { time: end, ..Change::default() }).ending.push(index);
    }
    changes.into_values().collect()
}

fn points(inspection: &Inspection) -> Vec<Point> {
    let view = Outline::upright(inspection.view()).inner().rect;
    let shares = (0..=GRID[0]).flat_map(|x| (0..=GRID[1]).map(move |y| Point::from([x, y]) / Point::from(GRID)));
    shares.map(|share| view.point(share)).collect()
}

/// Takes out the points that a layer paints. One whose size is unknown may paint any.
fn remove_painted(points: &mut Vec<Point>, layer: &InspectedLayer, when: When) {
    let outlines = [layer].into_iter().chain(layer.panels()).filter_map(|layer| layer.outline(when));
    let testers: Vec<_> = outlines.map(Outline::tester).collect();
    points.retain(|point| !testers.iter().all(|is_inside| is_inside(*point)));
}

/// A search through a cutscene, from its start to its end.
struct Search<'a> {
    inspection: &'a Inspection<'a>,
    /// The points of the screen that are tried.
    points: Vec<Point>,
    /// The latest time at which the screen was filled.
    last_filled: Option<Millis>,
    /// The cameras that have been reported, each of which is only once.
    blamed: HashSet<*const Camera>,
    report: &'a Report,
}

impl Search<'_> {
    /// Looks through a time in which no layer starts or ends.
    fn look_through(&mut self, span: Range<Millis>, active: &[&InspectedLayer], safe_time: &CoveredTime) {
        let is_open = |camera| !self.blamed.contains(&std::ptr::from_ref(camera));
        if !active.iter().filter_map(|layer| moving_camera(layer)).any(is_open) {
            return;
        }

        // Cameras of an earlier scene say nothing of how this one was meant.
        self.last_filled = None;
        for gap in safe_time.gaps_in(span.clone()) {
            if gap.start > span.start {
                self.last_filled = Some(gap.start.just_before());
            }

            let mut motion = Motion::default();
            for layer in active {
                motion.join(layer.motion());
            }
            let work = active.iter().map(|layer| layer.with_groups().count()).sum();
            for moment in motion.moments(gap, work, self.inspection.budget) {
                if self.is_reported_at(moment.seen_at, active) {
                    return;
                }
            }
        }
    }

    fn bare_points(&self, active: &[&InspectedLayer], when: When) -> Vec<Point> {
        let mut bare = self.points.clone();
        for layer in active {
            if !bare.is_empty() {
                remove_painted(&mut bare, layer, when);
            }
        }
        bare
    }

    fn is_reported_at(&mut self, time: Millis, active: &[&InspectedLayer]) -> bool {
        let bare = self.bare_points(active, When::at(time));
        if bare.is_empty() {
            self.last_filled = Some(time);
            return false;
        }

        let other_cameras = self.last_filled.map(Some).into_iter().chain([None]);
        let mut alternatives = other_cameras.map(|cameras| When { layers: time, cameras });
        let Some(filled) = alternatives.find(|when| self.bare_points(active, *when).is_empty()) else { return false };

        let would_paint = |layer: &&&InspectedLayer| {
            let mut left = bare.clone();
            remove_painted(&mut left, layer, filled);
            left.len() < bare.len()
        };
        let Some(layer) = active.iter().find(would_paint) else { return false };
        let Some(camera) = moving_camera(layer) else { return false };
        if let Some(place) = camera.place.clone().filter(|_| self.blamed.insert(camera)) {
            self.report.add(self.problem(time, &bare, layer).at(place));
        }
        true
    }

    fn problem(&self, time: Millis, bare: &[Point], layer: &InspectedLayer) -> Problem {
        let view = self.inspection.view();
        let sum = bare.iter().fold(xy(0.0, 0.0), |sum, point| sum + (*point - view.center()) / view.size());
        let side = side_name(sum / bare.len() as f64);

        let message = format!("at {} ms the camera uncovers the black behind everything, {side}", time.whole());
        let cure = format!(
            "make `{}` larger, or move the camera less, or zoom it in; if black is meant, put a layer of \"color\": \
             \"#000\" first",
            layer.layer.name()
        );
        Problem::warning(Code::Uncovered, message).cure(cure)
    }
}

/// Names a way from the middle of the screen, which is in shares of its size.
fn side_name(way: Point) -> &'static str {
    match way {
        _ if way.length() < 0.1 => "at the edges",
        Point { x, y } if x.abs() >= y.abs() && x < 0.0 => "on the left",
        Point { x, y } if x.abs() >= y.abs() => "on the right",
        Point { y: ..0.0, .. } => "at the top",
        _ => "at the bottom",
    }
}
