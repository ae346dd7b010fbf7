//! Layers that do not do what their author meant.
//!
//! A finding about a whole layer points at its `path`, since its own first line is often a bare brace.

use crate::media::{self, Cover, PictureFacts};
use crate::model::{Entry, Layer, Millis, Point, Pose, Shot, Size};
use crate::source::{Code, Place, Problem, Report};
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// What is known of each picture.
#[derive(Default)]
pub(super) struct Pictures(RefCell<HashMap<PathBuf, Result<PictureFacts, Problem>>>);

impl Pictures {
    pub fn survey(&self, file: &Path) -> Result<PictureFacts, Problem> {
        self.0.borrow_mut().entry(file.into()).or_insert_with(|| media::inspect_picture(file)).clone()
    }
}

fn warning(code: Code, message: impl Into<String>, place: &Place) -> Problem {
    Problem::warning(code, message).at(place.clone())
}

pub(super) fn check(entry: &Entry, shot: &Shot, screen: Size, pictures: &Pictures, report: &Report) {
    let layers: Vec<_> = shot.layers.iter().filter(|layer| layer.start < layer.end).collect();
    let surveys: Vec<_> = layers.iter().map(|layer| pictures.survey(layer.picture.file.as_ref()?).ok()).collect();
    let covers: Vec<_> = layers
        .iter()
        .zip(&surveys)
        .map(|(layer, survey)| (*layer, survey.map_or(Cover::Partial, |survey| survey.cover)))
        .collect();
    for (index, (layer, survey)) in layers.iter().zip(&surveys).enumerate() {
        let file = survey.map(|survey| Size::from(survey.size));
        let stated = Some(layer.logical).filter(|logical| logical.x > 0.0 && logical.y > 0.0);
        report.extend(small_scale(layer));
        report.extend(
            file.map(|file| layer.logical_size(file)).or(stated).and_then(|image| cancelled_pan(layer, image, screen)),
        );
        report.extend(
            file.into_iter().flat_map(|file| [other_shape(layer, file), enlarged(layer, file, screen)]).flatten(),
        );
        report.extend(never_seen(shot, &covers[index..]));
        report.extend(dip(layer, &covers).or_else(|| early_end(&covers[index..], &covers)));
    }
    if layers.len() == shot.layers.len() {
        for gap in uncovered(shot.opening.darken..shot.content, layers.iter().map(|layer| layer.start..layer.end)) {
            let place = layers
                .iter()
                .find(|layer| layer.start == gap.end || layer.end == gap.start)
                .map_or(&entry.place, |layer| &layer.picture.place);
            let problem = warning(
                Code::Gap,
                format!("from {} to {} ms there is no layer, so the screen is black", gap.start.0, gap.end.0),
                place,
            );
            report.add(problem.cure("start a layer earlier, or end one later"));
        }
    }
}

fn small_scale(layer: &Layer) -> Option<Problem> {
    let (pose, place) =
        [layer.from, layer.to].into_iter().zip(&layer.pose_places).find(|(pose, _)| pose.scale < 1.0)?;
    let problem = warning(Code::SmallScale, format!("a scale of {} is below 1, and acts as 1", pose.scale), place);
    Some(problem.cure("at 1 the picture just fills the screen; to show it smaller, give it a clear margin"))
}

type Axis = fn(Point) -> f64;

fn cancelled_pan(layer: &Layer, image: Size, screen: Size) -> Option<Problem> {
    let axes: [(&str, Axis); 2] = [("horizontal", |point| point.x), ("vertical", |point| point.y)];
    let panned: Vec<_> =
        axes.into_iter().filter(|(_, axis)| axis(layer.from.center) != axis(layer.to.center)).collect();
    let seen = |share: f64| layer.from.towards(layer.to, share).visible_part(image, screen).0.center();
    let stands = |axis: Axis| (1..=16).all(|step| (axis(seen(f64::from(step) / 16.0)) - axis(seen(0.0))).abs() < 1e-6);
    let (way, _) = panned.iter().find(|(_, axis)| stands(*axis))?;
    let part = if panned.iter().all(|(_, axis)| stands(*axis)) { String::new() } else { format!("the {way} part of ") };
    let extent = Pose::default().visible_part(image, screen).0.size();
    let needed =
        |axis: &Axis, pose: Pose| axis(extent) / (2.0 * axis(pose.center).min(1.0 - axis(pose.center))).max(0.0);
    let least =
        panned.iter().flat_map(|(_, axis)| [needed(axis, layer.from), needed(axis, layer.to)]).fold(1.0, f64::max);
    let cure = match least.is_finite() {
        true => format!(
            "the view may not leave the picture; use a scale of {:.2} or more",
            (least * 100.0 - 1e-6).ceil() / 100.0
        ),
        false => "the view may not leave the picture; keep the centre well between 0 and 1".into(),
    };
    Some(warning(Code::CancelledPan, format!("{part}this pan has no effect"), &layer.pose_places[0]).cure(cure))
}

