//! A flow's picture: the background, portraits, and a picture over them.

use super::{Canvas, PictureItem, layers, portraits, stage, stand_ins};
use crate::model::{Body, Cast, Colour, Library, Millis, Op, Staging};
use crate::playback::{Changing, FlowView};
use crate::source::Asset;
use std::collections::VecDeque;

const CROSS_FADE: Millis = Millis(350.0);
/// How many of the next steps are looked through for pictures to decode.
const LOOK_AHEAD_STEPS: usize = 60;

pub(super) fn draw(canvas: &mut Canvas, &FlowView { flow, tableau, .. }: &FlowView) {
    cross_fade(canvas, &tableau.background, draw_background);
    for portrait in &tableau.portraits {
        portraits::draw(canvas, &flow.cast, portrait);
    }
    cross_fade(canvas, &tableau.image, draw_image);
}

/// The old picture stays whole under the new one, so that nothing dips to black.
fn cross_fade(canvas: &mut Canvas, art: &Changing<Option<Asset>>, draw: fn(&mut Canvas, &Asset, f64)) {
    let progress = canvas.progress(art.since, CROSS_FADE);
    if let Some(before) = art.before.as_ref().filter(|_| progress < 1.0) {
        draw(canvas, before, if art.value.is_some() { 1.0 } else { 1.0 - progress });
    }
    if let Some(art) = &art.value {
        draw(canvas, art, progress);
    }
}

fn background(canvas: &Canvas, art: &Asset, opacity: f64) -> Option<PictureItem> {
    canvas.backdrop(art.file.as_ref()?, canvas.area, Colour::WHITE.faded(opacity))
}

fn draw_background(canvas: &mut Canvas, art: &Asset, opacity: f64) {
    match background(canvas, art, opacity) {
        Some(picture) => canvas.picture(picture),
        None => stand_ins::backdrop(canvas, canvas.area, &art.written, 0.64, opacity),
    }
}

/// A picture shown whole, and as large as fits.
fn image(canvas: &Canvas, art: &Asset, opacity: f64) -> Option<PictureItem> {
    let file = art.file.as_ref()?;
    let place = canvas.area.fitting(canvas.pictures.size(file)?).snapped();
    let key = canvas.pictures.key(file, place.size(), place.size())?;
    Some(PictureItem::whole(key, place, Colour::WHITE.faded(opacity)))
}

fn draw_image(canvas: &mut Canvas, art: &Asset, opacity: f64) {
    match image(canvas, art, opacity) {
        Some(picture) => canvas.picture(picture),
        None => stand_ins::card(canvas, &art.written, opacity),
    }
}

/// Prepares the pictures that the next steps may show, whichever way the player goes.
pub(super) fn look_ahead(canvas: &mut Canvas, &FlowView { flow, at, .. }: &FlowView, library: &Library) {
    let mut queue = VecDeque::from([at]);
    let mut seen = Vec::new();
    while let Some(step) = queue.pop_front().filter(|_| seen.len() < LOOK_AHEAD_STEPS) {
        if step >= flow.steps.len() || seen.contains(&step) {
            continue;
        }
        seen.push(step);
        queue.extend(flow.successors(step));

        match &flow.steps[step].op {
            Op::Stage(staging) => prepare_staging(canvas, &flow.cast, staging),
            Op::Start(id) => match library.get(id).map(|entry| &entry.body) {
                Some(Body::Shot(shot)) => layers::prepare_opening(canvas, shot),
                Some(Body::Scene(scene)) => stage::prepare_opening(canvas, scene),
                _ => {}
            },
            _ => {}
        }
    }
}

fn prepare_staging(canvas: &mut Canvas, cast: &Cast, staging: &Staging) {
    let portrait = |actor: &usize, expression| portraits::art(canvas, cast, *actor, expression).map(|art| art.key);
    let key = match staging {
        Staging::Background(Some(art)) => background(canvas, art, 1.0).map(|picture| picture.key),
        Staging::Image(Some(art)) => image(canvas, art, 1.0).map(|picture| picture.key),
        Staging::Expression(actor, expression) => portrait(actor, expression),
        Staging::Position(actor, Some(_)) => portrait(actor, ""),
        _ => None,
    };
    canvas.prepare(key);
}