fn other_shape(layer: &Layer, file: Size) -> Option<Problem> {
    let logical = layer.logical_size(file);
    ((logical.x / logical.y / (file.x / file.y) - 1.0).abs() > 0.01).then(|| {
        let message = format!(
            "the picture is {} x {}, and is stretched to the shape of {} x {}",
            file.x, file.y, logical.x, logical.y
        );
        warning(Code::OtherShape, message, &layer.picture.place)
            .cure("remove `width` and `height`, or give them the file's shape")
    })
}

fn enlarged(layer: &Layer, file: Size, screen: Size) -> Option<Problem> {
    let [first, last] = [layer.from, layer.to].map(|pose| pose.shown_size(layer.logical_size(file), screen));
    let times = file.scale_to_cover(first.max(last));
    (times > 2.0 + 1e-6).then(|| {
        let message = format!(
            "this art is enlarged {times:.1} times on a {} x {} screen, and will look soft",
            screen.x, screen.y
        );
        let enough = (file * times / 2.0).map(f64::ceil);
        warning(Code::Enlarged, message, &layer.picture.place)
            .cure(format!("export it at {} x {} or more, or zoom in less", enough.x, enough.y))
    })
}

/// When each of these layers hides all that is under it.
fn solid<'a>(layers: &'a [(&Layer, Cover)]) -> impl Iterator<Item = Range<Millis>> + 'a {
    layers
        .iter()
        .filter(|(_, cover)| *cover == Cover::Opaque)
        .map(|(layer, _)| layer.start + layer.fade_in..layer.end - layer.fade_out)
}

/// Of the first of `layers`, which the rest lie over.
fn never_seen(shot: &Shot, layers: &[(&Layer, Cover)]) -> Option<Problem> {
    let [(layer, cover), above @ ..] = layers else { return None };
    let stays = layer.end == shot.content;
    let cure = if *cover == Cover::Clear {
        "its picture is wholly transparent; export it again"
    } else if layer.end <= shot.opening.darken && !stays {
        "it ends while the world is still fading out; end it later"
    } else if uncovered(layer.start.max(shot.opening.darken).min(layer.end - Millis(1.0))..layer.end, solid(above))
        .is_empty()
    {
        "opaque layers lie over it all its time; move it later in the list, or remove it"
    } else {
        return None;
    };
    Some(warning(Code::UnseenLayer, "this layer is never seen", &layer.picture.place).cure(cure))
}

/// Two half-faded layers let a quarter of the black through.
fn dip(leaving: &Layer, layers: &[(&Layer, Cover)]) -> Option<Problem> {
    let dips = |(coming, _): &&(&Layer, Cover)| {
        let both = coming.start.max(leaving.end - leaving.fade_out)..leaving.end.min(coming.start + coming.fade_in);
        !std::ptr::eq(*coming, leaving) && coming.start > leaving.start && !uncovered(both, solid(layers)).is_empty()
    };
    let (coming, _) = layers.iter().filter(|_| leaving.fade_out > Millis::ZERO).find(dips)?;
    let message = format!("the cross-fade with `{}` dips towards black", coming.picture.written);
    Some(
        warning(Code::Dip, message, &leaving.picture.place)
            .cure("keep the lower layer opaque: take away its fade, and let only the upper one fade"),
    )
}

/// Of the first of `layers`: it is gone before one over it has faded in, so the picture jumps towards black.
fn early_end(layers: &[(&Layer, Cover)], all: &[(&Layer, Cover)]) -> Option<Problem> {
    let [(leaving, Cover::Opaque), above @ ..] = layers else { return None };
    let (coming, _) = above.iter().find(|(coming, cover)| {
        let is_cross_fade = *cover == Cover::Opaque && leaving.start < coming.start && coming.start < leaving.end;
        is_cross_fade && !uncovered(leaving.end..coming.end.min(coming.start + coming.fade_in), solid(all)).is_empty()
    })?;
    let message =
        format!("the cross-fade with `{}` dips towards black, as this layer ends first", coming.picture.written);
    let cure = format!("keep the lower layer opaque until {} ms", (coming.start + coming.fade_in).0);
    Some(warning(Code::Dip, message, &leaving.picture.place).cure(cure))
}

/// The parts of `span` that lie in none of `covers`.
fn uncovered(span: Range<Millis>, covers: impl Iterator<Item = Range<Millis>>) -> Vec<Range<Millis>> {
    if span.is_empty() {
        return Vec::new();
    }
    let mut covers: Vec<_> =
        covers.filter(|cover| !cover.is_empty() && cover.start < span.end && cover.end > span.start).collect();
    covers.sort_by(|one, other| one.start.0.total_cmp(&other.start.0));
    let (mut gaps, mut reached) = (Vec::new(), span.start);
    for cover in covers.into_iter().chain(std::iter::once(span.end..span.end)) {
        if cover.start > reached {
            gaps.push(reached..cover.start);
        }
        reached = reached.max(cover.end);
    }
    gaps
}
